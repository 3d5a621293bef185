//! Nodes that add and keep only the maximum: half of `Extremes`, for solvers in which the difference
//! of any two values fits in `i64`.

use crate::simd::{mask, Best, Isa, Mask, Row, GREATEST};
use crate::tree::nodes::{padded, Arithmetic, End, Nodes, Spans, Subtree, Visit};
use crate::tuned::{sealable, CacheLine};
use std::borrow::Borrow;

/// Leaves and branches are alike: each lane holds its maximum less the node's.
pub(super) struct Peak;

impl Nodes for Peak {
    const LEAF: usize = 16;
    const FAN: usize = 16;
    const FRAMES: bool = true;

    type Value = i64;
    type Summary = i64;
    type Change = i64;
    type Carry = i64;
    type Leaf = Row<16>;
    type Branch = Row<16>;
    type Alignment = CacheLine;

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<i64>]) -> Row<16> {
        Row(padded(values, |value| *value.borrow()))
    }

    #[inline(always)]
    fn branch(&self, children: &[impl Borrow<Subtree<Self>>]) -> Row<16> {
        Row(padded(children, |child| child.borrow().summary))
    }

    #[inline(always)]
    fn settled(&self, peak: &i64) -> i64 {
        *peak
    }

    #[inline(always)]
    fn descend(&self, branch: &Row<16>, peak: &i64, lane: usize) -> i64 {
        peak.wrapping_add(branch.0[lane])
    }

    #[inline(always)]
    fn value(&self, leaf: &Row<16>, peak: &i64, lane: usize) -> i64 {
        self.descend(leaf, peak, lane)
    }

    #[inline(always)]
    fn own_frame(&self, _root: &i64, _amount: &i64) -> Option<i64> {
        Some(0)
    }

    #[inline(always)]
    fn reframe(&self, peak: i64, carry: &i64) -> i64 {
        peak + carry
    }

    fn summary(&self, branch: &Row<16>, peak: &i64, lane: usize, _len: u64) -> i64 {
        self.descend(branch, peak, lane)
    }
}

impl<I: Isa> Arithmetic<Peak> for I {
    type Partial = Best<GREATEST, I>;

    #[inline(always)]
    fn push_leaf(self, at: Visit<Peak, impl Spans>, leaf: &mut Row<16>, amount: &i64) {
        leaf.add(self, Mask::MAX, *at.carry);
        leaf.add(self, mask(&at.lanes), *amount);
    }

    #[inline(always)]
    fn push_branch(self, at: Visit<Peak, impl Spans>, branch: &mut Row<16>, amount: &i64) {
        self.push_leaf(at, branch, amount);
    }

    #[inline(always)]
    fn seal_leaf(self, nodes: &Peak, leaf: &mut Row<16>, spans: impl Spans) -> i64 {
        self.seal_branch(nodes, leaf, spans, [])
    }

    #[inline(always)]
    fn seal_branch<const K: usize>(
        self,
        _nodes: &Peak,
        branch: &mut Row<16>,
        spans: impl Spans,
        fresh: [(usize, i64); K],
    ) -> i64 {
        let peak = branch.extreme::<GREATEST, I, K>(self, sealable(spans), fresh);
        branch.rebase(self, peak);
        peak
    }

    #[inline(always)]
    fn begin_fold(self, _nodes: &Peak) -> Self::Partial {
        Best::new(self)
    }

    #[inline(always)]
    fn fold_leaf(
        self,
        at: Visit<Peak, impl Spans>,
        leaf: &Row<16>,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        fold.offer(self, leaf, mask(&at.lanes), *at.carry);
    }

    #[inline(always)]
    fn fold_branch(
        self,
        at: Visit<Peak, impl Spans>,
        branch: &Row<16>,
        end: End,
        fold: &mut Self::Partial,
    ) {
        self.fold_leaf(at, branch, end, fold);
    }

    #[inline(always)]
    fn finish_fold(self, _nodes: &Peak, fold: Self::Partial) -> i64 {
        fold.get()
    }
}
