//! The model's wild values keep a dense tree off its short ways. These tests stay on them,
//! or cross to and fro at the widest spread that they take.

use super::subjects::Subject;
use super::LENGTHS;
use crate::simd::Cpu;
use crate::{int, DenseTree};
use fastrand::Rng;

/// Keeps the values within `spread` of `least`, most of them at one end, with amounts as large.
fn stays_exact<A>(algebra: &A, len: usize, least: i64, spread: i64, rng: &mut Rng)
where
    A: Subject<Value = i64, Update = i64>,
{
    let low_share = rng.choice([1, 8, 15]).unwrap();
    let value = |rng: &mut Rng| match rng.u8(..17) {
        16 => least + rng.i64(0..=spread),
        roll => least + if roll < low_share { 0 } else { spread },
    };
    let mut values: Vec<i64> = (0..len).map(|_| value(rng)).collect();
    let mut tree = DenseTree::from_values(algebra.clone(), values.clone());
    let fold = |values: &[i64]| {
        values
            .iter()
            .fold(algebra.empty(), |sum, value| algebra.combine(&sum, &algebra.single(value)))
    };
    let range = |len: usize, rng: &mut Rng| {
        let a = rng.usize(..len);
        let b = if rng.bool() { rng.usize(..len) } else { a.saturating_sub(rng.usize(..40)) };
        a.min(b)..a.max(b) + 1
    };
    let mut undo = None;
    for step in 0..50 {
        let (index, value) = (rng.usize(..values.len()), value(rng));
        let amount = rng.choice([spread, -spread, rng.clone().i64(-spread..=spread)]).unwrap();
        match undo.take().or_else(|| (step % 3 == 0).then(|| (range(values.len(), rng), amount))) {
            Some((range, amount)) => {
                let fits =
                    values[range.clone()].iter().all(|value| value.checked_add(amount).is_some());
                assert_eq!(tree.try_update(range.clone(), amount).is_ok(), fits);
                values[range.clone()]
                    .iter_mut()
                    .filter(|_| fits)
                    .for_each(|value| *value += amount);
                undo = (fits && step % 3 == 0 && step % 12 > 0).then_some((range, -amount));
            }
            None if step > 20 && step % 6 == 5 => {
                let filled =
                    if rng.bool() { range(values.len(), rng) } else { index..values.len() };
                tree.fill(filled.clone(), value);
                values[filled].fill(value);
            }
            None if rng.bool() => {
                tree.set(index, value);
                values[index] = value;
            }
            None => {
                tree.push(value);
                values.push(value);
            }
        }

        let (asked, goal) = (range(values.len(), rng), tree.fold(range(values.len(), rng)));
        assert_eq!(tree.fold(asked.clone()), fold(&values[asked.clone()]));
        assert_eq!(tree.get(index), Some(values[index]));
        let reached = |seen: &A::Summary| A::reaches(seen, &goal);
        let ends_at = || {
            let mut seen = algebra.empty();
            let values = &values;
            move |&at: &usize| {
                seen = algebra.combine(&seen, &algebra.single(&values[at]));
                reached(&seen)
            }
        };
        assert_eq!(tree.search(asked.clone(), reached), asked.clone().find(ends_at()));
        assert_eq!(tree.rsearch(asked.clone(), reached), asked.rev().find(ends_at()));
    }
    tree.check_invariants();
    assert!(tree.iter().eq(values));
}

/// `limit` gives the bits of the widest narrow spread, from those of the elements under the root.
fn short_ways_match_a_vec<A: Subject<Value = i64, Update = i64>>(
    algebra: A,
    limit: fn(u32) -> u32,
) {
    Cpu::test_each(|| {
        let rng = &mut Rng::with_seed(8);
        for len in LENGTHS.into_iter().filter(|&len| len > 0).chain([1024, 8192, 20_000]) {
            let bits = limit((4..).step_by(3).find(|bits| len <= 1 << bits).unwrap());
            for spread in [9, 1 << 30, (1 << bits) - 1, 1 << bits, (2 << bits) - 1] {
                let least = rng.choice([-5, i64::MIN, i64::MAX - spread]).unwrap();
                stays_exact(&algebra, len as usize, least, spread, rng);
            }
        }
    });
}

#[test]
fn min_max_stays_exact() {
    short_ways_match_a_vec(int::MinMax, |_| 60);
}

#[test]
fn sum_stays_exact() {
    short_ways_match_a_vec(int::Sum, |elements| 62 - elements);
}

#[test]
fn moments_stay_exact() {
    short_ways_match_a_vec(int::Moments, |elements| 62 - elements);
}

/// Random values set few records, so here every element is one.
#[test]
fn searches_end_at_every_position_of_a_ramp() {
    Cpu::test_each(|| {
        let tree = DenseTree::from_values(int::MinMax, 0..9000);
        let mut rng = Rng::with_seed(9);
        for goal in 0..9000 {
            let (a, b) = (rng.usize(..9000), rng.usize(..9000));
            let range = a.min(b)..a.max(b);
            let first = tree.search(range.clone(), |seen| seen.max() >= Some(goal as i64));
            assert_eq!(first, range.clone().find(|&at| at >= goal));
            let last = tree.rsearch(range.clone(), |seen| seen.min().unwrap() <= goal as i64);
            assert_eq!(last, range.rev().find(|&at| at <= goal));
        }
    });
}

#[test]
fn searches_see_the_sums_and_squares_of_each_prefix() {
    Cpu::test_each(|| {
        let mut rng = Rng::with_seed(10);
        let tree = DenseTree::from_values(int::Moments, (0..9000).map(|_| rng.i64(1..1000)));
        for _ in 0..500 {
            let (start, count) = (rng.usize(..9000), rng.u64(1..9000) >> rng.u32(..10));
            let found = tree.search(start.., |seen| {
                assert_eq!(*seen, tree.fold(start..start + seen.count() as usize));
                seen.count() > count
            });
            assert_eq!(found, Some(start + count as usize).filter(|&at| at < 9000));
        }
    });
}
