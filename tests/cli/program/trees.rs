use {rangefold::int::*, std::ops::Range};

mod nested {
    pub mod residues;
}

pub fn run() {
    let mut tree: ::rangefold::DenseTree<MinMax> = folds::DenseTree::new(MinMax, 4, 0);
    tree.update(Range { start: 1, end: 3 }, 5);
    assert_eq!((tree.search(.., |seen| seen.max() == Some(5)), tree.get(3)), (Some(1), Some(0)));
    assert!(tree.clone() == tree && tree.iter().eq([0, 5, 5, 0]));
    let error = tree.try_update(.., i64::MAX).unwrap_err();
    assert!(matches!(error.kind(), crate::rangefold::ErrorKind::Overflow));
    nested::residues::run();
}
