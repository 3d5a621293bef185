//! What an addition does to a node's squared depths, counted from its old maximum.

use crate::int::extremes::nodes::{Branch, LEAF};
use crate::int::extremes::tally::{Tallied, FAN};
use crate::simd::{I64s, Isa, Row};

/// What the squares of `count` depths that sum to `depths` gain when each falls by `amount`.
#[inline(always)]
fn square_gain(amount: i64, count: usize, depths: i64) -> i128 {
    i128::from(amount) * (i128::from(amount * count as i64 - depths) - i128::from(depths))
}

/// The gain from adding `amount` to the `count` lanes that are all ones in `lanes`.
///
/// It is entered afresh: inlined, its wide product keeps portable lanes from being vectorised.
#[inline(always)]
pub(super) fn in_leaf(
    isa: impl Isa,
    leaf: &Row<LEAF>,
    (lanes, count): (&[i64; LEAF], usize),
    amount: i64,
) -> i128 {
    isa.enable(
        #[inline(always)]
        move || {
            let (zero, lanes) = (isa.splat_i64(0), Row(*lanes));
            let low = zero.select(lanes.load(isa, 0), leaf.load(isa, 0));
            let high = zero.select(lanes.load(isa, 1), leaf.load(isa, 1));
            square_gain(amount, count, -(low + high).sum())
        },
    )
}

/// Stores the squares of the child in `lane`, given what its maximum, sum and squares gained. Returns
/// the gain from that child, and from adding `amount` to the later lanes, whose depths sum to `later`.
#[inline(always)]
pub(super) fn in_branch<A: Tallied>(
    branch: &mut Branch<A, FAN>,
    (lane, shift): (usize, u32),
    (rise, gain, squares): (i64, i64, i128),
    (amount, later): (i64, i64),
) -> i128 {
    // From the child's old maximum, and then from its new one.
    let before = branch.tallies.depths.as_ref()[0].low.0[lane] - gain;
    let after = before + (rise << shift);
    let stored = &mut branch.tallies.squares.as_mut()[0].low[lane];
    *stored = stored
        .wrapping_add_signed(squares + i128::from(rise) * (i128::from(before) + i128::from(after)));
    squares
        + 2 * i128::from(branch.max.0[lane]) * i128::from(gain)
        + square_gain(amount, (FAN - 1 - lane) << shift, later)
}
