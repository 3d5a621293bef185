//! Edits and versions, at their limits.

use crate::panics::panic_of;
use rangefold::int::{Adjust, Clamp, Sum};
use rangefold::{modular, monoid, Algebra, DenseTree, FillOnly, SparseTree};

#[test]
fn a_tree_can_hold_its_own_nodes_many_times() {
    let mut tree = SparseTree::from_values(Sum, 0..100);
    for _ in 0..55 {
        tree.append(tree.snapshot());
    }
    assert_eq!((tree.len(), tree.stored_runs() as u64), (100 << 55, 100 << 55));
    // These ends are at the same place in copies of one node.
    assert_eq!(tree.fold(100 << 20..(100 << 40) + 1).sum(), 4950 * ((1 << 40) - (1 << 20)));
    tree.update(50..(100 << 50) + 50, 1);
    tree.remove(100 << 52..);
    assert_eq!(tree.fold(..).sum(), (4950 << 52) + (100 << 50));
    assert_eq!(tree.iter().nth((100 << 50) + 49), Some(50));
    assert_eq!(tree.search(.., |seen| seen.max() == Some(100)), Some(99));
}

#[test]
fn a_snapshot_is_read_on_one_thread_while_the_tree_is_written_on_another() {
    let mut tree = SparseTree::from_values(Sum, 0..2000);
    std::thread::scope(|scope| {
        for round in 0..20 {
            let version = tree.snapshot();
            scope.spawn(move || assert!(version.iter().eq((0..2000).map(|value| value + round))));
            (0..200).for_each(|part| tree.update(10 * part..10 * part + 10, 1));
        }
    });
}

#[test]
fn a_bad_edit_panics_with_the_numbers_and_changes_nothing() {
    type Tree = SparseTree<modular::Sum>;
    fn other(modulus: u32, len: u64) -> Tree {
        SparseTree::new(modular::Sum::new(modulus), len, 1)
    }
    type Edit = fn(&mut Tree);
    let edits: [(Edit, &str); 9] = [
        (|tree| tree.insert(4, 0, 1), "position 4 is out of bounds for a tree of length 3"),
        (|tree| drop(tree.split_off(4)), "position 4 is out of bounds for a tree of length 3"),
        (|tree| tree.remove(2..4), "range 2..4 is out of bounds for a tree of length 3"),
        (
            |tree| tree.copy_from(0, &other(7, 2), ..3),
            "range 0..3 is out of bounds for a tree of length 2",
        ),
        (
            |tree| tree.copy_from(u64::MAX, &other(7, 2), ..),
            "..18446744073709551617 is out of bounds",
        ),
        (|tree| tree.insert(1, u64::MAX - 2, 1), "length 3 cannot grow by 18446744073709551613"),
        (|tree| tree.append(other(7, u64::MAX)), "length 3 cannot grow by 18446744073709551615"),
        (|tree| tree.append(other(9, 0)), "cannot join a tree modulo 9 to a tree modulo 7"),
        (
            |tree| tree.copy_from(0, &other(9, 1), ..),
            "cannot join a tree modulo 9 to a tree modulo 7",
        ),
    ];
    for (edit, expected) in edits {
        let mut tree = SparseTree::from_values(modular::Sum::new(7), [1, 2, 3]);
        let message = panic_of(|| edit(&mut tree)).unwrap();
        assert!(message.contains(expected), "{message}");
        assert!(tree.iter().eq([1, 2, 3]));
    }
    let mut longest = other(7, u64::MAX);
    assert!(panic_of(|| longest.push(1)).unwrap().contains("cannot grow by 1"));
    assert!(panic_of(|| longest.extend([1])).unwrap().contains("cannot grow by 1"));
    let filled = |modulus| SparseTree::new(FillOnly(modular::Sum::new(modulus)), 1, 1);
    assert!(panic_of(|| filled(7).append(filled(9))).unwrap().contains("modulo 9"));
    let mut dense = DenseTree::new(Sum, 3, 1);
    assert!(panic_of(|| dense.resize(usize::MAX, 0)).unwrap().contains("no memory"));
    assert_eq!(dense.len(), 3);
}

#[test]
fn trees_are_collected_and_extended_in_long_batches() {
    let (mut dense, mut sparse): (DenseTree<Sum>, SparseTree<Sum>) = Default::default();
    dense.extend((0..20_000).filter(|value| value % 2 == 0));
    sparse.extend((0..20_000).map(|value| value / 10_000));
    assert_eq!(dense, (0..10_000).map(|half| 2 * half).collect());
    assert_eq!((sparse.stored_runs(), sparse.fold(..).sum()), (2, 10_000));
}

#[test]
fn a_monoid_keeps_its_order() {
    let joined = monoid(String::new(), |left, right| format!("{left}{right}"));
    let mut tree = SparseTree::from_values(joined, ["a", "b", "c"].map(String::from));
    tree.insert(1, 3, "-".to_owned());
    assert_eq!(tree.fold(..5), "a---b");
}

#[test]
fn a_clamp_on_a_summary_alone_says_why_it_cannot_be_done() {
    let all = DenseTree::from_values(Clamp, [1, 5, 9]).fold(..);
    assert_eq!(Clamp.update_summary(&Adjust::at_most(6), &all, 3).sum(), 12);
    let message = panic_of(|| Clamp.update_summary(&Adjust::at_most(4), &all, 3)).unwrap();
    assert!(message.contains("the summary alone cannot tell"));
}
