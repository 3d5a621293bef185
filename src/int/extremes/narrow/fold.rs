//! Folds a range, with all values counted from the root's maximum.

use super::small::Small;
use super::tree::{self, Narrow};
use crate::int::extremes::nodes::{Branch, LEAF};
use crate::int::extremes::tally::{Perhaps, Tallied, FAN};
use crate::simd::{lanes_outside, I64s, Isa, Row, BIAS};
use std::ops::Range;

/// A fold under way. Nodes come with the `offset` of their maximum.
pub(super) struct Fold<I: Isa> {
    isa: I,
    /// Biased.
    min: I::I64s,
    max: I::I64s,
    depths: I::I64s,
    /// Squares are summed a lane at a time, so where they are kept all else goes along with them.
    visited: Small,
}

impl<I: Isa> Fold<I> {
    #[inline(always)]
    pub(super) fn new(isa: I) -> Self {
        let (min, max) = (isa.splat_i64(BIAS + BIAS / 2), isa.splat_i64(BIAS / 2));
        Self { isa, min, max, depths: isa.splat_i64(0), visited: Small::EMPTY }
    }

    #[inline(always)]
    pub(super) fn leaf<A: Tallied>(&mut self, leaf: &Row<LEAF>, lanes: Range<usize>, offset: i64) {
        if A::Squares::KEPT {
            return self.visit::<A>(lanes, |lane| Small::single(offset + leaf.0[lane % LEAF]));
        }
        let (isa, bias) = (self.isa, self.isa.splat_i64(BIAS));
        let hidden = Row::<LEAF>(lanes_outside(&lanes));
        for part in 0..2 {
            let values = leaf.load(isa, part) + isa.splat_i64(BIAS + offset);
            let hidden = hidden.load(isa, part);
            self.min = self.min.biased_min(values | hidden);
            self.max = self.max.biased_max(values | hidden);
            if A::TALLIES {
                self.depths = self.depths + (bias - values).without(hidden);
            }
        }
    }

    /// Each lane has 2^`shift` elements.
    #[inline(always)]
    pub(super) fn branch<A: Tallied>(
        &mut self,
        (branch, shift): (&Branch<A, FAN>, u32),
        lanes: Range<usize>,
        offset: i64,
    ) {
        if A::Squares::KEPT {
            return self.visit::<A>(lanes, |lane| Small::lane(branch, shift, lane % FAN, offset));
        }
        let isa = self.isa;
        let (base, hidden) = (isa.splat_i64(BIAS + offset), isa.load_i64(&lanes_outside(&lanes)));
        let maxes = branch.max.load(isa, 0) + base;
        self.min = self.min.biased_min((branch.min.load(isa, 0) + base) | hidden);
        self.max = self.max.biased_max(maxes | hidden);
        if let [depths] = branch.tallies.depths.as_ref() {
            // The bias is shifted out.
            self.depths =
                self.depths + (depths.low.load(isa, 0) - maxes.shifted(shift)).without(hidden);
        }
    }

    #[inline(always)]
    fn visit<A: Tallied>(&mut self, lanes: Range<usize>, small: impl Fn(usize) -> Small) {
        self.visited = lanes.map(small).fold(self.visited, Small::join::<A>);
    }

    /// What it has taken in, which is `len` elements.
    #[inline(always)]
    pub(super) fn small<A: Tallied>(&self, len: usize) -> Small {
        if A::Squares::KEPT {
            return Small { len, ..self.visited };
        }
        let (min, max) =
            (self.min.spread_min().first() - BIAS, self.max.spread_max().first() - BIAS);
        Small { min, max, len, depths: self.depths.sum() as u64, squares: 0 }
    }
}

/// A fold of extremes can stop once neither path has anything beyond them left. Asking once, where
/// the paths have little of the range left, spares the cold levels. Levels are given by their shifts.
#[inline(always)]
fn where_to_ask(fork: u32) -> Option<u32> {
    const BELOW_THE_FORK: u32 = 2 * FAN.ilog2();
    const LOWEST: u32 = tree::shift(0);
    const HIGHEST: u32 = tree::shift(3);
    (fork >= LOWEST + BELOW_THE_FORK).then(|| HIGHEST.min(fork - BELOW_THE_FORK))
}

pub(super) fn fold<A: Tallied>(
    narrow: &Narrow<A, impl Isa>,
    [first, last]: [usize; 2],
) -> A::Summary {
    let isa = narrow.tree.worker;
    isa.enable(
        #[inline(always)]
        move || {
            let (mut fold, len, step) = (Fold::new(isa), last + 1 - first, FAN.trailing_zeros());
            let (a_stale, b_stale) = (narrow.stale_nodes(first), narrow.stale_nodes(last));
            let height = narrow.tree.levels.len();
            let (mut levels, mut shift) = ((0..height).rev(), tree::shift(height));
            let (root, mut a, mut offset) = (narrow.tree.top().carry.max, 0, 0);
            let (mut b, mut left, mut right) = loop {
                let Some(level) = levels.next() else {
                    fold.leaf::<A>(narrow.leaf(a, a_stale), first % LEAF..last % LEAF + 1, offset);
                    return fold.small::<A>(len).summary::<A>(root);
                };
                let branch = narrow.branch(level, a, a_stale);
                shift -= step;
                a = first >> shift;
                let b = last >> shift;
                if a != b {
                    fold.branch((branch, shift), a % FAN + 1..b % FAN, offset);
                    break (b, offset + branch.max.0[a % FAN], offset + branch.max.0[b % FAN]);
                }
                offset += branch.max.0[a % FAN];
            };
            let ask_at = if A::TALLIES { None } else { where_to_ask(shift) };
            for level in levels {
                let (a_branch, b_branch) =
                    (narrow.branch(level, a, a_stale), narrow.branch(level, b, b_stale));
                shift -= step;
                (a, b) = (first >> shift, last >> shift);
                let (a_lane, b_lane) = (a % FAN, b % FAN);
                fold.branch((a_branch, shift), a_lane + 1..FAN, left);
                fold.branch((b_branch, shift), 0..b_lane, right);
                let min = (left + a_branch.min.0[a_lane]).min(right + b_branch.min.0[b_lane]);
                (left, right) = (left + a_branch.max.0[a_lane], right + b_branch.max.0[b_lane]);
                if Some(shift) == ask_at {
                    let found = fold.small::<A>(len);
                    if (found.min <= min) & (left.max(right) <= found.max) {
                        return found.summary::<A>(root);
                    }
                }
            }
            fold.leaf::<A>(narrow.leaf(a, a_stale), first % LEAF..LEAF, left);
            fold.leaf::<A>(narrow.leaf(b, b_stale), 0..last % LEAF + 1, right);
            fold.small::<A>(len).summary::<A>(root)
        },
    )
}
