use std::fmt;

/// What [`MinMax`](super::MinMax) knows about a range. Its methods take O(1).
///
/// # Examples
///
/// ```
/// # use rangefold::{int::MinMax, DenseTree};
/// let all = DenseTree::from_values(MinMax, [4, -1]).fold(..);
/// assert_eq!((all.min(), all.max()), (Some(-1), Some(4)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MinMaxSummary {
    // An empty range has `min > max`.
    pub(crate) min: i64,
    pub(crate) max: i64,
}

impl MinMaxSummary {
    #[inline(always)]
    pub(super) fn moved(self, amount: i64) -> Self {
        Self { min: self.min.wrapping_add(amount), max: self.max.wrapping_add(amount) }
    }

    /// Returns the least element, or `None` if the range is empty.
    #[inline]
    pub fn min(&self) -> Option<i64> {
        (self.min <= self.max).then_some(self.min)
    }

    /// Returns the greatest element, or `None` if the range is empty.
    #[inline]
    pub fn max(&self) -> Option<i64> {
        (self.min <= self.max).then_some(self.max)
    }
}

impl fmt::Debug for MinMaxSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MinMaxSummary").field("min", &self.min()).field("max", &self.max()).finish()
    }
}
