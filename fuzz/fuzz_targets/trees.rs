//! Both trees, on kernels and on general nodes, against a `Vec`, with several versions alive.
#![no_main]

use arbitrary::Arbitrary;
use rangefold::int::{self, Adjust};
use rangefold::{Algebra, DenseTree, SparseTree, Summarize};
use std::fmt::Debug;

const LONGEST: usize = 3000;

/// Mostly small, so that values meet and trees stay narrow.
#[derive(Arbitrary, Debug, Clone, Copy)]
enum Number {
    Small(i8),
    Shifted(i8, u8),
    Any(i64),
}

impl Number {
    fn get(self) -> i64 {
        match self {
            Self::Small(number) => number.into(),
            Self::Shifted(number, bits) => i64::from(number) << (bits % 57),
            Self::Any(number) => number,
        }
    }
}

#[derive(Arbitrary, Debug, Clone, Copy)]
enum Change {
    Add,
    AtMost,
    AtLeast,
}

#[derive(Arbitrary, Debug)]
enum Action {
    Update(Change),
    Fill,
    Set,
    MapWhere,
    Search,
    Push,
    Truncate,
    Resize(u8),
    Extend(u8),
    Insert(u8),
    Remove,
    Compact,
    Snapshot,
    SplitOff,
    Append,
    CopyFrom(u16),
}

#[derive(Arbitrary, Debug)]
struct Step {
    /// The one to change, and one to take from.
    versions: [u8; 2],
    ends: [u16; 2],
    number: Number,
    action: Action,
}

struct Version<A: Algebra> {
    model: Vec<i64>,
    dense: DenseTree<A>,
    sparse: SparseTree<A>,
}

trait Subject:
    Algebra<Value = i64, Summary: PartialEq + Debug + Send + Sync, Update: Send + Sync> + Copy
{
    fn max(summary: &Self::Summary) -> Option<i64>;
    fn update(change: Change, number: i64) -> Option<Self::Update>;
}

macro_rules! subject {
    ($algebra:ty, $update:expr) => {
        impl Subject for $algebra {
            fn max(summary: &Self::Summary) -> Option<i64> {
                summary.max()
            }
            fn update(change: Change, number: i64) -> Option<Self::Update> {
                $update(change, number)
            }
        }
    };
}

fn only_adds(change: Change, amount: i64) -> Option<i64> {
    matches!(change, Change::Add).then_some(amount)
}

subject!(int::MinMax, only_adds);
subject!(int::Moments, only_adds);
subject!(int::Clamp, |change, number| Some(match change {
    Change::Add => Adjust::add(number),
    Change::AtMost => Adjust::at_most(number),
    Change::AtLeast => Adjust::at_least(number),
}));

/// An algebra on the general nodes, as a caller's own is.
#[derive(Clone, Copy)]
struct Own {
    names_identity: bool,
}

impl Summarize for Own {
    type Value = i64;
    type Summary = int::SumSummary;

    fn empty(&self) -> Self::Summary {
        int::Sum.empty()
    }
    fn single(&self, value: &i64) -> Self::Summary {
        int::Sum.single(value)
    }
    fn combine(&self, left: &Self::Summary, right: &Self::Summary) -> Self::Summary {
        int::Sum.combine(left, right)
    }
}

impl Algebra for Own {
    type Update = i64;

    fn update_value(&self, amount: &i64, value: &i64) -> i64 {
        int::Sum.update_value(amount, value)
    }
    fn update_summary(&self, amount: &i64, summary: &Self::Summary, len: u64) -> Self::Summary {
        assert!(summary.max().is_some());
        int::Sum.update_summary(amount, summary, len)
    }
    fn compose(&self, earlier: &i64, later: &i64) -> i64 {
        int::Sum.compose(earlier, later)
    }
    fn identity_update(&self) -> Option<i64> {
        self.names_identity.then_some(0)
    }
    fn fits(&self, amount: &i64, summary: &Self::Summary) -> bool {
        int::Sum.fits(amount, summary)
    }
}

subject!(Own, only_adds);

impl<A: Subject> Version<A> {
    fn of(model: Vec<i64>, sparse: SparseTree<A>) -> Self {
        Self { dense: DenseTree::from_values(*sparse.algebra(), model.clone()), model, sparse }
    }

    /// Follows an edit that only the sparse tree has, made at `at`.
    fn rewrite_dense(&mut self, at: usize) {
        self.dense.truncate(at);
        self.dense.extend(self.model[at..].iter().copied());
    }

