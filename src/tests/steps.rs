//! One random write to a tree and its model, and the reads that must then agree.

use super::model::{random_range, Model};
use super::subjects::Subject;
use crate::{DenseTree, ErrorKind, Run, SparseTree};
use fastrand::Rng;
use std::ops::Range;

macro_rules! steps {
    ($module:ident, $Tree:ident, $Index:ty) => {
        pub mod $module {
            use super::*;

            fn narrow(range: &Range<u64>) -> Range<$Index> {
                range.start as $Index..range.end as $Index
            }

            fn narrow_run<V: Clone>(run: &Run<u64, V>) -> Run<$Index, V> {
                Run { range: narrow(&run.range), value: run.value.clone() }
            }

            /// The tree of `model`, whose values are then admitted too.
            pub fn build<A: Subject>(model: &mut Model<A>) -> $Tree<A> {
                let tree =
                    $Tree::from_runs(model.algebra.clone(), model.cells.iter().map(narrow_run));
                for cell in &mut model.cells {
                    cell.value = model.algebra.admitted(cell.value.clone());
                }
                tree.unwrap()
            }

            pub fn write<A: Subject>(tree: &mut $Tree<A>, model: &mut Model<A>, rng: &mut Rng) {
                let (algebra, range, len) =
                    (model.algebra.clone(), random_range(model, rng), model.len());
                let value = algebra.value(rng);
                let admitted = algebra.admitted(value.clone());
                match (rng.u8(..32), algebra.update(rng)) {
                    (0 | 1, _) => {
                        tree.fill(narrow(&range), value);
                        model
                            .cells(range)
                            .iter_mut()
                            .for_each(|cell| cell.value = admitted.clone());
                    }
                    (2, _) => {
                        let new = len.saturating_add(rng.u64(..40)).saturating_sub(rng.u64(..40));
                        tree.resize(new as $Index, value);
                        model.splice(new.min(len)..len, vec![(new.saturating_sub(len), admitted)]);
                    }
                    (3, _) if len < 300 || rng.u8(..8) == 0 => {
                        tree.truncate(range.end as $Index);
                        model.splice(range.end..len, Vec::new());
                    }
                    (4, _) if len < u64::MAX - 300 => {
                        let values: Vec<_> = (0..rng.u32(..300) >> rng.u32(..8))
                            .map(|_| algebra.value(rng))
                            .collect();
                        tree.extend(values.clone());
                        model.append(
                            values.into_iter().map(|value| (1, algebra.admitted(value))).collect(),
                        );
                    }
                    (5..=7, _) if len < u64::MAX => {
                        tree.push(value);
                        model.append(vec![(1, admitted)]);
                    }
                    (8, _) => {
                        let (bar, other) = (algebra.value(rng), algebra.value(rng));
                        let wanted = |summary: &A::Summary| A::may_pass(summary, &bar);
                        let change =
                            |old: &A::Value| if *old == value { &other } else { &value }.clone();
                        tree.map_where(narrow(&range), wanted, change);
                        for cell in model.cells(range) {
                            if wanted(&algebra.single(&cell.value)) {
                                cell.value = algebra.admitted(change(&cell.value));
                            }
                        }
                    }
                    (12.., Some((update, meaning))) => {
                        let cells = model.cells(range.clone());
                        let results: Option<Vec<_>> =
                            cells.iter().map(|cell| meaning(&cell.value)).collect();
                        let outcome =
                            tree.try_update(narrow(&range), update).map_err(|error| error.kind());
                        assert_eq!(
                            outcome,
                            results.as_ref().map(|_| ()).ok_or(ErrorKind::Overflow)
                        );
                        for (cell, result) in cells.iter_mut().zip(results.into_iter().flatten()) {
                            cell.value = result;
                        }
                    }
                    _ if range.start < len => {
                        tree.set(range.start as $Index, value);
                        model.cells(range.start..range.start + 1)[0].value = admitted;
                    }
                    _ => {}
                }
            }

            /// Tells whether its search found anything.
            pub fn read<A: Subject>(tree: &$Tree<A>, model: &Model<A>, rng: &mut Rng) -> bool {
                tree.check_invariants();
                let all = model.runs(0..model.len());
                assert!(tree.runs(..).eq(all.iter().map(narrow_run)), "{tree:?} is not {all:?}");
                assert_eq!((tree.len(), tree.get(tree.len())), (model.len() as $Index, None));

                let range = random_range(model, rng);
                let runs = model.runs(range.clone());
                assert_eq!(tree.fold(narrow(&range)), model.fold(range.clone()));
                if let Some(run) = runs.first() {
                    assert_eq!(tree.get(range.start as $Index).as_ref(), Some(&run.value));
                }
                let (mut ours, mut theirs) =
                    (tree.runs(narrow(&range)), runs.iter().map(narrow_run));
                for _ in 0..runs.len() + 2 {
                    match rng.bool() {
                        true => assert_eq!(ours.next(), theirs.next()),
                        false => assert_eq!(ours.next_back(), theirs.next_back()),
                    }
                }

                let (mut values, mut positions) = (tree.iter(), 0..model.len());
                for step in 0..24 {
                    let skipped = match step {
                        0 => range.start as usize,
                        1 => (model.len() - range.end) as usize,
                        _ => usize::from(rng.u8(..16) == 0),
                    };
                    let (value, position) = match step == 0 || (step > 1 && rng.bool()) {
                        true => (values.nth(skipped), positions.nth(skipped)),
                        false => (values.nth_back(skipped), positions.nth_back(skipped)),
                    };
                    let run =
                        position.map(|at| &all[all.partition_point(|run| run.range.end <= at)]);
                    assert_eq!(value.as_ref(), run.map(|run| &run.value));
                    assert_eq!(values.size_hint(), positions.size_hint());
                }

                let goal = model.fold(random_range(model, rng));
                let reached = |summary: &A::Summary| A::reaches(summary, &goal);
                let holds = |range: Range<u64>| !range.is_empty() && reached(&model.fold(range));
                let first = tree.search(narrow(&range), reached).map(|found| found as u64);
                match first {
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
                first.is_some()
            }
        }
    };
}
steps!(dense, DenseTree, usize);
steps!(sparse, SparseTree, u64);

pub fn check_stored_runs<A: Subject>(tree: &mut SparseTree<A>) {
    let maximal = tree.runs(..).count();
    if !A::INJECTIVE && maximal.is_multiple_of(16) {
        tree.compact();
    } else if !A::INJECTIVE {
        return assert!(tree.stored_runs() >= maximal);
    }
    assert_eq!(tree.stored_runs(), maximal);
}

/// One random edit of a version, which may take from another. A new version may come of it.
pub fn edit<A: Subject>(versions: &mut Vec<(SparseTree<A>, Model<A>)>, rng: &mut Rng) {
    let (source, source_model) = &versions[rng.usize(..versions.len())];
    let (source, mut source_model) = (source.snapshot(), source_model.clone());
    let chosen = rng.usize(..versions.len());
    let (tree, model) = &mut versions[chosen];
    let (range, len) = (random_range(model, rng), model.len());
    let born = match rng.u8(..12) {
        0 => Some((source, source_model)),
        1 => {
            let mut tail = Model { algebra: model.algebra.clone(), cells: Vec::new() };
            tail.append(model.splice(range.end..len, Vec::new()));
            Some((tree.split_off(range.end), tail))
        }
        2 | 3 if source.len() <= u64::MAX - len && model.cells.len() < 2000 => {
            model.append(source_model.splice(0..source.len(), Vec::new()));
            tree.append(source);
            None
        }
        4 => {
            let (count, value) =
                ((rng.u64(..) >> rng.u32(..64)).min(!len), model.algebra.value(rng));
            tree.insert(range.start, count, value.clone());
            model.splice(range.start..range.start, vec![(count, model.algebra.admitted(value))]);
            None
        }
        5 => {
            tree.remove(range.clone());
            model.splice(range, Vec::new());
            None
        }
        6 | 7 => {
            let (at, taken) = (range.start, random_range(&source_model, rng));
            let count = (taken.end - taken.start).min(len - at);
            tree.copy_from(at, &source, taken.start..taken.start + count);
            let cells = source_model.splice(taken.start..taken.start + count, Vec::new());
            model.splice(at..at + count, cells);
            None
        }
        _ => {
            sparse::write(tree, model, rng);
            None
        }
    };
    versions.extend(born);
    if versions.len() > 4 {
        versions.swap_remove(rng.usize(..versions.len()));
    }
}
