//! When a tree is narrow, and what all the short ways share.

use crate::int::extremes::nodes::{Branch, Extremes, LEAF};
use crate::int::extremes::tally::{Tallied, Tallies, FAN};
use crate::int::min_max_summary::MinMaxSummary;
use crate::simd::{Isa, Row};
use crate::tree::walk::Dense;
use std::hint::select_unpredictable;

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

/// A tree, and what it takes to read past its stale nodes.
#[derive(Clone)]
pub(in crate::int::extremes) struct Narrow<A: Tallied, I: Isa> {
    pub(super) tree: Tree<A, I>,
    /// Until a fill has covered a lane, nothing is stale, and no path need be looked at.
    pub(super) filled: bool,
    /// What a stale node counts as.
    zero_leaf: Row<LEAF>,
    zero_branch: Branch<A, FAN>,
}

impl<A: Tallied, I: Isa> Narrow<A, I> {
    pub(in crate::int::extremes) fn empty(isa: I) -> Self {
        let zeros = Row([0; FAN]);
        Self {
            tree: Tree::empty(Extremes::default(), isa),
            filled: false,
            zero_leaf: Row([0; LEAF]),
            zero_branch: Branch { min: zeros, max: zeros, tallies: Tallies::zeros() },
        }
    }

    /// How many of the nodes above element `index` are stale. They are the lowest.
    #[inline(always)]
    pub(super) fn stale_nodes(&self, index: usize) -> usize {
        if !self.filled {
            return 0;
        }
        let (mut stale, mut child) = (0, index / LEAF);
        for (level, branches) in self.tree.levels.iter().enumerate() {
            let (branch, lane) = (&branches[child / FAN], child % FAN);
            stale = select_unpredictable(branch.hides_stale(lane), level + 1, stale);
            child /= FAN;
        }
        stale
    }

    /// A leaf on a path that has so many `stale` nodes.
    #[inline(always)]
    pub(super) fn leaf(&self, index: usize, stale: usize) -> &Row<LEAF> {
        select_unpredictable(stale > 0, &self.zero_leaf, &self.tree.leaves[index])
    }

    #[inline(always)]
    pub(super) fn branch(&self, level: usize, index: usize, stale: usize) -> &Branch<A, FAN> {
        select_unpredictable(stale > level + 1, &self.zero_branch, &self.tree.levels[level][index])
    }

    /// Leaves no stale node above element `index`, so that a write may start from its leaf.
    #[inline(always)]
    pub(super) fn freshen(&mut self, index: usize) {
        let stale = self.stale_nodes(index);
        if stale > 0 {
            self.clear_path(index, stale);
        }
    }

    #[inline(never)]
    fn clear_path(&mut self, index: usize, stale: usize) {
        *self.tree.leaves[index / LEAF] = self.zero_leaf;
        for (level, branches) in self.tree.levels[..stale - 1].iter_mut().enumerate() {
            *branches[index >> shift(level + 1)] = self.zero_branch.clone();
        }
    }

    /// The maximum of the leaf that holds element `index`, less the root's.
    #[inline(always)]
    pub(super) fn leaf_offset(&self, index: usize, stale: usize) -> i64 {
        let (mut offset, mut child) = (0i64, index / LEAF);
        for level in 0..self.tree.levels.len() {
            offset = offset.wrapping_add(self.branch(level, child / FAN, stale).max.0[child % FAN]);
            child /= FAN;
        }
        offset
    }

    /// Holds however wide the tree is, if no node above the element is stale.
    #[inline(always)]
    pub(super) fn fresh_value(&self, index: usize) -> i64 {
        let in_leaf = self.tree.leaves[index / LEAF].0[index % LEAF];
        self.tree.top().carry.max.wrapping_add(self.leaf_offset(index, 0)).wrapping_add(in_leaf)
    }
}
