use super::adjust::Adjust;
use std::fmt;
use std::hint::select_unpredictable;

/// What [`Clamp`](super::Clamp) knows about a range. Its methods take O(1).
///
/// # Examples
///
/// ```
/// # use rangefold::{int::Clamp, DenseTree};
/// let all = DenseTree::from_values(Clamp, [4, -1]).fold(..);
/// assert_eq!((all.min(), all.max(), all.sum()), (Some(-1), Some(4), 3));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClampSummary {
    pub(super) sum: i128,
    pub(super) top: Top,
    /// The top of the values' complements, which are in reverse order.
    pub(super) bottom: Top,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Top {
    pub(super) value: i64,
    pub(super) count: u64,
    /// The greatest value under it, or `i64::MIN` if there is none.
    pub(super) next: i64,
}

impl Top {
    #[inline(always)]
    pub(super) fn only(value: i64, count: u64) -> Self {
        Self { value, count, next: i64::MIN }
    }

    #[inline(always)]
    pub(super) fn merge(&self, other: &Self) -> Self {
        let value = self.value.max(other.value);
        let part = |side: &Self| {
            select_unpredictable(side.value == value, (side.count, side.next), (0, side.value))
        };
        let (ours, theirs) = (part(self), part(other));
        Self { value, count: ours.0 + theirs.0, next: ours.1.max(theirs.1) }
    }
}

impl ClampSummary {
    /// Returns the least element, or `None` if the range is empty.
    #[inline]
    pub fn min(&self) -> Option<i64> {
        (self.bottom.count > 0).then_some(!self.bottom.value)
    }

    /// Returns the greatest element, or `None` if the range is empty.
    #[inline]
    pub fn max(&self) -> Option<i64> {
        (self.top.count > 0).then_some(self.top.value)
    }

    /// Returns the sum of the elements, which fits however long the range is.
    #[inline]
    pub fn sum(&self) -> i128 {
        self.sum
    }

    /// What `adjust` makes of the least, the next least, the next greatest and the greatest value.
    #[inline(always)]
    pub(super) fn adjusted(&self, adjust: &Adjust) -> [i64; 4] {
        [
            adjust.apply(!self.bottom.value),
            adjust.apply(!self.bottom.next),
            adjust.apply(self.top.next),
            adjust.apply(self.top.value),
        ]
    }
}

impl fmt::Debug for ClampSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("ClampSummary");
        shown.field("min", &self.min()).field("max", &self.max()).field("sum", &self.sum).finish()
    }
}
