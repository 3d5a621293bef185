//! The model's wild values take a dense tree of `Clamp` off its kernel at once. These tests stay on
//! it, at sizes up to the largest that it takes, or leave it halfway.

use super::model::{random_range, Model};
use super::steps::dense;
use super::LENGTHS;
use crate::int::{Adjust, Clamp};
use crate::simd::Cpu;
use crate::{Algebra, DenseTree};
use fastrand::Rng;

/// Takes a random write that keeps every value within `limit` of 0, and reads.
fn step(tree: &mut DenseTree<Clamp>, model: &mut Model<Clamp>, limit: i64, rng: &mut Rng) {
    let (range, len) = (random_range(model, rng), model.len());
    let narrow = range.start as usize..range.end as usize;
    let [value, other] = [(); 2].map(|()| match rng.u8(..4) {
        0 => (limit - rng.i64(0..3)) * rng.choice([-1, 1]).unwrap(),
        _ => rng.i64(-limit..=limit),
    });
    let held = tree.fold(narrow.clone());
    let room = (-limit - held.min().unwrap_or(0)).min(0)..=(limit - held.max().unwrap_or(0)).max(0);
    let amount = other.clamp(*room.start(), *room.end());
    let mut update = |adjust: Adjust, meaning: &dyn Fn(i64) -> i64| {
        tree.update(narrow.clone(), adjust);
        model.cells(range.clone()).iter_mut().for_each(|cell| cell.value = meaning(cell.value));
    };
    match rng.u8(..16) {
        0..3 => update(Adjust::at_most(value), &|old| old.min(value)),
        3..6 => update(Adjust::at_least(value), &|old| old.max(value)),
        6..10 => update(Adjust::add(amount), &|old| old + amount),
        10 => {
            let both = Clamp.compose(&Adjust::add(amount), &Adjust::at_most(value));
            update(both, &|old| (old + amount).min(value));
        }
        11 => {
            tree.fill(narrow, value);
            model.cells(range).iter_mut().for_each(|cell| cell.value = value);
        }
        12 if range.start < len => {
            tree.set(narrow.start, value);
            model.cells(range.start..range.start + 1)[0].value = value;
        }
        13 => {
            let kept = len.saturating_sub(rng.u64(..20));
            tree.truncate(kept as usize);
            model.splice(kept..len, Vec::new());
        }
        _ => {
            tree.push(value);
            model.append(vec![(1, value)]);
        }
    }
    dense::read(tree, model, rng);
}

fn start(len: u64, limit: i64, rng: &mut Rng) -> (DenseTree<Clamp>, Model<Clamp>) {
    let mut model = Model { algebra: Clamp, cells: Vec::new() };
    model.append((0..len).map(|_| (1, rng.i64(-limit..=limit))).collect());
    (dense::build(&mut model), model)
}

/// The largest size of a value that the kernel takes in a tree of `len`.
fn largest(len: u64) -> i64 {
    (1 << (62 - len.max(16).next_power_of_two().ilog2())) - 1
}

#[test]
fn small_values_match_the_model() {
    Cpu::test_each(|| {
        let rng = &mut Rng::with_seed(17);
        for len in LENGTHS.into_iter().chain([1024, 9000]) {
            for limit in [4, 1000, largest(len + 100)] {
                let (mut tree, mut model) = start(len, limit, rng);
                (0..100).for_each(|_| step(&mut tree, &mut model, limit, rng));
            }
        }
    });
}

#[test]
fn a_tree_that_outgrows_the_kernel_in_any_way_goes_on() {
    Cpu::test_each(|| {
        let rng = &mut Rng::with_seed(18);
        for (len, way) in
            [16, 128, 1024].into_iter().flat_map(|len| (0..5).map(move |way| (len, way)))
        {
            let limit = largest(len);
            let (mut tree, mut model) = start(len, limit, rng);
            tree.update(3..len as usize - 2, Adjust::at_least(limit - 1));
            tree.fill(..3, limit);
            tree.fill(len as usize - 2.., limit);
            assert!(tree.try_update(.., Adjust::add(i64::MAX)).is_err());
            let mut values = Vec::from_iter(tree.iter());
            let large = rng.choice([limit + 1, 1 << 61]).unwrap();
            match way {
                0 => tree.update(.., Adjust::add(large)),
                1 => tree.update(.., Adjust::at_least(large)),
                2 => tree.fill(.., large),
                3 => tree.push(limit),
                _ => tree.extend(vec![limit; 3 * len as usize]),
            }
            match way {
                0 => values.iter_mut().for_each(|value| *value += large),
                1 | 2 => values.fill(large),
                _ => values.resize(tree.len(), limit),
            }
            model.splice(0..len, values.into_iter().map(|value| (1, value)).collect());
            assert_eq!(tree.fold(..), model.fold(0..model.len()));
            (0..60).for_each(|_| step(&mut tree, &mut model, 1 << 61, rng));
        }
    });
}
