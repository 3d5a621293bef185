use super::debug::list_runs;
use super::engine::{with_store, write_store, Engine, GeneralStore};
use super::error::{or_panic, span_within, Error};
use super::methods::common_methods;
use super::nodes::{General, Plain};
use super::runs::{checked_runs, Run, Stored, BACK, FRONT};
use super::values::Values;
use super::walk::{in_batches, Sparse, BACKWARD, FORWARD, WIDTH};
use crate::algebra::kernel::BoxedSparse;
use crate::algebra::store::SparseStore;
use crate::algebra::{Algebra, SparseKernel};
use std::fmt;
use std::ops::{Range, RangeBounds};

/// A sequence up to `u64::MAX` long that stores runs of equal elements, and changes or summarises
/// any range in O(log n), where n counts the runs.
///
/// A change adds at most two runs, and merges equal neighbours at its ends, so undoing it gives the
/// memory back. Unlike a [`DenseTree`](crate::DenseTree), which is faster where the sequence fits in
/// memory, it can [`insert`](Self::insert), [`remove`](Self::remove), be cut and joined, and keep
/// [versions](Self::snapshot). Reads take `&self`, and neither allocate nor split runs.
///
/// # Examples
///
/// ```
/// use rangefold::{int::MinMax, SparseTree};
///
/// let mut tree = SparseTree::new(MinMax, 1_000_000_000_000, 0);
/// tree.update(5..9, 7);
/// assert_eq!(tree.fold(8..).max(), Some(7));
/// assert_eq!(format!("{tree:?}"), "{0..5: 0, 5..9: 7, 9..1000000000000: 0}");
/// ```
pub struct SparseTree<A: Algebra>(pub(super) Engine<A, SparseCore<A>>);

pub(super) type SparseCore<A> = Sparse<General<A, WIDTH, WIDTH>, Plain>;

impl<A: Algebra> GeneralStore<A> for SparseCore<A> {
    type Nodes = General<A, WIDTH, WIDTH>;
    type Dyn = dyn BoxedSparse<A::Value, A::Summary, A::Update>;
    const KERNEL: Option<fn(&A) -> SparseKernel<A>> = A::__RANGEFOLD_SPARSE_KERNEL;

    fn new(algebra: A) -> Self {
        Sparse::empty(General(algebra), Plain)
    }
}

impl<A: Algebra> SparseTree<A> {
    /// Returns a tree of `len` copies of `value`. Takes O(1).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// assert_eq!(SparseTree::new(Sum, 1000, 7).fold(..).sum(), 7000);
    /// ```
    pub fn new(algebra: A, len: u64, value: A::Value) -> Self {
        Self::build(algebra, (len > 0).then_some((len, value)).into_iter())
    }

    /// Returns a tree of `values`, in order. Takes O(1) for each.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// assert_eq!(SparseTree::from_values(Sum, 1..=100).fold(..).sum(), 5050);
    /// ```
    pub fn from_values(algebra: A, values: impl IntoIterator<Item = A::Value>) -> Self {
        Self::build(algebra, values.into_iter().map(|value| (1, value)))
    }

    /// Returns a tree of `runs`, which follow one another from 0. Empty ones are skipped, and equal
    /// neighbours merged. Takes O(1) for each run.
    ///
    /// # Errors
    ///
    /// [`InvalidRuns`](crate::ErrorKind::InvalidRuns) if a run is reversed or does not start where
    /// the one before it ends.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, Run, SparseTree};
    /// let runs = [Run { range: 0..3, value: 1 }, Run { range: 3..5, value: 10 }];
    /// assert_eq!(SparseTree::from_runs(Sum, runs)?.fold(..).sum(), 23);
    /// assert!(SparseTree::from_runs(Sum, [Run { range: 1..3, value: 1 }]).is_err());
    /// # Ok::<(), rangefold::Error>(())
    /// ```
    pub fn from_runs(
        algebra: A,
        runs: impl IntoIterator<Item = Run<u64, A::Value>>,
    ) -> Result<Self, Error> {
        let mut outcome = Ok(());
        let tree = Self::build(algebra, checked_runs(runs.into_iter(), &mut outcome));
        outcome.map(|()| tree)
    }

    fn build(algebra: A, runs: impl Iterator<Item = (u64, A::Value)>) -> Self {
        let mut tree = Self(Engine::empty(algebra));
        tree.add_runs(runs);
        tree
    }

    fn add_runs(&mut self, runs: impl Iterator<Item = (u64, A::Value)>) {
        in_batches(runs, |batch| self.splice(self.len()..self.len(), batch));
    }

    /// Replaces `range` with non-empty `runs`, which are no longer than a tree can be.
    #[track_caller]
    pub(super) fn splice(&mut self, range: Range<u64>, runs: &mut [(u64, A::Value)]) {
        let added = runs.iter().map(|(len, _)| len).sum();
        let len = self.longer_by(added) - (range.end - range.start);
        write_store!(SparseCore<A>, self.0, |store| store.splice(range, runs));
        self.0.len = len;
    }

    #[track_caller]
    pub(super) fn longer_by(&self, added: u64) -> u64 {
        let len = self.len();
        let Some(longer) = len.checked_add(added) else {
            panic!("a tree of length {len} cannot grow by {added}: the limit is {}", u64::MAX)
        };
        longer
    }

    /// Returns the number of runs stored, up to `usize::MAX`. Takes O(1). A node that the tree holds
    /// in two places counts twice.
    ///
    /// It is more than [`runs`](Self::runs) gives only after an update has made different values
    /// equal inside its range, as multiplying by zero does.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, SparseTree};
    /// let mut tree = SparseTree::new(MinMax, 100, 0);
    /// tree.update(10..20, 1);
    /// assert_eq!(tree.stored_runs(), 3);
    /// tree.update(10..20, -1);
    /// assert_eq!(tree.stored_runs(), 1);
    /// ```
    #[track_caller]
    pub fn stored_runs(&self) -> usize {
        self.0.assert_whole();
        with_store!(SparseCore<A>, self.0, |store| store.stored_runs())
            .try_into()
            .unwrap_or(usize::MAX)
    }

    /// Merges all equal neighbours, and packs the runs into full nodes that it shares with no other
    /// tree. Takes O(n).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{modular::{Affine, Sum}, SparseTree};
    /// let mut tree = SparseTree::from_values(Sum::new(7), [1, 2, 3]);
    /// tree.update(.., Affine { mul: 0, add: 5 });
    /// tree.compact();
    /// assert_eq!(tree.stored_runs(), 1);
    /// ```
    #[track_caller]
    pub fn compact(&mut self) {
        write_store!(SparseCore<A>, self.0, |store| store.compact());
    }
}

common_methods!(SparseTree, SparseCore, u64, SparseIter);

/// Takes O(1) for each value, and O(log n) for each few thousand.
impl<A: Algebra> Extend<A::Value> for SparseTree<A> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = A::Value>>(&mut self, values: I) {
        let values = values.into_iter();
        self.longer_by(values.size_hint().0 as u64);
        self.add_runs(values.map(|value| (1, value)));
    }
}

/// The elements of a [`SparseTree`], in order: see [`SparseTree::iter`].
pub struct SparseIter<'a, A: Algebra>(Values<'a, A, SparseCore<A>>);

/// Maps each maximal run's range to its value.
impl<A: Algebra<Value: fmt::Debug>> fmt::Debug for SparseTree<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        list_runs(f, self.runs(..))
    }
}
