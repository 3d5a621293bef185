use super::matrix::{Amount, Matrix};
use crate::tree::debug::list_values;
use crate::tree::error::{or_panic, span_within, Cause};
use crate::Error;
use std::fmt;
use std::ops::{Bound, Range, RangeBounds};

/// A fixed sequence that answers questions about order: the k-th smallest value of a range, and how
/// many of its values lie between two others.
///
/// Each takes O(log d), where d counts the distinct values. It stores each of those once, so equal
/// values must be interchangeable. Beside them it takes a quarter of a byte an element for each bit
/// of d; with weights, 4 bytes more for each bit.
///
/// Every method that takes a `range` panics if that is reversed or reaches past the end.
///
/// # Examples
///
/// ```
/// use rangefold::RankTree;
///
/// let prices = RankTree::from_values([30, 10, 50, 20, 40]);
/// assert_eq!(prices.kth(1..4, 1), Some(&20)); // the median of 10, 50 and 20
/// assert_eq!(prices.count(1.., 15..=40), 2);
/// ```
#[derive(Clone)]
pub struct RankTree<T> {
    /// Each once, in order. An element's rank is its value's place here.
    values: Box<[T]>,
    ranks: Matrix,
}

impl<T: Ord> RankTree<T> {
    /// Returns a tree of `values`, each of which weighs 1. Takes O(n log n).
    ///
    /// # Panics
    ///
    /// If there are 2^32 of them, or more.
    pub fn from_values(values: impl IntoIterator<Item = T>) -> Self {
        Self::new(numbered(values), Vec::new())
    }

    /// Returns a tree of values that each have a weight. Takes O(n log n).
    ///
    /// # Errors
    ///
    /// [`Overflow`](crate::ErrorKind::Overflow) if the sum of the weights leaves `u64`.
    ///
    /// # Panics
    ///
    /// If there are 2^32 of them, or more.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::RankTree;
    /// let trades = RankTree::from_weighted([(101, 500), (99, 100), (103, 200)])?; // prices and shares
    /// assert_eq!(trades.kth_by_weight(.., 400), Some(&101)); // the price of the middle share
    /// assert_eq!(trades.weight(1.., ..103), 100);
    /// # Ok::<(), rangefold::Error>(())
    /// ```
    pub fn from_weighted(pairs: impl IntoIterator<Item = (T, u64)>) -> Result<Self, Error> {
        let mut weights = Vec::new();
        let values = numbered(pairs.into_iter().map(|(value, weight)| {
            weights.push(weight);
            value
        }));
        match weights.iter().try_fold(0u64, |sum, &weight| sum.checked_add(weight)) {
            Some(_) => Ok(Self::new(values, weights)),
            None => Err(Error(Cause::TotalWeight)),
        }
    }

    fn new(mut numbered: Vec<(T, u32)>, weights: Vec<u64>) -> Self {
        numbered.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let (mut ranks, mut rank) = (vec![0; numbered.len()], 0);
        numbered.dedup_by(|(value, index), (before, _)| {
            rank += u32::from(value != before);
            ranks[*index as usize] = rank;
            value == before
        });
        let values: Box<[T]> = numbered.into_iter().map(|(value, _)| value).collect();
        Self { ranks: Matrix::new(ranks, values.len(), weights), values }
    }

    /// Returns how many elements of `range` lie among `values`. Reversed `values` hold nothing.
    #[track_caller]
    pub fn count(&self, range: impl RangeBounds<usize>, values: impl RangeBounds<T>) -> usize {
        self.ranks.among(self.span(range), self.ranks_of(values), Amount::Count) as usize
    }

    /// Returns the total weight of the elements of `range` that lie among `values`.
    #[track_caller]
    pub fn weight(&self, range: impl RangeBounds<usize>, values: impl RangeBounds<T>) -> u64 {
        self.ranks.among(self.span(range), self.ranks_of(values), Amount::Weight)
    }

    fn ranks_of(&self, values: impl RangeBounds<T>) -> Range<usize> {
        let below = |bound: &T| partition_point(&self.values, |value| value < bound);
        let up_to = |bound: &T| partition_point(&self.values, |value| value <= bound);
        let start = match values.start_bound() {
            Bound::Included(first) => below(first),
            Bound::Excluded(before) => up_to(before),
            Bound::Unbounded => 0,
        };
        let end = match values.end_bound() {
            Bound::Included(last) => up_to(last),
            Bound::Excluded(end) => below(end),
            Bound::Unbounded => self.values.len(),
        };
        start..end
    }
}

impl<T> RankTree<T> {
    /// Returns the number of elements.
    pub fn len(&self) -> usize {
        self.ranks.len()
    }

    /// Tells whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the value that a sort of `range` would put at `k`, from 0; or `None` if it is too short.
    #[track_caller]
    pub fn kth(&self, range: impl RangeBounds<usize>, k: usize) -> Option<&T> {
        Some(&self.values[self.ranks.kth(self.span(range), k as u64, Amount::Count)?])
    }

    /// Returns what [`kth`](Self::kth) would, were each element repeated as often as its weight.
    #[track_caller]
    pub fn kth_by_weight(&self, range: impl RangeBounds<usize>, k: u64) -> Option<&T> {
        Some(&self.values[self.ranks.kth(self.span(range), k, Amount::Weight)?])
    }

    #[track_caller]
    fn span(&self, range: impl RangeBounds<usize>) -> Range<usize> {
        let [start, end] =
            [range.start_bound(), range.end_bound()].map(|end| end.map(|&end| end as u64));
        let span = or_panic(span_within(start, end, self.len() as u64));
        span.start as usize..span.end as usize
    }
}

/// As that of a slice, in half as many steps. Each looks in three places, and waits for memory once.
fn partition_point<T>(mut values: &[T], is_before: impl Fn(&T) -> bool) -> usize {
    let mut passed = 0;
    while let quarter @ 1.. = values.len() / 4 {
        let quarters = (1..4).filter(|count| is_before(&values[count * quarter - 1])).count();
        values = &values[quarters * quarter..][..values.len() - 3 * quarter];
        passed += quarters * quarter;
    }
    passed + values.partition_point(is_before)
}

fn numbered<T>(values: impl IntoIterator<Item = T>) -> Vec<(T, u32)> {
    let checked =
        |len: usize| u32::try_from(len).expect("a RankTree takes fewer than 2^32 elements");
    let values = values.into_iter();
    checked(values.size_hint().0);
    values.enumerate().map(|(index, value)| (value, checked(index + 1) - 1)).collect()
}

impl<T: Ord> FromIterator<T> for RankTree<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self::from_values(values)
    }
}

/// Lists its elements.
impl<T: fmt::Debug> fmt::Debug for RankTree<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        list_values(f, (0..self.len()).filter_map(|index| self.kth(index..=index, 0)))
    }
}
