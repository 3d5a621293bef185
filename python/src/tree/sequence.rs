//! Either tree, of any of the algebras, behind one trait.

use super::algebras::{self, lacking, Figure, Named, Statistic};
use crate::saved;
use pyo3::exceptions::{PyMemoryError, PyOverflowError};
use pyo3::prelude::*;
use rangefold::int::{Adjust, Clamp, MinMax, Moments, Sum};
use rangefold::{DenseTree, Run, SparseTree};
use std::hint::black_box;
use std::ops::Range;

/// What a run takes in a new sparse tree, rounded up.
const RUN_BYTES: u64 = 36;

/// Every position and range must lie within it.
pub trait Sequence: Send {
    fn algebra(&self) -> &'static str;
    fn len(&self) -> u64;
    fn get(&self, index: u64) -> Option<i64>;
    fn set(&mut self, index: u64, value: i64);
    fn fill(&mut self, range: Range<u64>, value: i64);
    fn add(&mut self, range: Range<u64>, amount: i64) -> PyResult<()>;
    fn bound(&mut self, range: Range<u64>, bound: Adjust) -> PyResult<()>;
    fn figure(&self, range: Range<u64>, statistic: Statistic) -> Option<Figure>;
    /// The first element that is not among `values`.
    fn first_outside(&self, range: Range<u64>, values: [i128; 2]) -> Option<u64>;
    /// Where the run that has `start` ends, and its value.
    fn run_from(&self, start: u64) -> Option<(u64, i64)>;
    fn collect(&self, values: &mut Vec<i64>);
    fn save(&self) -> PyResult<Vec<u8>>;
    fn copy(&self) -> PyResult<Box<dyn Sequence>>;

    fn prefetch(&self, _range: Range<u64>) {}

    /// Replaces `range` with `len` copies of `value`, or tells that its length cannot change.
    fn splice(&mut self, _range: Range<u64>, _len: u64, _value: i64) -> bool {
        false
    }
}

macro_rules! common_methods {
    ($Index:ty) => {
        fn algebra(&self) -> &'static str {
            A::NAME
        }

        fn len(&self) -> u64 {
            self.len() as u64
        }

        fn get(&self, index: u64) -> Option<i64> {
            self.get(index.try_into().ok()?)
        }

        fn set(&mut self, index: u64, value: i64) {
            self.set(index as $Index, value);
        }

        fn fill(&mut self, range: Range<u64>, value: i64) {
            self.fill(range.start as $Index..range.end as $Index, value);
        }

        fn add(&mut self, range: Range<u64>, amount: i64) -> PyResult<()> {
            self.try_update(range.start as $Index..range.end as $Index, A::adding(amount))
                .map_err(|error| PyOverflowError::new_err(error.to_string()))
        }

        fn bound(&mut self, range: Range<u64>, bound: Adjust) -> PyResult<()> {
            let update = A::bounding(bound)
                .ok_or_else(|| lacking(A::NAME, "at_most or at_least", Clamp::NAME))?;
            self.try_update(range.start as $Index..range.end as $Index, update)
                .map_err(|error| PyOverflowError::new_err(error.to_string()))
        }

        fn figure(&self, range: Range<u64>, statistic: Statistic) -> Option<Figure> {
            let summary = self.fold(range.start as $Index..range.end as $Index);
            A::figure(&summary, range.end - range.start, statistic)
        }

        fn first_outside(&self, range: Range<u64>, [least, most]: [i128; 2]) -> Option<u64> {
            let is_outside = |value: i64| !(least..=most).contains(&value.into());
            let found = self.search(range.start as $Index..range.end as $Index, |seen| {
                A::extremes(seen).into_iter().flatten().any(is_outside)
            });
            found.map(|index| index as u64)
        }

        fn run_from(&self, start: u64) -> Option<(u64, i64)> {
            let value = Sequence::get(self, start)?;
            let len = Sequence::len(self);
            Some((self.first_outside(start..len, [value.into(); 2]).unwrap_or(len), value))
        }

        fn collect(&self, values: &mut Vec<i64>) {
            values.extend(self);
        }

        fn save(&self) -> PyResult<Vec<u8>> {
            saved::save(self)
        }
    };
}

impl<A: Named> Sequence for DenseTree<A> {
    common_methods!(usize);

    fn copy(&self) -> PyResult<Box<dyn Sequence>> {
        check_room(self.len(), A::DENSE_BYTES)?;
        Ok(Box::new(self.clone()))
    }

    fn prefetch(&self, range: Range<u64>) {
        self.prefetch(range.start as usize..range.end as usize);
    }
}

impl<A: Named> Sequence for SparseTree<A> {
    common_methods!(u64);

    fn copy(&self) -> PyResult<Box<dyn Sequence>> {
        Ok(Box::new(self.snapshot()))
    }

    fn splice(&mut self, range: Range<u64>, len: u64, value: i64) -> bool {
        self.remove(range.clone());
        self.insert(range.start, len, value);
        true
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Dense,
    Sparse,
}

pub enum Source<'a> {
    Zeros(u64),
    Values(&'a [i64]),
    Saved(&'a [u8]),
}

pub fn build(kind: Kind, algebra: &str, source: Source) -> PyResult<Box<dyn Sequence>> {
    match algebra {
        MinMax::NAME => build_with(kind, MinMax, source),
        Sum::NAME => build_with(kind, Sum, source),
        Moments::NAME => build_with(kind, Moments, source),
        Clamp::NAME => build_with(kind, Clamp, source),
        _ => Err(algebras::unknown(algebra)),
    }
}

fn build_with<A: Named>(kind: Kind, algebra: A, source: Source) -> PyResult<Box<dyn Sequence>> {
    Ok(match (kind, source) {
        (Kind::Dense, Source::Zeros(len)) => {
            let zeros = Run { range: 0..len.try_into().unwrap_or(usize::MAX), value: 0 };
            let tree = DenseTree::from_runs(algebra, [zeros]);
            Box::new(
                tree.map_err(|error| PyMemoryError::new_err(format!("{error}; use a SparseTree")))?,
            )
        }
        (Kind::Dense, Source::Values(values)) => {
            check_room(values.len(), A::DENSE_BYTES)?;
            Box::new(DenseTree::from_values(algebra, values.iter().copied()))
        }
        (Kind::Dense, Source::Saved(bytes)) => Box::new(saved::restore::<DenseTree<A>>(bytes)?),
        (Kind::Sparse, Source::Zeros(len)) => Box::new(SparseTree::new(algebra, len, 0)),
        (Kind::Sparse, Source::Values(values)) => {
            check_room(values.chunk_by(i64::eq).count(), RUN_BYTES)?;
            Box::new(SparseTree::from_values(algebra, values.iter().copied()))
        }
        (Kind::Sparse, Source::Saved(bytes)) => Box::new(saved::restore::<SparseTree<A>>(bytes)?),
    })
}

/// The library would abort for lack of memory, so this asks for as much first, and gives it back.
fn check_room(count: usize, bytes_each: u64) -> PyResult<()> {
    let room = room_for::<u8>(bytes_each.saturating_mul(count as u64));
    room.map(|room| drop(black_box(room)))
        .map_err(|_| PyMemoryError::new_err("there is no memory for a tree of so many elements"))
}

pub fn room_for<T>(len: u64) -> PyResult<Vec<T>> {
    let mut room = Vec::new();
    room.try_reserve_exact(len.try_into().unwrap_or(usize::MAX)).map_err(|_| {
        PyMemoryError::new_err(format!("there is no memory for an array of {len} elements"))
    })?;
    Ok(room)
}
