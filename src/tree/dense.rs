use super::engine::{DenseLayout, Engine};
use super::error::{or_panic, Bounds, Cause, Error};
use super::runs::{self, Run, Stored};
use super::walk::{BACKWARD, FORWARD};
use crate::algebra::Algebra;
use std::fmt;
use std::ops::{Range, RangeBounds};

/// A sequence that stores every element, and changes or summarises any range in O(log n).
///
/// Choose it when the sequence fits in memory; [`SparseTree`](crate::SparseTree) has the same
/// methods for one that does not. Reads take `&self` and do not allocate.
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
pub struct DenseTree<A: Algebra>(pub(super) Engine<A, DenseLayout>);

#[inline(always)]
fn bounds(range: impl RangeBounds<usize>) -> Bounds {
    (range.start_bound().map(|&start| start as u64), range.end_bound().map(|&end| end as u64))
}

#[inline(always)]
fn narrow(range: Range<u64>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl<A: Algebra> DenseTree<A> {
    /// Returns a tree of `len` copies of `value`. Takes O(`len`).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, DenseTree};
    /// assert_eq!(DenseTree::new(Sum, 1000, 7).fold(..).sum(), 7000);
    /// ```
    pub fn new(algebra: A, len: usize, value: A::Value) -> Self {
        Self::from_values(algebra, std::iter::repeat_n(value, len))
    }

    /// Returns a tree of `values`, in order. Takes O(1) for each.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, DenseTree};
    /// assert_eq!(DenseTree::from_values(Sum, 1..=100).fold(..).sum(), 5050);
    /// ```
    pub fn from_values(algebra: A, values: impl IntoIterator<Item = A::Value>) -> Self {
        Self(Engine::from_values(algebra, values.into_iter()))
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
        let runs: Vec<_> = runs::checked(wide, &mut outcome).collect();
        outcome?;
        let len = runs.iter().map(|(len, _)| len).sum();
        if Vec::<(A::Value, u8)>::new().try_reserve_exact(len as usize).is_err() {
            return Err(Error(Cause::TooLong(len)));
        }
        Ok(Self(Engine::from_runs(algebra, runs.into_iter())))
    }

    /// Returns the number of elements. Takes O(1).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, DenseTree};
    /// assert_eq!(DenseTree::new(MinMax, 5, 0).len(), 5);
    /// ```
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len() as usize
    }

    /// Tells whether there are no elements. Takes O(1).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, DenseTree};
    /// assert!(DenseTree::new(MinMax, 0, 0).is_empty());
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
    /// # use rangefold::{int::MinMax, DenseTree};
    /// let tree = DenseTree::from_values(MinMax, [4, 5]);
    /// assert_eq!((tree.get(1), tree.get(2)), (Some(5), None));
    /// ```
    #[inline]
    pub fn get(&self, index: usize) -> Option<A::Value> {
        self.0.get(index as u64)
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
    /// # use rangefold::{int::MinMax, DenseTree};
    /// let mut tree = DenseTree::new(MinMax, 10, 0);
    /// tree.set(3, -4);
    /// assert_eq!(tree.fold(..).min(), Some(-4));
    /// ```
    #[inline]
    #[track_caller]
    pub fn set(&mut self, index: usize, value: A::Value) {
        self.0.set(index as u64, value);
    }

    /// Replaces every element of `range` with `value`. Takes O(log n).
    ///
    /// # Panics
    ///
    /// If `range` is reversed or ends past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, DenseTree};
    /// let mut tree = DenseTree::new(Sum, 10, 1);
    /// tree.fill(5.., 100);
    /// assert_eq!(tree.fold(..).sum(), 505);
    /// ```
    #[inline]
    #[track_caller]
    pub fn fill(&mut self, range: impl RangeBounds<usize>, value: A::Value) {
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
    /// # use rangefold::{int::MinMax, DenseTree};
    /// let mut load = DenseTree::new(MinMax, 24, 0);
    /// load.update(9..17, 3);
    /// load.update(12..=13, 2);
    /// assert_eq!(load.fold(..).max(), Some(5));
    /// ```
    #[inline]
    #[track_caller]
    pub fn update(&mut self, range: impl RangeBounds<usize>, update: A::Update) {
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
    /// # use rangefold::{int::MinMax, ErrorKind, DenseTree};
    /// let mut tree = DenseTree::from_values(MinMax, [0, i64::MAX]);
    /// assert_eq!(tree.try_update(.., 1).unwrap_err().kind(), ErrorKind::Overflow);
    /// assert_eq!(tree.try_update(..1, 1), Ok(()));
    /// ```
    #[inline]
    pub fn try_update(
        &mut self,
        range: impl RangeBounds<usize>,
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
    /// # use rangefold::{int::MinMax, DenseTree};
    /// let tree = DenseTree::from_values(MinMax, [9, 2, 5]);
    /// assert_eq!(tree.fold(1..).max(), Some(5));
    /// assert_eq!(tree.fold(1..1).max(), None);
    /// ```
    #[inline]
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<usize>) -> A::Summary {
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
    /// # use rangefold::{int::MinMax, DenseTree};
    /// let tree = DenseTree::new(MinMax, 10, 0);
    /// assert_eq!(tree.check_range(4..), Ok(4..10));
    /// assert!(tree.check_range(4..=10).is_err());
    /// ```
    #[inline]
    pub fn check_range(&self, range: impl RangeBounds<usize>) -> Result<Range<usize>, Error> {
        self.0.check_range(bounds(range)).map(narrow)
    }

    /// Returns the first position in `range` at which `reached` holds for everything up to it: the
    /// least `p` with `reached(&fold(start..=p))`.
    ///
    /// `reached` must stay true once it is true. Takes O(log n) calls of it.
    ///
    /// # Panics
    ///
    /// If `range` is reversed or ends past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, DenseTree};
    /// let sales = DenseTree::from_values(Sum, [3, 0, 4, 5]);
    /// assert_eq!(sales.search(.., |seen| seen.sum() >= 7), Some(2));
    /// assert_eq!(sales.search(.., |seen| seen.sum() >= 13), None);
    /// ```
    #[inline]
    #[track_caller]
    pub fn search(
        &self,
        range: impl RangeBounds<usize>,
        reached: impl FnMut(&A::Summary) -> bool,
    ) -> Option<usize> {
        self.0.search::<FORWARD>(bounds(range), reached).map(|found| found as usize)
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
    /// # use rangefold::{int::MinMax, DenseTree};
    /// let stock = DenseTree::from_values(MinMax, [3, 0, 4, 0, 5]);
    /// assert_eq!(stock.rsearch(.., |seen| seen.min() == Some(0)), Some(3));
    /// ```
    #[inline]
    #[track_caller]
    pub fn rsearch(
        &self,
        range: impl RangeBounds<usize>,
        reached: impl FnMut(&A::Summary) -> bool,
    ) -> Option<usize> {
        self.0.search::<BACKWARD>(bounds(range), reached).map(|found| found as usize)
    }

    /// Iterates over the maximal runs of equal values in `range`, clipped to it. Takes O(log n) for
    /// each leaf of 8 or 16 elements that it reads.
    ///
    /// # Panics
    ///
    /// If `range` is reversed or ends past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, Run, DenseTree};
    /// let tree = DenseTree::from_values(MinMax, [7, 7, 7, 2]);
    /// assert!(tree.runs(1..).eq([Run { range: 1..3, value: 7 }, Run { range: 3..4, value: 2 }]));
    /// ```
    #[track_caller]
    pub fn runs<R: RangeBounds<usize>>(
        &self,
        range: R,
    ) -> impl Iterator<Item = Run<usize, A::Value>> + use<'_, A, R> {
        self.0.runs(bounds(range)).map(|Run { range, value }| Run { range: narrow(range), value })
    }

    /// Iterates over the elements, in order. Takes O(log n) for each leaf of 8 or 16.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::MinMax, DenseTree};
    /// let mut tree = DenseTree::new(MinMax, 3, 0);
    /// tree.update(1.., 5);
    /// assert_eq!(tree.iter().collect::<Vec<_>>(), [0, 5, 5]);
    /// ```
    pub fn iter(&self) -> Iter<'_, A> {
        Iter(Stored::new(&self.0, 0..self.0.len()))
    }
}

impl<A: Algebra + Clone> Clone for DenseTree<A> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Trees are equal if their elements are, whatever updates led there.
impl<A: Algebra> PartialEq for DenseTree<A> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<A: Algebra<Value: Eq>> Eq for DenseTree<A> {}

/// Lists the elements.
impl<A: Algebra<Value: fmt::Debug>> fmt::Debug for DenseTree<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<'a, A: Algebra> IntoIterator for &'a DenseTree<A> {
    type Item = A::Value;
    type IntoIter = Iter<'a, A>;

    fn into_iter(self) -> Iter<'a, A> {
        self.iter()
    }
}

/// The elements of a [`DenseTree`], in order: see [`DenseTree::iter`].
pub struct Iter<'a, A: Algebra>(Stored<'a, A, DenseLayout>);

impl<A: Algebra> Iterator for Iter<'_, A> {
    type Item = A::Value;

    #[inline]
    fn next(&mut self) -> Option<A::Value> {
        self.0.next().map(|(_, value)| value)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.0.buffered.len() + narrow(self.0.unread.clone()).len();
        (left, Some(left))
    }
}

impl<A: Algebra> ExactSizeIterator for Iter<'_, A> {}

impl<A: Algebra> std::iter::FusedIterator for Iter<'_, A> {}

impl<A: Algebra> fmt::Debug for Iter<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Iter").field("left", &self.len()).finish()
    }
}
