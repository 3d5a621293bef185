use rangefold::int::MinMax;
use rangefold::{DenseTree, ErrorKind, FillOnly, Run, SparseTree, Summarize};
use std::ops::Bound::{Excluded, Included, Unbounded};

#[test]
fn ranges_are_checked_without_overflow() {
    let whole = SparseTree::new(MinMax, u64::MAX, 0);
    let short = SparseTree::new(MinMax, 10, 0);
    for (tree, range, expected) in [
        (&whole, (Unbounded, Unbounded), Ok(0..u64::MAX)),
        (&whole, (Unbounded, Included(u64::MAX)), Err(ErrorKind::OutOfBounds)),
        (&whole, (Excluded(u64::MAX), Unbounded), Err(ErrorKind::OutOfBounds)),
        (&short, (Included(10), Unbounded), Ok(10..10)),
        (&short, (Excluded(2), Included(3)), Ok(3..4)),
        (&short, (Included(11), Excluded(11)), Err(ErrorKind::OutOfBounds)),
        (&short, (Included(5), Excluded(4)), Err(ErrorKind::ReversedRange)),
    ] {
        assert_eq!(tree.check_range(range).map_err(|error| error.kind()), expected);
    }
}

#[test]
#[should_panic(expected = "range 2..11 is out of bounds for a tree of length 10")]
fn a_bad_range_panics_with_the_numbers() {
    DenseTree::new(MinMax, 10, 0).fold(2..=10);
}

#[test]
#[should_panic(expected = "index 10 is out of bounds for a tree of length 10")]
fn a_bad_index_panics_with_the_numbers() {
    SparseTree::new(MinMax, 10, 0).set(10, 1);
}

#[test]
#[should_panic(expected = "would overflow an element of 0..3")]
fn an_overflow_panics() {
    DenseTree::new(MinMax, 3, 1).update(.., i64::MAX);
}

#[test]
fn from_runs_skips_merges_and_refuses() {
    let runs = |ends: &[(u64, u64)]| {
        SparseTree::from_runs(
            MinMax,
            ends.iter().map(|&(start, end)| Run { range: start..end, value: 1 }),
        )
    };
    assert_eq!(runs(&[(0, 0), (0, 4), (4, 4), (4, 9)]).unwrap().stored_runs(), 1);
    assert!(runs(&[]).unwrap().is_empty());
    for bad in [&[(1, 2)][..], &[(0, 4), (5, 6)], &[(0, 4), (3, 6)], &[(0, 4), (4, 2)]] {
        assert_eq!(runs(bad).unwrap_err().kind(), ErrorKind::InvalidRuns);
    }
    let endless = DenseTree::from_runs(MinMax, [Run { range: 0..usize::MAX, value: 1 }]);
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::InvalidRuns);
}

#[test]
fn trees_are_equal_by_contents_and_cross_threads() {
    fn shareable<T: Send + Sync + Clone>(tree: T) -> T {
        tree
    }
    let mut tree = shareable(DenseTree::new(MinMax, 3, 0));
    tree.update(1.., 4);
    assert_eq!(tree, DenseTree::from_values(MinMax, [0, 4, 4]));
    assert_ne!(tree, DenseTree::from_values(MinMax, [0, 4]));
    assert_ne!(shareable(SparseTree::new(MinMax, 2, 0)), SparseTree::from_values(MinMax, [0, 1]));
}

/// A byte an element, under summaries that take far more.
struct Histogram;

impl Summarize for Histogram {
    type Value = u8;
    type Summary = [u64; 256];

    fn empty(&self) -> [u64; 256] {
        [0; 256]
    }

    fn single(&self, &value: &u8) -> [u64; 256] {
        std::array::from_fn(|byte| u64::from(byte == usize::from(value)))
    }

    fn combine(&self, left: &[u64; 256], right: &[u64; 256]) -> [u64; 256] {
        std::array::from_fn(|byte| left[byte] + right[byte])
    }
}

/// The leaves alone would fit in 4 GB; the branches take more than a terabyte.
#[test]
#[cfg(target_os = "linux")]
fn from_runs_counts_the_branches() {
    let run = Run { range: 0..4_000_000_000, value: 0 };
    let refusal = DenseTree::from_runs(FillOnly(Histogram), [run]).map(drop).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::InvalidRuns);
}

#[test]
#[should_panic(expected = "there is no memory for a dense tree of")]
fn new_panics_past_memory() {
    DenseTree::new(MinMax, usize::MAX, 0);
}

#[test]
fn a_trait_of_the_callers_may_use_any_ordinary_name() {
    trait Door {
        const SINKS: u8 = 1;
        fn admit(&self) -> u8 {
            2
        }
        fn decides(&self) -> u8 {
            3
        }
        fn assert_joins(&self) -> u8 {
            4
        }
    }
    impl<T> Door for T {}
    fn ask<A: rangefold::Algebra + Door>(algebra: A) -> [u8; 4] {
        [A::SINKS, algebra.admit(), algebra.decides(), algebra.assert_joins()]
    }
    assert_eq!(ask(rangefold::int::Clamp), [1, 2, 3, 4]);
}

#[test]
fn counting_does_not_walk() {
    let tree = SparseTree::new(MinMax, 1 << 60, 0);
    assert_eq!(tree.iter().skip(5).count() as u64, (1 << 60) - 5);
}

#[test]
fn debug_stops_when_its_writer_fails() {
    use std::io::Write;
    let mut tree = SparseTree::from_values(MinMax, [0, 1]);
    (0..60).for_each(|_| tree.append(tree.snapshot()));
    let mut text = [0; 18];
    assert!(write!(&mut text[..], "{tree:?}").is_err());
    assert_eq!(&text, b"{0..1: 0, 1..2: 1,");
    assert!(write!(&mut text[..], "{tree:#?}").is_err());
}