    /// Takes a step, which may read `source` and may give a new version.
    fn step(&mut self, step: &Step, source: (Vec<i64>, SparseTree<A>)) -> Option<Self> {
        let Self { model, dense, sparse } = self;
        let (algebra, len, number) = (*sparse.algebra(), model.len(), step.number.get());
        let [a, b] = step.ends.map(|end| usize::from(end) % (len + 1));
        let (range, wide) = (a.min(b)..a.max(b), a.min(b) as u64..a.max(b) as u64);
        dense.prefetch(usize::from(step.ends[0])..b);
        let singles = model[range.clone()].iter().map(|value| algebra.single(value));
        let expected = singles.fold(algebra.empty(), |sum, one| algebra.combine(&sum, &one));
        assert_eq!([&dense.fold(range.clone()), &sparse.fold(wide.clone())], [&expected; 2]);
        match step.action {
            Action::Update(change) => {
                let update = A::update(change, number)?;
                let changed = model[range.clone()].iter().map(|&value| match change {
                    Change::Add => value.checked_add(number),
                    Change::AtMost => Some(value.min(number)),
                    Change::AtLeast => Some(value.max(number)),
                });
                let changed: Option<Vec<i64>> = changed.collect();
                assert_eq!(
                    dense.try_update(range.clone(), update.clone()).is_ok(),
                    changed.is_some()
                );
                assert_eq!(sparse.try_update(wide, update).is_ok(), changed.is_some());
                model[range].copy_from_slice(&changed?);
            }
            Action::Fill => {
                dense.fill(range.clone(), number);
                sparse.fill(wide, number);
                model[range].fill(number);
            }
            Action::Set => {
                *model.get_mut(a)? = number;
                dense.set(a, number);
                sparse.set(a as u64, number);
            }
            Action::MapWhere => {
                let (wanted, change) =
                    (|part: &_| A::max(part) > Some(number), |value: &i64| value / 2);
                dense.map_where(range.clone(), wanted, change);
                sparse.map_where(wide, wanted, change);
                model[range]
                    .iter_mut()
                    .filter(|value| **value > number)
                    .for_each(|value| *value /= 2);
            }
            Action::Search => {
                let reached = |seen: &A::Summary| A::max(seen) >= Some(number);
                let first = range.clone().find(|&at| model[at] >= number);
                let last = range.clone().rfind(|&at| model[at] >= number);
                assert_eq!(
                    [dense.search(range.clone(), reached), dense.rsearch(range, reached)],
                    [first, last]
                );
                let found = [sparse.search(wide.clone(), reached), sparse.rsearch(wide, reached)];
                assert_eq!(found, [first, last].map(|at| at.map(|at| at as u64)));
            }
            Action::Push => {
                dense.push(number);
                sparse.push(number);
                model.push(number);
            }
            Action::Truncate => {
                dense.truncate(a);
                sparse.truncate(a as u64);
                model.truncate(a);
            }
            Action::Resize(more) if len < LONGEST => {
                let len = range.end + usize::from(more);
                dense.resize(len, number);
                sparse.resize(len as u64, number);
                model.resize(len, number);
            }
            Action::Extend(more) if len < LONGEST => {
                let values = (0..more.into()).map(|index: i64| number.wrapping_add(index % 5));
                dense.extend(values.clone());
                sparse.extend(values.clone());
                model.extend(values);
            }
            Action::Insert(count) if len < LONGEST => {
                sparse.insert(a as u64, count.into(), number);
                model.splice(a..a, vec![number; count.into()]);
                self.rewrite_dense(a);
            }
            Action::Remove => {
                sparse.remove(wide);
                model.drain(range.clone());
                self.rewrite_dense(range.start);
            }
            Action::Compact => {
                sparse.compact();
                assert_eq!(sparse.stored_runs(), model.chunk_by(i64::eq).count());
            }
            Action::Snapshot => return Some(Self::of(model.clone(), sparse.snapshot())),
            Action::SplitOff => {
                dense.truncate(a);
                return Some(Self::of(model.split_off(a), sparse.split_off(a as u64)));
            }
            Action::Append if len < LONGEST => {
                model.extend(source.0);
                sparse.append(source.1);
                self.rewrite_dense(len);
            }
            Action::CopyFrom(from) => {
                let from = usize::from(from) % (source.0.len() + 1);
                let count = range.len().min(source.0.len() - from);
                sparse.copy_from(wide.start, &source.1, from as u64..(from + count) as u64);
                model[range.start..][..count].copy_from_slice(&source.0[from..][..count]);
                self.rewrite_dense(range.start);
            }
            _ => {}
        }
        None
    }
}

fn run<A: Subject>(algebra: A, len: usize, steps: &[Step]) {
    let model: Vec<i64> = (0..len as i64).map(|index| index * 7 % 11).collect();
    let mut versions = vec![Version::of(model.clone(), SparseTree::from_values(algebra, model))];
    for step in steps.iter().take(100) {
        let [chosen, source] = step.versions.map(|at| usize::from(at) % versions.len());
        let source = (versions[source].model.clone(), versions[source].sparse.snapshot());
        let born = versions[chosen].step(step, source);
        versions.extend(born);
        versions.drain(..versions.len().saturating_sub(4));
    }
    for Version { model, dense, sparse } in versions {
        assert!(dense.iter().rev().eq(model.iter().rev().copied()));
        assert!(sparse.iter().eq(model.iter().copied()));
        assert_eq!(sparse.runs(..).rev().count(), model.chunk_by(i64::eq).count());
    }
}

libfuzzer_sys::fuzz_target!(|case: (u16, Vec<Step>)| {
    let (len, steps) = (usize::from(case.0) % 1100, &case.1);
    run(int::MinMax, len, steps);
    run(int::Moments, len, steps);
    run(int::Clamp, len, steps);
    run(Own { names_identity: len % 4 > 0 }, len, steps);
});
