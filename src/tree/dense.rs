use super::debug::list_values;
use super::engine::{with_store, write_store, Engine, GeneralStore};
use super::error::{or_panic, span_within, Cause, Error};
use super::methods::common_methods;
use super::nodes::{General, Plain};
use super::runs::{checked_runs, Run, Stored, BACK, FRONT};
use super::values::Values;
use super::walk::{in_batches, Dense, BACKWARD, FORWARD};
use crate::algebra::store::DenseStore;
use crate::algebra::{Algebra, DenseKernel};
use std::fmt;
use std::iter::repeat_n;
use std::ops::{Range, RangeBounds};

/// A sequence that stores every element, and changes or summarises any range in O(log n).
///
/// Choose it when the sequence fits in memory; [`SparseTree`](crate::SparseTree) takes one that
/// does not, and can also be edited in the middle and keep versions. Reads take `&self` and do not allocate.
///
/// # Examples
///
/// ```
/// use rangefold::{int::Sum, DenseTree};
///
/// let mut tree = DenseTree::from_values(Sum, [1, 2, 3, 4]);
/// tree.update(1..3, 10);
/// assert_eq!(tree.fold(2..).sum(), 17);
/// assert_eq!(format!("{tree:?}"), "[1, 12, 13, 4]");
/// ```
pub struct DenseTree<A: Algebra>(pub(super) Engine<A, DenseCore<A>>);

type DenseCore<A> = Dense<General<A, 8, 8>, Plain>;

impl<A: Algebra> GeneralStore<A> for DenseCore<A> {
    type Nodes = General<A, 8, 8>;
    type Dyn = dyn DenseStore<A::Value, A::Summary, A::Update>;
    const KERNEL: Option<fn(&A) -> DenseKernel<A>> = A::__RANGEFOLD_DENSE_KERNEL;

    fn new(algebra: A) -> Self {
        Dense::empty(General(algebra), Plain)
    }
}

impl<A: Algebra> DenseTree<A> {
    /// Returns a tree of `len` copies of `value`. Takes O(`len`).
    ///
    /// # Panics
    ///
    /// If the system will not reserve the memory for so many elements.
    /// [`from_runs`](Self::from_runs) returns an error instead.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, DenseTree};
    /// assert_eq!(DenseTree::new(Sum, 1000, 7).fold(..).sum(), 7000);
    /// ```
    #[track_caller]
    pub fn new(algebra: A, len: usize, value: A::Value) -> Self {
        Self::from_values(algebra, repeat_n(value, len))
    }

    /// Returns a tree of `values`, in order. Takes O(1) for each.
    ///
    /// # Panics
    ///
    /// If the system will not reserve the memory for as many as `values` promises.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, DenseTree};
    /// assert_eq!(DenseTree::from_values(Sum, 1..=100).fold(..).sum(), 5050);
    /// ```
    #[track_caller]
    pub fn from_values(algebra: A, values: impl IntoIterator<Item = A::Value>) -> Self {
        let values = values.into_iter();
        or_panic(Self::build(algebra, values.size_hint().0, values))
    }

    /// Returns a tree of `runs`, which follow one another from 0. Empty ones are skipped.
    /// Takes O(1) for each element.
    ///
    /// # Errors
    ///
    /// [`InvalidRuns`](crate::ErrorKind::InvalidRuns) if a run is reversed or does not start where
    /// the one before it ends, or if the memory for so many elements cannot be reserved.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, Run, DenseTree};
    /// let runs = [Run { range: 0..3, value: 1 }, Run { range: 3..5, value: 10 }];
    /// assert_eq!(DenseTree::from_runs(Sum, runs)?.fold(..).sum(), 23);
    /// assert!(DenseTree::from_runs(Sum, [Run { range: 1..3, value: 1 }]).is_err());
    /// # Ok::<(), rangefold::Error>(())
    /// ```
    pub fn from_runs(
        algebra: A,
        runs: impl IntoIterator<Item = Run<usize, A::Value>>,
    ) -> Result<Self, Error> {
        let wide = runs
            .into_iter()
            .map(|Run { range, value }| Run { range: range.start as u64..range.end as u64, value });
        let mut outcome = Ok(());
        // A few runs can claim any length, so all are checked before an element is stored.
        let runs: Vec<_> = checked_runs(wide, &mut outcome).collect();
        outcome?;
        let len = runs.iter().map(|&(len, _)| len as usize).sum();
        let values = runs.into_iter().flat_map(|(len, value)| repeat_n(value, len as usize));
        Self::build(algebra, len, values)
    }

