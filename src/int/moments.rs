use super::sum::{Sum, SumSummary};
use super::u256::U256;
use crate::algebra::{Algebra, Summarize};

/// Range addition with the minimum, maximum, sum, mean and variance.
///
/// Sums and squares are kept as exact integers, so a large mean costs the variance no precision.
///
/// # Examples
///
/// ```
/// # use rangefold::{int::Moments, DenseTree};
/// let mut tree = DenseTree::from_values(Moments, [0, 1]);
/// tree.update(.., 1_000_000_000_000_000_000);
/// assert_eq!(tree.fold(..).variance(), Some(0.25));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Moments;

/// What [`Moments`] knows about a range. Its methods take O(1).
///
/// # Examples
///
/// ```
/// # use rangefold::{int::Moments, DenseTree};
/// let all = DenseTree::from_values(Moments, [4, -1]).fold(..);
/// assert_eq!((all.min(), all.max(), all.sum()), (Some(-1), Some(4), 3));
/// assert_eq!((all.count(), all.mean(), all.variance()), (2, Some(1.5), Some(6.25)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MomentsSummary {
    linear: SumSummary,
    count: u64,
    squares: U256,
}

impl MomentsSummary {
    /// Returns the least element, or `None` if the range is empty.
    #[inline]
    pub fn min(&self) -> Option<i64> {
        self.linear.min()
    }

    /// Returns the greatest element, or `None` if the range is empty.
    #[inline]
    pub fn max(&self) -> Option<i64> {
        self.linear.max()
    }

    /// Returns the sum of the elements, which fits however long the range is.
    #[inline]
    pub fn sum(&self) -> i128 {
        self.linear.sum()
    }

    /// Returns the number of elements.
    #[inline]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Returns the float nearest to the mean, or `None` if the range is empty.
    pub fn mean(&self) -> Option<f64> {
        let sign = self.sum().signum() as f64;
        (self.count > 0).then(|| sign * U256::from(self.sum().abs()).ratio(&[self.count]))
    }

    /// Returns the float nearest to the population variance, or `None` if the range is empty.
    pub fn variance(&self) -> Option<f64> {
        let spread = self.squares.times(self.count) - U256::square(self.sum().unsigned_abs());
        (self.count > 0).then(|| spread.ratio(&[self.count, self.count]))
    }
}

impl Summarize for Moments {
    type Value = i64;
    type Summary = MomentsSummary;

    #[inline]
    fn empty(&self) -> MomentsSummary {
        self.repeat(&0, 0)
    }

    #[inline]
    fn single(&self, value: &i64) -> MomentsSummary {
        self.repeat(value, 1)
    }

    #[inline]
    fn combine(&self, left: &MomentsSummary, right: &MomentsSummary) -> MomentsSummary {
        MomentsSummary {
            linear: Sum.combine(&left.linear, &right.linear),
            count: left.count + right.count,
            squares: left.squares + right.squares,
        }
    }

    #[inline]
    fn repeat(&self, value: &i64, len: u64) -> MomentsSummary {
        MomentsSummary {
            linear: Sum.repeat(value, len),
            count: len,
            squares: U256::from(i128::from(*value) * i128::from(*value)).times(len),
        }
    }
}

impl Algebra for Moments {
    updates_by_adding!();

    #[inline]
    fn update_summary(&self, amount: &i64, summary: &MomentsSummary, len: u64) -> MomentsSummary {
        let linear = Sum.update_summary(amount, &summary.linear, len);
        // (x + d)² - x² = d (x + (x + d)), summed over the range.
        let shift = summary.linear.true_shift(*amount);
        let sums = U256::from(summary.sum()) + U256::from(linear.sum());
        let change = sums.times(shift.unsigned_abs() as u64);
        let squares = if shift < 0 { summary.squares - change } else { summary.squares + change };
        MomentsSummary { linear, count: summary.count, squares }
    }
}
