use super::extremes::{AddsToExtremes, Extremes};
use super::min_max_summary::MinMaxSummary;
use crate::algebra::{Algebra, DenseKernel, SparseKernel, Summarize};
use crate::simd::{with_isa, Cpu};
use crate::tuned::{dense_kernel, sparse_kernel};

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
    #[cfg(not(rangefold_plain))]
    const DENSE_KERNEL: Option<fn(&Self) -> DenseKernel<Self>> = Some(dense);
    #[cfg(not(rangefold_plain))]
    const SPARSE_KERNEL: Option<fn(&Self) -> SparseKernel<Self>> = Some(sparse);

    updates_by_adding!();

    #[inline]
    fn update_summary(&self, &amount: &i64, summary: &MinMaxSummary, _len: u64) -> MinMaxSummary {
        MinMaxSummary {
            min: summary.min.wrapping_add(amount),
            max: summary.max.wrapping_add(amount),
        }
    }
}

impl AddsToExtremes for MinMax {}

fn dense(_: &MinMax) -> DenseKernel<MinMax> {
    with_isa!(Cpu::detect(), |isa| dense_kernel(Extremes::<MinMax, 8, true>::default(), isa))
}

fn sparse(_: &MinMax) -> SparseKernel<MinMax> {
    with_isa!(Cpu::detect(), |isa| sparse_kernel(Extremes::<MinMax, 16, false>::default(), isa))
}
