use rangefold::*;

pub fn run() {
    let algebra = modular::Sum::new(10);
    let mut tree = SparseTree::from_runs(algebra, [Run { range: 0..3, value: 14 }]).unwrap();
    tree.update(1.., modular::Affine { mul: 3, add: 5 });
    assert_eq!(format!("{tree:?}"), "{0..1: 4, 1..3: 7}");
    // Only the glob brings this method's trait.
    assert_eq!(algebra.repeat(&7, 3).sum(), 1);
}
