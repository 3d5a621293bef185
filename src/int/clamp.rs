use super::adjust::Adjust;
use crate::algebra::{Algebra, DenseKernel, Summarize};
use crate::tree::nodes::{General, Plain};
use crate::tuned::dense_kernel;
use std::fmt;
use std::hint::select_unpredictable;

/// Range addition and range clamps, with the minimum, the maximum and the exact sum.
///
/// This is "segment tree beats". A clamp goes on to the parts of a range wherever it makes different
/// values equal, so an update takes amortised O(log² n), so long as no snapshot brings an old state
/// back.
///
/// Only a tree of `Clamp` itself goes on to the parts. An algebra of your own that forwards its
/// updates to this one panics at the first such clamp: see [`update_summary`](Self::update_summary).
///
/// # Examples
///
/// ```
/// # use rangefold::{int::{Adjust, Clamp}, DenseTree};
/// let mut output = DenseTree::from_values(Clamp, [3, 9, 4, 12]);
/// output.update(.., Adjust::at_most(5));
/// assert_eq!(output.fold(..).sum(), 3 + 5 + 4 + 5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clamp;

/// What [`Clamp`] knows about a range. Its methods take O(1).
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
    sum: i128,
    top: Top,
    /// The top of the values' complements, which are in reverse order.
    bottom: Top,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Top {
    value: i64,
    count: u64,
    /// The greatest value under it, or `i64::MIN` if there is none.
    next: i64,
}

impl Top {
    #[inline(always)]
    fn only(value: i64, count: u64) -> Self {
        Self { value, count, next: i64::MIN }
    }

    #[inline(always)]
    fn merge(&self, other: &Self) -> Self {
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
    fn adjusted(&self, adjust: &Adjust) -> [i64; 4] {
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

impl Summarize for Clamp {
    type Value = i64;
    type Summary = ClampSummary;

    #[inline]
    fn empty(&self) -> ClampSummary {
        ClampSummary { sum: 0, top: Top::only(i64::MIN, 0), bottom: Top::only(i64::MIN, 0) }
    }

    #[inline]
    fn single(&self, value: &i64) -> ClampSummary {
        self.repeat(value, 1)
    }

    #[inline]
    fn combine(&self, left: &ClampSummary, right: &ClampSummary) -> ClampSummary {
        ClampSummary {
            sum: left.sum + right.sum,
            top: left.top.merge(&right.top),
            bottom: left.bottom.merge(&right.bottom),
        }
    }

    #[inline]
    fn repeat(&self, &value: &i64, len: u64) -> ClampSummary {
        if len == 0 {
            return self.empty();
        }
        let sum = i128::from(value) * i128::from(len);
        ClampSummary { sum, top: Top::only(value, len), bottom: Top::only(!value, len) }
    }
}

impl Algebra for Clamp {
    type Update = Adjust;

    const __RANGEFOLD_DENSE_KERNEL: Option<fn(&Self) -> DenseKernel<Self>> = Some(dense);
    const __RANGEFOLD_SINKS: bool = true;

    /// It must make all the values equal, or no two that were not.
    #[inline]
    fn __rangefold_decides(&self, adjust: &Adjust, summary: &ClampSummary) -> bool {
        let [min, next_min, next_max, max] = summary.adjusted(adjust);
        (min == max) | ((min < next_min) & (next_max < max))
    }

    #[inline]
    fn update_value(&self, adjust: &Adjust, value: &i64) -> i64 {
        adjust.apply(*value)
    }

    /// # Panics
    ///
    /// If `adjust` makes some different values equal, but not all: the summary does not say how
    /// many. A tree of `Clamp` never asks that.
    #[inline]
    fn update_summary(&self, adjust: &Adjust, summary: &ClampSummary, len: u64) -> ClampSummary {
        let [min, next_min, next_max, max] = summary.adjusted(adjust);
        if min == max {
            return self.repeat(&min, len);
        }
        assert!(
            (min < next_min) & (next_max < max),
            "this clamp reaches past the greatest or least value to the next, so the summary alone \
             cannot tell the new sum; update the parts of the range, as a tree of `Clamp` does"
        );
        let ClampSummary { sum, top, bottom } = *summary;
        // A change can pass `i128`, though the sums before and after it cannot.
        let change = |old: i64, new: i64, count: u64| {
            (i128::from(new) - i128::from(old)).wrapping_mul(count.into())
        };
        ClampSummary {
            sum: sum
                .wrapping_add(change(top.value, max, top.count))
                .wrapping_add(change(!bottom.value, min, bottom.count))
                .wrapping_add(change(top.next, next_max, len - top.count - bottom.count)),
            top: Top { value: max, next: next_max, ..top },
            bottom: Top { value: !min, next: !next_min, ..bottom },
        }
    }

    #[inline]
    fn compose(&self, earlier: &Adjust, later: &Adjust) -> Adjust {
        earlier.then(later)
    }

    #[inline]
    fn fits(&self, adjust: &Adjust, summary: &ClampSummary) -> bool {
        !adjust.overflows(!summary.bottom.value, summary.top.value)
    }
}

/// The core's own nodes, but narrower: each lane costs much, and vectors would not help.
fn dense(_: &Clamp) -> DenseKernel<Clamp> {
    dense_kernel(General::<_, 8, 4>(Clamp), Plain)
}
