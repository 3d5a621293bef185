use super::adjust::Adjust;
use super::guard::kernel;
use super::summary::{ClampSummary, Top};
use crate::algebra::{Algebra, DenseKernel, Summarize};
use crate::simd::{with_isa, Cpu};

/// Range addition and range clamps, with the minimum, the maximum and the exact sum.
///
/// This is "segment tree beats". A clamp goes on to the parts of a range wherever it makes different
/// values equal, so an update takes amortised O(log² n), so long as no snapshot brings an old state
/// back.
///
/// With AVX2, a dense tree is quicker and half the size while its largest value times its length is
/// under about 2^61. A write that passes that limit rebuilds it once, in O(n).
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

fn dense(_: &Clamp) -> DenseKernel<Clamp> {
    with_isa!(Cpu::detect(), |isa| kernel(Clamp, isa))
}
