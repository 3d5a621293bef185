//! Every method of both trees against the model, on each instruction set that the CPU has.

mod model;
mod subjects;

use crate::simd::Cpu;
use crate::{int, modular, DenseTree, ErrorKind, FillOnly, Run, SparseTree};
use fastrand::Rng;
use model::Model;
use std::ops::Range;
use subjects::{Outline, Subject, Untuned};

/// Each side of the sizes at which either tree gains a node or a level.
const LENGTHS: [u64; 28] = [
    0, 1, 2, 7, 8, 9, 14, 15, 16, 17, 28, 29, 63, 64, 65, 127, 128, 129, 224, 225, 255, 256, 257,
    512, 513, 1025, 4096, 4097,
];
const MODULI: [u32; 8] = [1, 2, 6, 998_244_353, 1 << 30, (1 << 30) + 1, u32::MAX - 1, u32::MAX];

/// Short or long, and often ending where a cell does, so that runs meet and merge.
fn random_range<A: Subject>(model: &Model<A>, rng: &mut Rng) -> Range<u64> {
    let position = |rng: &mut Rng| match rng.u8(..8) {
        0 => rng.choice([0, model.len()]).unwrap(),
        1..=3 => rng.choice(&model.cells).map_or(0, |cell| cell.range.end),
        _ => rng.u64(..=model.len()),
    };
    let a = position(rng);
    let b =
        if rng.bool() { position(rng) } else { a.saturating_add(rng.u64(..20)).min(model.len()) };
    a.min(b)..a.max(b)
}

macro_rules! exercise {
    ($name:ident, $tree:ident, $index:ty) => {
        /// Runs `steps` random operations on a tree and its model, checking both after each.
        fn $name<A: Subject>(
            mut model: Model<A>,
            steps: usize,
            rng: &mut Rng,
            check: impl Fn(&mut $tree<A>, usize),
        ) {
            let algebra = model.algebra.clone();
            let narrow = |range: &Range<u64>| range.start as $index..range.end as $index;
            let narrow_run = |run: &Run<u64, A::Value>| Run {
                range: narrow(&run.range),
                value: run.value.clone(),
            };
            let mut tree =
                $tree::from_runs(algebra.clone(), model.cells.iter().map(narrow_run)).unwrap();
            for cell in &mut model.cells {
                cell.value = algebra.admitted(cell.value.clone());
            }
            let mut found = 0;
            for _ in 0..steps {
                let range = random_range(&model, rng);
                let value = algebra.value(rng);
                match (rng.u8(..16), algebra.update(rng)) {
                    (0, _) => {
                        tree.fill(narrow(&range), value.clone());
                        model
                            .cells(range)
                            .iter_mut()
                            .for_each(|cell| cell.value = algebra.admitted(value.clone()));
                    }
                    (4.., Some(update)) => {
                        let cells = model.cells(range.clone());
                        let results: Option<Vec<_>> = cells
                            .iter()
                            .map(|cell| algebra.updated(&update, &cell.value))
                            .collect();
                        let outcome =
                            tree.try_update(narrow(&range), update).map_err(|error| error.kind());
                        assert_eq!(
                            outcome,
                            results.as_ref().map(|_| ()).ok_or(ErrorKind::Overflow)
                        );
                        cells
                            .iter_mut()
                            .zip(results.into_iter().flatten())
                            .for_each(|(cell, result)| cell.value = result);
                    }
                    _ if range.start < model.len() => {
                        tree.set(range.start as $index, value.clone());
                        model.cells(range.start..range.start + 1)[0].value =
                            algebra.admitted(value);
                    }
                    _ => {}
                }

                tree.check_invariants();
                let all = model.runs(0..model.len());
                assert!(tree.runs(..).eq(all.iter().map(narrow_run)), "{tree:?} is not {all:?}");
                check(&mut tree, all.len());

                let range = random_range(&model, rng);
                let runs = model.runs(range.clone());
                assert!(tree.runs(narrow(&range)).eq(runs.iter().map(narrow_run)));
                assert_eq!(tree.fold(narrow(&range)), model.fold(range.clone()));
                if let Some(run) = runs.first() {
                    assert_eq!(tree.get(range.start as $index).as_ref(), Some(&run.value));
                }

                let goal = model.fold(random_range(&model, rng));
                let reached = |summary: &A::Summary| A::reaches(summary, &goal);
                let holds = |range: Range<u64>| !range.is_empty() && reached(&model.fold(range));
                let first = tree.search(narrow(&range), reached);
                found += usize::from(first.is_some());
                match first.map(|found| found as u64) {
                    Some(p) => assert!(
                        range.contains(&p) && holds(range.start..p + 1) && !holds(range.start..p)
                    ),
                    None => assert!(!holds(range.clone())),
                }
                match tree.rsearch(narrow(&range), reached).map(|found| found as u64) {
                    Some(p) => assert!(
                        range.contains(&p) && holds(p..range.end) && !holds(p + 1..range.end)
                    ),
                    None => assert!(!holds(range)),
                }
            }
            assert!(found > 0 || model.len() < 64, "no search was put to the test");
            assert_eq!((tree.len(), tree.get(tree.len())), (model.len() as $index, None));
            assert_eq!(
                tree.clone(),
                $tree::from_runs(algebra, model.cells.iter().map(narrow_run)).unwrap()
            );
        }
    };
}
exercise!(exercise_dense, DenseTree, usize);
exercise!(exercise_sparse, SparseTree, u64);

