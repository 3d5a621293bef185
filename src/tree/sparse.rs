use super::engine::{Engine, SparseLayout};
use super::error::{or_panic, Bounds, Error};
use super::runs::{self, Run};
use super::walk::{BACKWARD, FORWARD};
use crate::algebra::Algebra;
use std::fmt;
use std::ops::{Range, RangeBounds};

/// A sequence up to `u64::MAX` long that stores runs of equal elements, and changes or summarises
/// any range in O(log n), where n counts the runs.
///
/// A change adds at most two runs, and merges equal neighbours at its ends, so undoing it gives the
/// memory back for reuse. [`DenseTree`](crate::DenseTree) has the same methods, and is faster where
/// the sequence fits in memory. Reads take `&self`, and neither allocate nor split runs.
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
pub struct SparseTree<A: Algebra>(pub(super) Engine<A, SparseLayout>);

#[inline(always)]
fn bounds(range: impl RangeBounds<u64>) -> Bounds {
    (range.start_bound().cloned(), range.end_bound().cloned())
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
        Self(Engine::from_runs(algebra, (len > 0).then_some((len, value)).into_iter()))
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
        Self(Engine::from_values(algebra, values.into_iter()))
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
        let engine = Engine::from_runs(algebra, runs::checked(runs.into_iter(), &mut outcome));
        outcome.map(|()| Self(engine))
    }

    /// Returns the number of elements. Takes O(1).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, SparseTree};
    /// assert_eq!(SparseTree::new(MinMax, 5, 0).len(), 5);
    /// ```
    #[inline]
    pub fn len(&self) -> u64 {
        self.0.len()
    }

    /// Tells whether there are no elements. Takes O(1).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, SparseTree};
    /// assert!(SparseTree::new(MinMax, 0, 0).is_empty());
    /// ```
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the element at `index`, or `None` past the end. Takes O(log n).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, SparseTree};
    /// let tree = SparseTree::from_values(MinMax, [4, 5]);
    /// assert_eq!((tree.get(1), tree.get(2)), (Some(5), None));
    /// ```
    #[inline]
    pub fn get(&self, index: u64) -> Option<A::Value> {
        self.0.get(index)
    }

    /// Replaces the element at `index`. Takes O(log n).
    ///
    /// # Panics
    ///
    /// If `index` is not less than [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, SparseTree};
    /// let mut tree = SparseTree::new(MinMax, 10, 0);
    /// tree.set(3, -4);
    /// assert_eq!(tree.fold(..).min(), Some(-4));
    /// ```
    #[inline]
    #[track_caller]
    pub fn set(&mut self, index: u64, value: A::Value) {
        self.0.set(index, value);
    }

    /// Replaces every element of `range` with `value`. Takes O(log n), amortised over the runs that it
    /// frees. If most of the tree's memory is then spare, it [compacts](Self::compact) the tree.
    ///
    /// # Panics
    ///
    /// If `range` is reversed or ends past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let mut tree = SparseTree::new(Sum, 10, 1);
    /// tree.fill(5.., 100);
    /// assert_eq!(tree.fold(..).sum(), 505);
    /// ```
    #[inline]
    #[track_caller]
    pub fn fill(&mut self, range: impl RangeBounds<u64>, value: A::Value) {
        self.0.fill(bounds(range), value);
    }

    /// Applies `update` to every element of `range`. Takes O(log n).
    ///
    /// # Panics
    ///
    /// Where [`try_update`](Self::try_update) returns an error.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, SparseTree};
    /// let mut load = SparseTree::new(MinMax, 24, 0);
    /// load.update(9..17, 3);
    /// load.update(12..=13, 2);
    /// assert_eq!(load.fold(..).max(), Some(5));
    /// ```
    #[inline]
    #[track_caller]
    pub fn update(&mut self, range: impl RangeBounds<u64>, update: A::Update) {
        or_panic(self.try_update(range, update));
    }

    /// Applies `update` to every element of `range`, or changes nothing. Takes O(log n).
    ///
    /// # Errors
    ///
    /// Those of [`check_range`](Self::check_range), and [`Overflow`](crate::ErrorKind::Overflow) if
    /// the update does not [fit](Algebra::fits) the range.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, ErrorKind, SparseTree};
    /// let mut tree = SparseTree::from_values(MinMax, [0, i64::MAX]);
    /// assert_eq!(tree.try_update(.., 1).unwrap_err().kind(), ErrorKind::Overflow);
    /// assert_eq!(tree.try_update(..1, 1), Ok(()));
    /// ```
    #[inline]
    pub fn try_update(
        &mut self,
        range: impl RangeBounds<u64>,
        update: A::Update,
    ) -> Result<(), Error> {
        self.0.try_update(bounds(range), update)
    }

    /// Returns the summary of the elements of `range`. Takes O(log n).
    ///
    /// # Panics
    ///
    /// If `range` is reversed or ends past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, SparseTree};
    /// let tree = SparseTree::from_values(MinMax, [9, 2, 5]);
    /// assert_eq!(tree.fold(1..).max(), Some(5));
    /// assert_eq!(tree.fold(1..1).max(), None);
    /// ```
    #[inline]
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<u64>) -> A::Summary {
        self.0.fold(bounds(range))
    }

    /// Returns `range` as `start..end` if the other methods would accept it. Takes O(1).
    ///
    /// # Errors
    ///
    /// [`ReversedRange`](crate::ErrorKind::ReversedRange) if it ends before it starts, and otherwise
    /// [`OutOfBounds`](crate::ErrorKind::OutOfBounds) if it reaches past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, SparseTree};
    /// let tree = SparseTree::new(MinMax, 10, 0);
    /// assert_eq!(tree.check_range(4..), Ok(4..10));
    /// assert!(tree.check_range(4..=10).is_err());
    /// ```
    #[inline]
    pub fn check_range(&self, range: impl RangeBounds<u64>) -> Result<Range<u64>, Error> {
        self.0.check_range(bounds(range))
    }

    /// Returns the first position in `range` at which `reached` holds for everything up to it: the
    /// least `p` with `reached(&fold(start..=p))`.
    ///
    /// `reached` must stay true once it is true. Takes O(log n) calls of it, plus the bisection of
    /// one run.
    ///
    /// # Panics
    ///
    /// If `range` is reversed or ends past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let sales = SparseTree::from_values(Sum, [3, 0, 4, 5]);
    /// assert_eq!(sales.search(.., |seen| seen.sum() >= 7), Some(2));
    /// assert_eq!(sales.search(.., |seen| seen.sum() >= 13), None);
    /// ```
    #[inline]
    #[track_caller]
    pub fn search(
        &self,
        range: impl RangeBounds<u64>,
        reached: impl FnMut(&A::Summary) -> bool,
    ) -> Option<u64> {
        self.0.search::<FORWARD>(bounds(range), reached)
    }

    /// Returns the last position in `range` at which `reached` holds for everything from it on: the
    /// greatest `p` with `reached(&fold(p..end))`.
    ///
    /// `reached` must stay true once it is true. Costs what [`search`](Self::search) does.
    ///
    /// # Panics
    ///
    /// If `range` is reversed or ends past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, SparseTree};
    /// let stock = SparseTree::from_values(MinMax, [3, 0, 4, 0, 5]);
    /// assert_eq!(stock.rsearch(.., |seen| seen.min() == Some(0)), Some(3));
    /// ```
    #[inline]
    #[track_caller]
    pub fn rsearch(
        &self,
        range: impl RangeBounds<u64>,
        reached: impl FnMut(&A::Summary) -> bool,
    ) -> Option<u64> {
        self.0.search::<BACKWARD>(bounds(range), reached)
    }

    /// Iterates over the maximal runs of equal values in `range`, clipped to it. Takes O(log n) for
    /// each leaf of 5 to 14 stored runs that it reads.
    ///
    /// # Panics
    ///
    /// If `range` is reversed or ends past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, Run, SparseTree};
    /// let tree = SparseTree::from_values(MinMax, [7, 7, 7, 2]);
    /// assert!(tree.runs(1..).eq([Run { range: 1..3, value: 7 }, Run { range: 3..4, value: 2 }]));
    /// ```
    #[track_caller]
    pub fn runs<R: RangeBounds<u64>>(
        &self,
        range: R,
    ) -> impl Iterator<Item = Run<u64, A::Value>> + use<'_, A, R> {
        self.0.runs(bounds(range))
    }

    /// Returns the number of runs in memory. Takes O(1).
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
    pub fn stored_runs(&self) -> usize {
        self.0.stored_runs()
    }

    /// Merges all equal neighbours, and returns spare memory to the allocator. Takes O(n).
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
    pub fn compact(&mut self) {
        self.0.compact();
    }
}

impl<A: Algebra + Clone> Clone for SparseTree<A> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Trees are equal if their elements are, whatever updates led there.
impl<A: Algebra> PartialEq for SparseTree<A> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<A: Algebra<Value: Eq>> Eq for SparseTree<A> {}

/// Maps each maximal run's range to its value.
impl<A: Algebra<Value: fmt::Debug>> fmt::Debug for SparseTree<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.runs(..).map(|run| (run.range, run.value))).finish()
    }
}
