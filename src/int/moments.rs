use super::extremes::{self, Depths, Squares, Tallied, Tally};
use super::min_max::MinMax;
use super::min_max_summary::MinMaxSummary;
use super::sum::{Sum, SumSummary};
use super::u256::U256;
use crate::algebra::{Algebra, DenseKernel, Summarize};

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
    /// Summarises values that each last a length of at least 1.
    #[inline]
    pub(crate) fn of_runs(runs: impl Iterator<Item = (i64, u64)> + Clone) -> Self {
        let (mut extremes, mut count, mut sum, mut squares) = (MinMax.empty(), 0, 0, 0u128);
        for (value, len) in runs.clone() {
            extremes = MinMax.combine(&extremes, &MinMax.single(&value));
            count += len;
            sum += i128::from(value) * i128::from(len);
            squares = squares
                .wrapping_add(u128::from(value.wrapping_mul(value) as u64) * u128::from(len));
        }
        // Only the squares of small values were summed in full.
        if extremes.min < i32::MIN.into() || extremes.max > i32::MAX.into() {
            let runs = runs.map(|(value, len)| Moments.repeat(&value, len));
            return runs.fold(Moments.empty(), |before, run| Moments.combine(&before, &run));
        }
        Self { linear: SumSummary { extremes, sum }, count, squares: U256::unsigned(squares) }
    }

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
    const __RANGEFOLD_DENSE_KERNEL: Option<fn(&Self) -> DenseKernel<Self>> = Some(dense);

    updates_by_adding!();

    #[inline]
    fn update_summary(&self, amount: &i64, summary: &MomentsSummary, len: u64) -> MomentsSummary {
        let linear = Sum.update_summary(amount, &summary.linear, len);
        let shift = summary.linear.true_shift(*amount);
        let squares =
            summary.squares + square_change(summary.sum().into(), linear.sum().into(), shift);
        MomentsSummary { linear, count: summary.count, squares }
    }
}

/// What the squares gain when each number moves by `shift`: (x + d)² - x² = d (x + (x + d)).
#[inline(always)]
fn square_change(old_sum: U256, new_sum: U256, shift: i128) -> U256 {
    let change = (old_sum + new_sum).times(shift.unsigned_abs() as u64);
    if shift < 0 {
        U256::default() - change
    } else {
        change
    }
}

/// An element less the reference is the negative of its depth, and has the same square.
impl Tallied for Moments {
    type Depths = [Depths; 1];
    type Squares = [Squares; 1];

    #[inline(always)]
    fn extremes(summary: &MomentsSummary) -> MinMaxSummary {
        Sum::extremes(&summary.linear)
    }

    #[inline]
    fn tally(summary: &MomentsSummary, len: u64) -> Tally {
        let (depths, max) = (Sum::tally(&summary.linear, len).depths, Self::extremes(summary).max);
        let lowered = U256::default() - U256::unsigned(depths);
        let change = square_change(lowered, summary.sum().into(), max.into());
        Tally { depths, squares: summary.squares - change }
    }

    #[inline]
    fn summary(extremes: MinMaxSummary, len: u64, tally: Tally, reference: i64) -> MomentsSummary {
        let linear = Sum::summary(extremes, len, tally, reference);
        let lowered = U256::default() - U256::unsigned(tally.depths);
        let change = square_change(lowered, linear.sum().into(), reference.into());
        MomentsSummary { linear, count: len, squares: tally.squares + change }
    }
}

fn dense(_: &Moments) -> DenseKernel<Moments> {
    extremes::dense::<Moments>()
}
