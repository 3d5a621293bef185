//! A summary in the small numbers of a narrow tree.

use crate::int::extremes::nodes::Branch;
use crate::int::extremes::tally::{Tallied, Tally, FAN};
use crate::int::min_max_summary::MinMaxSummary;
use crate::int::u256::U256;

/// The summary of some elements. Their extremes and depths are counted from the root's maximum.
#[derive(Clone, Copy)]
pub(super) struct Small {
    pub(super) min: i64,
    pub(super) max: i64,
    pub(super) len: usize,
    pub(super) depths: u64,
    pub(super) squares: u128,
}

impl Small {
    pub(super) const EMPTY: Self =
        Self { min: 0, max: i64::MIN / 2, len: 0, depths: 0, squares: 0 };

    #[inline(always)]
    pub(super) fn single(value: i64) -> Self {
        let depths = -value as u64;
        Self {
            min: value,
            max: value,
            len: 1,
            depths,
            squares: u128::from(depths) * u128::from(depths),
        }
    }

    /// The 2^`shift` elements under `lane` of a branch whose maximum is at `offset`.
    #[inline(always)]
    pub(super) fn lane<A: Tallied>(
        branch: &Branch<A, FAN>,
        shift: u32,
        lane: usize,
        offset: i64,
    ) -> Self {
        let (min, max) = (offset + branch.min.0[lane], offset + branch.max.0[lane]);
        let mut small = Self { min, max, len: 1 << shift, ..Self::EMPTY };
        if let [depths] = branch.tallies.depths.as_ref() {
            let (own, rise) = (depths.low.0[lane] as u64, -max as u64);
            small.depths = own + (rise << shift);
            if let [squares] = branch.tallies.squares.as_ref() {
                // (d + r)² - d² = r (d + (d + r)), summed over the lane.
                small.squares =
                    squares.low[lane] + u128::from(rise) * u128::from(own + small.depths);
            }
        }
        small
    }

    #[inline(always)]
    pub(super) fn join<A: Tallied>(self, other: Self) -> Self {
        let (min, max) = (self.min.min(other.min), self.max.max(other.max));
        if !A::TALLIES {
            return Self { min, max, ..self };
        }
        let (len, depths) = (self.len + other.len, self.depths + other.depths);
        Self { min, max, len, depths, squares: self.squares + other.squares }
    }

    /// `root` is the root's maximum.
    #[inline(always)]
    pub(super) fn summary<A: Tallied>(self, root: i64) -> A::Summary {
        let Self { min, max, len, depths, squares } = self;
        let tally = Tally { depths: depths.into(), squares: U256::unsigned(squares) };
        A::summary(MinMaxSummary { min, max }.moved(root), len as u64, tally, root)
    }
}
