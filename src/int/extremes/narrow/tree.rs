//! When a tree is narrow, and what all the short ways share.

use crate::int::extremes::nodes::{Extremes, LEAF};
use crate::int::extremes::tally::{Tallied, FAN};
use crate::int::min_max_summary::MinMaxSummary;
use crate::simd::Isa;
use crate::tree::walk::Dense;

pub(super) type Tree<A, I> = Dense<Extremes<A, FAN, true>, I>;

/// The base-2 logarithm of the elements under one lane of a branch on `level`.
#[inline(always)]
pub(super) const fn shift(level: usize) -> u32 {
    LEAF.ilog2() + level as u32 * FAN.ilog2()
}

/// Whether the values of `tree` are close enough, even if they spread `further` apart.
#[inline(always)]
pub(super) fn is_narrow<A: Tallied>(tree: &Tree<A, impl Isa>, further: u64) -> bool {
    let MinMaxSummary { min, max } = tree.top().carry;
    // Together the two stay within what `BIAS` has room for, and all depths sum to less than 2^63.
    let elements = shift(tree.levels.len());
    let bits = if A::TALLIES { 62u32.saturating_sub(elements) } else { 60 };
    (max.wrapping_sub(min) as u64 | further) >> bits == 0
}

/// Holds however wide the tree is, if nothing is stale.
#[inline(always)]
pub(super) fn get<A: Tallied>(tree: &Tree<A, impl Isa>, index: usize) -> i64 {
    let mut value = tree.top().carry.max.wrapping_add(tree.leaves[index / LEAF].0[index % LEAF]);
    let mut child = index / LEAF;
    for branches in &tree.levels {
        value = value.wrapping_add(branches[child / FAN].max.0[child % FAN]);
        child /= FAN;
    }
    value
}