    fn build(
        algebra: A,
        expected: usize,
        values: impl Iterator<Item = A::Value>,
    ) -> Result<Self, Error> {
        let mut tree = Self(Engine::empty(algebra));
        tree.grow(expected, values)?;
        write_store!(DenseCore<A>, tree.0, |store| store.shrink_to_fit());
        Ok(tree)
    }

    /// Adds `values` at the end, unless there is no memory for the `expected` number of them.
    fn grow(
        &mut self,
        expected: usize,
        values: impl Iterator<Item = A::Value>,
    ) -> Result<(), Error> {
        let len = self.len().saturating_add(expected);
        if !write_store!(DenseCore<A>, self.0, |store| store.try_reserve(len)) {
            return Err(Error(Cause::TooLong(len as u64)));
        }
        in_batches(values, |batch| {
            write_store!(DenseCore<A>, self.0, |store| store.extend(batch));
            self.0.len += batch.len() as u64;
        });
        Ok(())
    }

    /// Hints that `range` is about to be used, so that its nodes load while other work goes on.
    /// It changes no answer, and ignores a bad range. Takes O(1).
    ///
    /// It pays on a tree that outgrows the cache, some eight operations ahead. It does nothing for
    /// an algebra of your own, or in a plain bundle.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, DenseTree};
    /// let tree = DenseTree::new(Sum, 1_000_000, 2);
    /// tree.prefetch(300..900_000);
    /// assert_eq!(tree.fold(300..900_000).sum(), 1_799_400);
    /// ```
    #[inline]
    #[track_caller]
    pub fn prefetch(&self, range: impl RangeBounds<usize>) {
        if let Some(range) = self.try_span(range).ok().filter(|range| !range.is_empty()) {
            with_store!(DenseCore<A>, self.0, |store| store.expect_range(range));
        }
    }

    /// Adds `value` at the end. Takes amortised O(log n).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, DenseTree};
    /// let mut tree = DenseTree::from_values(Sum, [1, 2]);
    /// tree.push(3);
    /// assert_eq!(tree.fold(1..).sum(), 5);
    /// ```
    #[inline]
    #[track_caller]
    pub fn push(&mut self, value: A::Value) {
        write_store!(DenseCore<A>, self.0, |store| store.add_one(value));
        self.0.len += 1;
    }

    /// Keeps the first `len` elements; a longer `len` does nothing. Takes O(log n), and the time to
    /// drop the rest. Like a `Vec`, the tree keeps their memory.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, DenseTree};
    /// let mut tree = DenseTree::from_values(Sum, [1, 2, 3]);
    /// tree.truncate(2);
    /// assert_eq!(tree.fold(..).sum(), 3);
    /// ```
    #[track_caller]
    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            write_store!(DenseCore<A>, self.0, |store| store.keep_first(len));
            self.0.len = len as u64;
        }
    }

    /// Truncates the tree to `len`, or brings it to `len` with copies of `value`. Takes O(log n), and
    /// amortised O(1) for each new element.
    ///
    /// # Panics
    ///
    /// If the system will not reserve the memory for so many elements.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, DenseTree};
    /// let mut tree = DenseTree::from_values(Sum, [1]);
    /// tree.resize(3, 7);
    /// assert!(tree.iter().eq([1, 7, 7]));
    /// ```
    #[track_caller]
    pub fn resize(&mut self, len: usize, value: A::Value) {
        self.truncate(len);
        self.extend(repeat_n(value, len - self.len()));
    }
}

common_methods!(DenseTree, DenseCore, usize, Iter);

/// Takes O(1) for each value, and O(log n) for each few thousand.
impl<A: Algebra> Extend<A::Value> for DenseTree<A> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = A::Value>>(&mut self, values: I) {
        let values = values.into_iter();
        or_panic(self.grow(values.size_hint().0, values));
    }
}

/// Lists the elements.
impl<A: Algebra<Value: fmt::Debug>> fmt::Debug for DenseTree<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        list_values(f, self.iter())
    }
}

/// The elements of a [`DenseTree`], in order: see [`DenseTree::iter`].
pub struct Iter<'a, A: Algebra>(Values<'a, A, DenseCore<A>>);

impl<A: Algebra> ExactSizeIterator for Iter<'_, A> {}
