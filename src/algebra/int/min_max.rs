use crate::algebra::tuning::{Same, Tuning};
use crate::algebra::{Algebra, Summarize};
use std::fmt;

/// Range addition with the minimum and maximum. It runs on tuned nodes, and is the fastest here.
///
/// # Examples
///
/// ```
/// # use rangefold::{int::MinMax, DenseTree};
/// let mut tree = DenseTree::from_values(MinMax, [4, -1, 7]);
/// tree.update(1.., 10);
/// assert_eq!((tree.fold(..).min(), tree.fold(..).max()), (Some(4), Some(17)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MinMax;

/// What [`MinMax`] knows about a range. Its methods take O(1).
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

impl Summarize for MinMax {
    type Value = i64;
    type Summary = MinMaxSummary;

    #[inline]
    fn empty(&self) -> MinMaxSummary {
        MinMaxSummary { min: i64::MAX, max: i64::MIN }
    }

    #[inline]
    fn single(&self, &value: &i64) -> MinMaxSummary {
        MinMaxSummary { min: value, max: value }
    }

    #[inline]
    fn combine(&self, left: &MinMaxSummary, right: &MinMaxSummary) -> MinMaxSummary {
        MinMaxSummary { min: left.min.min(right.min), max: left.max.max(right.max) }
    }

    #[inline]
    fn repeat(&self, value: &i64, len: u64) -> MinMaxSummary {
        if len == 0 {
            self.empty()
        } else {
            self.single(value)
        }
    }
}

impl Algebra for MinMax {
    const TUNING: Tuning<Self> = Tuning::MinMax(Same::TYPE);

    updates_by_adding!();

    #[inline]
    fn update_summary(&self, &amount: &i64, summary: &MinMaxSummary, _len: u64) -> MinMaxSummary {
        MinMaxSummary {
            min: summary.min.wrapping_add(amount),
            max: summary.max.wrapping_add(amount),
        }
    }
}