fn check_stored_runs<A: Subject>(tree: &mut SparseTree<A>, maximal: usize) {
    if !A::INJECTIVE && maximal.is_multiple_of(16) {
        tree.compact();
    } else if !A::INJECTIVE {
        return assert!(tree.stored_runs() >= maximal);
    }
    assert_eq!(tree.stored_runs(), maximal);
}

fn matches_model<A: Subject>(algebra: A, steps: usize) {
    Cpu::test_each(|| {
        let rng = &mut Rng::with_seed(7);
        let model = |ranges: &mut dyn Iterator<Item = Range<u64>>, rng: &mut Rng| {
            let cells = ranges.map(|range| Run { range, value: algebra.value(rng) }).collect();
            Model { algebra: algebra.clone(), cells }
        };
        for len in LENGTHS {
            let singles = (0..len).map(|index| index..index + 1);
            exercise_dense(model(&mut singles.clone(), rng), steps, rng, |tree, _| {
                assert_eq!(tree.iter().len(), tree.iter().count());
            });
            exercise_sparse(model(&mut singles.clone(), rng), steps, rng, check_stored_runs);
        }
        exercise_sparse(
            model(&mut std::iter::once(0..u64::MAX), rng),
            20 * steps,
            rng,
            check_stored_runs,
        );
    });
}

#[test]
fn min_max_matches_model() {
    matches_model(int::MinMax, 300);
}

#[test]
fn int_sum_matches_model() {
    matches_model(int::Sum, 100);
}

#[test]
fn int_moments_matches_model() {
    matches_model(int::Moments, 60);
}

#[test]
fn modular_sum_matches_model() {
    MODULI.into_iter().for_each(|modulus| matches_model(modular::Sum::new(modulus), 30));
}

#[test]
fn modular_moments_matches_model() {
    MODULI.into_iter().for_each(|modulus| matches_model(modular::Moments::new(modulus), 30));
}

#[test]
fn the_core_alone_matches_the_same_model() {
    matches_model(Untuned(int::MinMax), 30);
    matches_model(Untuned(modular::Moments::new(6)), 30);
}

#[test]
fn fill_only_matches_model() {
    matches_model(FillOnly(Outline), 20);
}

/// Random fills keep a tree small, so this one only grows, and is then undone in another order.
#[test]
fn a_deep_sparse_tree_grows_and_shrinks_back() {
    fn grow_and_undo<A: Subject<Value = i64, Update = i64>>(algebra: A) {
        let mut rng = Rng::with_seed(3);
        let mut tree = SparseTree::new(algebra, u64::MAX, 0);
        let mut updates: Vec<_> =
            (0..6000).map(|_| (rng.u64(..), rng.u64(..), rng.i64(1..1000))).collect();
        for sign in [1, -1] {
            rng.shuffle(&mut updates);
            for (step, &(a, b, amount)) in updates.iter().enumerate() {
                tree.update(a.min(b)..a.max(b), sign * amount);
                let live = if sign > 0 { step + 1 } else { updates.len() - step - 1 };
                assert_eq!(tree.stored_runs(), 2 * live + 1);
                if step % 50 == 0 {
                    tree.check_invariants();
                }
            }
        }
        assert!(tree.runs(..).eq([Run { range: 0..u64::MAX, value: 0 }]));
    }
    Cpu::test_each(|| {
        grow_and_undo(int::MinMax);
        grow_and_undo(int::Sum);
    });
}

/// The model's wild values and fills keep a dense tree off its shortcuts, which need a narrow spread
/// and no fill, or five levels. This stays on them, up to the widest spread that they take.
#[test]
fn min_max_shortcuts_match_a_vec() {
    Cpu::test_each(|| {
        let mut rng = Rng::with_seed(8);
        for len in LENGTHS.into_iter().filter(|&len| len > 0).chain([65_536, 65_537]) {
            for (centre, spread) in
                [(0, 9), (i64::MAX - (1 << 40), 1 << 30), (0, 1 << 58), (0, 1 << 60)]
            {
                let mut values: Vec<i64> =
                    (0..len).map(|_| centre + rng.i64(-spread..spread)).collect();
                let mut tree = DenseTree::from_values(int::MinMax, values.clone());
                for step in 0..60 {
                    let (a, b) = (rng.usize(..values.len()), rng.usize(..values.len()));
                    let b = if rng.bool() { b } else { a.saturating_sub(b % 40) };
                    let (range, amount) = (a.min(b)..a.max(b) + 1, rng.i64(-spread..spread));
                    let (summary, part) = (tree.fold(range.clone()), &mut values[range.clone()]);
                    assert_eq!(
                        (summary.min(), summary.max()),
                        (part.iter().min().copied(), part.iter().max().copied())
                    );
                    if step == 45 {
                        tree.fill(range, centre);
                        part.fill(centre);
                    } else {
                        let fits = part.iter().all(|value| value.checked_add(amount).is_some());
                        assert_eq!(tree.try_update(range, amount).is_ok(), fits);
                        part.iter_mut().filter(|_| fits).for_each(|value| *value += amount);
                    }
                }
                tree.check_invariants();
                assert!(tree.iter().eq(values));
            }
        }
    });
}
