use super::extremes::{self, Depths, Squares, Tallied, Tally};
use super::min_max::MinMax;
use super::min_max_summary::MinMaxSummary;
use crate::algebra::{Algebra, DenseKernel, Summarize};

/// Range addition with the minimum, the maximum and the exact sum.
///
/// # Examples
///
/// ```
/// # use rangefold::{int::Sum, SparseTree};
/// let mut tree = SparseTree::new(Sum, 1 << 60, 0);
/// tree.update(.., 1 << 60);
/// assert_eq!(tree.fold(..).sum(), 1 << 120);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sum;

/// What [`Sum`] knows about a range. Its methods take O(1).
///
/// # Examples
///
/// ```
/// # use rangefold::{int::Sum, DenseTree};
/// let all = DenseTree::from_values(Sum, [4, -1]).fold(..);
/// assert_eq!((all.min(), all.max(), all.sum()), (Some(-1), Some(4), 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SumSummary {
    pub(super) extremes: MinMaxSummary,
    pub(super) sum: i128,
}

impl SumSummary {
    /// Returns the least element, or `None` if the range is empty.
    #[inline]
    pub fn min(&self) -> Option<i64> {
        self.extremes.min()
    }

    /// Returns the greatest element, or `None` if the range is empty.
    #[inline]
    pub fn max(&self) -> Option<i64> {
        self.extremes.max()
    }

    /// Returns the sum of the elements, which fits however long the range is.
    #[inline]
    pub fn sum(&self) -> i128 {
        self.sum
    }

    /// How far `amount`, which may have wrapped, really moves each element.
    #[inline]
    pub(super) fn true_shift(&self, amount: i64) -> i128 {
        i128::from(self.extremes.min.wrapping_add(amount)) - i128::from(self.extremes.min)
    }
}

impl Summarize for Sum {
    type Value = i64;
    type Summary = SumSummary;

    #[inline]
    fn empty(&self) -> SumSummary {
        self.repeat(&0, 0)
    }

    #[inline]
    fn single(&self, value: &i64) -> SumSummary {
        self.repeat(value, 1)
    }

    #[inline]
    fn combine(&self, left: &SumSummary, right: &SumSummary) -> SumSummary {
        SumSummary {
            extremes: MinMax.combine(&left.extremes, &right.extremes),
            sum: left.sum + right.sum,
        }
    }

    #[inline]
    fn repeat(&self, value: &i64, len: u64) -> SumSummary {
        SumSummary {
            extremes: MinMax.repeat(value, len),
            sum: i128::from(*value) * i128::from(len),
        }
    }
}

impl Algebra for Sum {
    const __RANGEFOLD_DENSE_KERNEL: Option<fn(&Self) -> DenseKernel<Self>> = Some(dense);

    updates_by_adding!();

    #[inline]
    fn update_summary(&self, amount: &i64, summary: &SumSummary, len: u64) -> SumSummary {
        // The change can pass `i128`, though the sums before and after it cannot.
        let change = summary.true_shift(*amount).wrapping_mul(len.into());
        SumSummary {
            extremes: MinMax.update_summary(amount, &summary.extremes, len),
            sum: summary.sum.wrapping_add(change),
        }
    }
}

impl Tallied for Sum {
    type Depths = [Depths; 1];
    type Squares = [Squares; 0];

    #[inline(always)]
    fn extremes(summary: &SumSummary) -> MinMaxSummary {
        summary.extremes
    }

    #[inline(always)]
    fn tally(summary: &SumSummary, len: u64) -> Tally {
        let depths = (i128::from(summary.extremes.max) * i128::from(len)).abs_diff(summary.sum);
        Tally { depths, ..Tally::default() }
    }

    #[inline(always)]
    fn summary(extremes: MinMaxSummary, len: u64, tally: Tally, reference: i64) -> SumSummary {
        let sum = (i128::from(reference) * i128::from(len)).wrapping_sub_unsigned(tally.depths);
        SumSummary { extremes, sum }
    }
}

fn dense(_: &Sum) -> DenseKernel<Sum> {
    extremes::dense::<Sum>()
}
