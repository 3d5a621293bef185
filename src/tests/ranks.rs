//! `RankTree` against sorting, on every instruction set.

use crate::simd::Cpu;
use crate::{ErrorKind, RankTree};
use fastrand::Rng;
use std::ops::{Bound, RangeBounds};

fn check(rng: &mut Rng, pairs: &[(i64, u64)]) {
    let plain: RankTree<i64> = pairs.iter().map(|pair| pair.0).collect();
    let weighted = RankTree::from_weighted(pairs.iter().copied()).unwrap();
    assert_eq!((plain.len(), weighted.is_empty()), (pairs.len(), pairs.is_empty()));
    for _ in 0..40 {
        // Half the ends are at the edge of a block.
        let mut end = || match rng.bool() {
            true => rng.usize(..=pairs.len()),
            false => (64 * rng.usize(..6) + rng.usize(..3)).saturating_sub(1).min(pairs.len()),
        };
        let (a, b) = (end(), end());
        let range = a.min(b)..a.max(b);
        let mut sorted = pairs[range.clone()].to_vec();
        sorted.sort_unstable();
        for k in [0, rng.usize(..=sorted.len()), sorted.len().saturating_sub(1), usize::MAX] {
            let expected = sorted.get(k).map(|pair| &pair.0);
            assert_eq!([&plain, &weighted].map(|tree| tree.kth(range.clone(), k)), [expected; 2]);
            assert_eq!(plain.kth_by_weight(range.clone(), k as u64), expected);
        }
        let repeated =
            Vec::from_iter(sorted.iter().flat_map(|pair| vec![&pair.0; pair.1 as usize]));
        for k in [0, rng.usize(..=repeated.len()), repeated.len().saturating_sub(1), repeated.len()]
        {
            assert_eq!(weighted.kth_by_weight(range.clone(), k as u64), repeated.get(k).copied());
        }

        let mut bound = || {
            let value = rng.choice(pairs).map_or(0, |pair| pair.0) + rng.i64(-1..=1);
            [Bound::Included(value), Bound::Excluded(value), Bound::Unbounded][rng.usize(..3)]
        };
        let values = (bound(), bound());
        let count = sorted.iter().filter(|pair| values.contains(&pair.0)).count();
        assert_eq!([&plain, &weighted].map(|tree| tree.count(range.clone(), values)), [count; 2]);
        let weight = repeated.iter().filter(|&&value| values.contains(value)).count();
        let found = [&plain, &weighted].map(|tree| tree.weight(range.clone(), values) as usize);
        assert_eq!(found, [count, weight]);
    }
}

#[test]
fn it_agrees_with_sorting() {
    Cpu::test_each(|| {
        let rng = &mut Rng::with_seed(29);
        for len in [0, 1, 2, 63, 64, 65, 127, 128, 129, 256, 257, 1025] {
            for distinct in [1, 2, 4, 5, 16, 17, 64, len.max(1)] {
                let value = |index: i64| 2 * (index % distinct) - 9;
                let mut pairs = Vec::from_iter((0..len).map(|index| (value(index), rng.u64(..4))));
                rng.shuffle(&mut pairs);
                check(rng, &pairs);
            }
        }
    });
}

#[test]
fn weights_may_fill_a_u64_but_not_pass_it() {
    let tree = RankTree::from_weighted([("b", u64::MAX - 1), ("a", 1), ("c", 0)]).unwrap();
    assert_eq!(tree.weight(.., ..), u64::MAX);
    assert_eq!(
        [0, u64::MAX - 1, u64::MAX].map(|k| tree.kth_by_weight(.., k)),
        [Some(&"a"), Some(&"b"), None]
    );
    assert_eq!(format!("{:?}", tree.clone()), r#"["b", "a", "c"]"#);
    let error = RankTree::from_weighted([(1, u64::MAX), (2, 1)]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Overflow);
}

#[test]
#[should_panic = "range 1..4 is out of bounds for a tree of length 3"]
fn a_bad_range_panics() {
    RankTree::from_values([1, 2, 3]).count(1..4, 2..2);
}

#[test]
#[cfg(target_pointer_width = "64")]
#[should_panic = "fewer than 2^32 elements"]
fn too_many_are_refused_at_once() {
    RankTree::from_values(0..1u64 << 32);
}
