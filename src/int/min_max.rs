use super::extremes::{self, Depths, Squares, Tallied, Tally};
use super::min_max_summary::MinMaxSummary;
use crate::algebra::{Algebra, DenseKernel, SparseKernel, Summarize};

/// Range addition with the minimum and maximum. It is the fastest here.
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
    const __RANGEFOLD_DENSE_KERNEL: Option<fn(&Self) -> DenseKernel<Self>> = Some(dense);
    const __RANGEFOLD_SPARSE_KERNEL: Option<fn(&Self) -> SparseKernel<Self>> = Some(sparse);

    updates_by_adding!();

    #[inline]
    fn update_summary(&self, &amount: &i64, summary: &MinMaxSummary, _len: u64) -> MinMaxSummary {
        summary.moved(amount)
    }
}

impl Tallied for MinMax {
    type Depths = [Depths; 0];
    type Squares = [Squares; 0];

    #[inline(always)]
    fn extremes(summary: &MinMaxSummary) -> MinMaxSummary {
        *summary
    }

    #[inline(always)]
    fn tally(_summary: &MinMaxSummary, _len: u64) -> Tally {
        Tally::default()
    }

    #[inline(always)]
    fn summary(
        extremes: MinMaxSummary,
        _len: u64,
        _tally: Tally,
        _reference: i64,
    ) -> MinMaxSummary {
        extremes
    }
}

fn dense(_: &MinMax) -> DenseKernel<MinMax> {
    extremes::dense::<MinMax>()
}

fn sparse(_: &MinMax) -> SparseKernel<MinMax> {
    extremes::sparse::<MinMax>()
}
