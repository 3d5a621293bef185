//! When a tree is narrow, and what all the short ways share.

use crate::int::extremes::nodes::{Extremes, LEAF};
use crate::int::extremes::tally::{Tallied, FAN};
use crate::int::min_max_summary::MinMaxSummary;
use crate::tree::walk::Dense;

pub(in crate::int::extremes) type Tree<A> = Dense<Extremes<A, FAN, true>>;

/// Whether the short ways hold for `tree`, even if its values spread `further` apart.
#[inline(always)]
pub(in crate::int::extremes) fn is_narrow<A: Tallied>(tree: &Tree<A>, further: u64) -> bool {
    let MinMaxSummary { min, max } = tree.top().carry;
    // Together the two stay within what `BIAS` has room for, and all depths sum to less than 2^63.
    let elements = Tree::<A>::shift(tree.levels.len());
    let bits = if A::TALLIES { 62u32.saturating_sub(elements) } else { 60 };
    ((max.wrapping_sub(min) as u64 | further) >> bits == 0) & !tree.nodes.filled
}

/// Holds however wide the tree is, if nothing is stale.
#[inline(always)]
pub(in crate::int::extremes) fn get<A: Tallied>(tree: &Tree<A>, index: usize) -> i64 {
    let mut value = tree.top().carry.max.wrapping_add(tree.leaves[index / LEAF].0[index % LEAF]);
    let mut child = index / LEAF;
    for branches in &tree.levels {
        value = value.wrapping_add(branches[child / FAN].max.0[child % FAN]);
        child /= FAN;
    }
    value
}
