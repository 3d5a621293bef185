//! Both trees, on tuned and on general nodes, against a `Vec`.
#![no_main]

use arbitrary::Arbitrary;
use rangefold::{int, Algebra, DenseTree, SparseTree};
use std::fmt::Debug;

#[derive(Arbitrary, Debug)]
enum Action {
    Add(i64),
    Nudge(i8),
    Fill(i64),
    Search(i64),
    Compact,
}

fn run<A>(algebra: A, len: usize, steps: &[(u16, u16, Action)], max: fn(&A::Summary) -> Option<i64>)
where
    A: Algebra<Value = i64, Update = i64, Summary: PartialEq + Debug> + Copy,
{
    let mut model: Vec<i64> = (0..len as i64).map(|index| index % 3).collect();
    let mut dense = DenseTree::from_values(algebra, model.clone());
    let mut sparse = SparseTree::from_values(algebra, model.clone());
    for (a, b, action) in steps {
        let [a, b] = [a, b].map(|&end| usize::from(end) % (len + 1));
        let (range, wide) = (a.min(b)..a.max(b), a.min(b) as u64..a.max(b) as u64);
        let part = &mut model[range.clone()];
        let expected = part
            .iter()
            .fold(algebra.empty(), |sum, value| algebra.combine(&sum, &algebra.single(value)));
        assert_eq!(dense.fold(range.clone()), expected);
        assert_eq!(sparse.fold(wide.clone()), expected);
        let amount = match *action {
            Action::Add(amount) => amount,
            Action::Nudge(amount) => amount.into(),
            Action::Fill(value) => {
                dense.fill(range, value);
                sparse.fill(wide, value);
                part.fill(value);
                continue;
            }
            Action::Search(goal) => {
                let reached = |seen: &A::Summary| max(seen) >= Some(goal);
                assert_eq!(
                    dense.search(range.clone(), reached),
                    range.clone().find(|&at| model[at] >= goal)
                );
                assert_eq!(
                    sparse.rsearch(wide.clone(), reached),
                    wide.rev().find(|&at| model[at as usize] >= goal)
                );
                continue;
            }
            Action::Compact => {
                sparse.compact();
                continue;
            }
        };
        let fits = part.iter().all(|value| value.checked_add(amount).is_some());
        assert_eq!(
            [dense.try_update(range, amount).is_ok(), sparse.try_update(wide, amount).is_ok()],
            [fits; 2]
        );
        part.iter_mut().filter(|_| fits).for_each(|value| *value += amount);
    }
    assert_eq!(sparse.stored_runs(), model.chunk_by(i64::eq).count());
    assert_eq!(sparse, SparseTree::from_values(algebra, model.clone()));
    assert!(dense.iter().eq(model));
}

libfuzzer_sys::fuzz_target!(|case: (u16, Vec<(u16, u16, Action)>)| {
    let (len, steps) = (usize::from(case.0) % 1100, &case.1);
    run(int::MinMax, len, steps, |summary| summary.max());
    run(int::Sum, len, steps, |summary| summary.max());
});
