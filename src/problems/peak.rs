//! Nodes that add and keep only the maximum: half of `Extremes`, for solvers in which the difference
//! of any two values fits in `i64`.

use crate::simd::{Isa, Mask};
use crate::tree::nodes::{padded, Best, End, Nodes, Row, Spans, Subtree, Visit, GREATEST};
use std::borrow::Borrow;

/// Leaves and branches are alike: each lane holds its maximum less the node's.
pub(super) struct Peak;

type Lanes = Row<16>;

impl Nodes for Peak {
    const LEAF: usize = 16;
    const FAN: usize = 16;

    type Value = i64;
    type Summary = i64;
    type Change = i64;
    type Carry = i64;
    type Leaf = Lanes;
    type Branch = Lanes;
    type Partial<I: Isa> = Best<GREATEST, I>;

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<i64>]) -> Lanes {
        Row(padded(values, |value| *value.borrow()))
    }

    #[inline(always)]
    fn branch(&self, children: &[impl Borrow<Subtree<Self>>]) -> Lanes {
        Row(padded(children, |child| child.borrow().summary))
    }

    #[inline(always)]
    fn settled(&self, peak: &i64) -> i64 {
        *peak
    }

    #[inline(always)]
    fn descend(&self, branch: &Lanes, peak: &i64, lane: usize) -> i64 {
        peak.wrapping_add(branch.0[lane])
    }

    #[inline(always)]
    fn value(&self, leaf: &Lanes, peak: &i64, lane: usize) -> i64 {
        self.descend(leaf, peak, lane)
    }

    #[inline(always)]
    fn push_leaf<I: Isa>(&self, at: Visit<I, impl Spans, Self>, leaf: &mut Lanes, amount: &i64) {
        leaf.add(at.isa, Mask::MAX, *at.carry);
        leaf.add(at.isa, at.lanes.mask(), *amount);
    }

    #[inline(always)]
    fn push_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &mut Lanes,
        amount: &i64,
    ) {
        self.push_leaf(at, branch, amount);
    }

    #[inline(always)]
    fn seal_leaf<I: Isa>(&self, isa: I, leaf: &mut Lanes, spans: impl Spans) -> i64 {
        self.seal_branch(isa, leaf, spans, [])
    }

    #[inline(always)]
    fn seal_branch<I: Isa, const K: usize>(
        &self,
        isa: I,
        branch: &mut Lanes,
        spans: impl Spans,
        fresh: [(usize, i64); K],
    ) -> i64 {
        let peak = branch.extreme::<GREATEST, I, K>(isa, spans.sealable(), fresh);
        branch.rebase(isa, peak);
        peak
    }

    #[inline(always)]
    fn own_frame(&self, _root: &i64, _amount: &i64) -> Option<i64> {
        Some(0)
    }

    #[inline(always)]
    fn reframe(&self, peak: i64, carry: &i64) -> i64 {
        peak + carry
    }

    #[inline(always)]
    fn begin_fold<I: Isa>(&self, isa: I) -> Self::Partial<I> {
        Best::new(isa)
    }

    #[inline(always)]
    fn fold_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &Lanes,
        _end: End,
        fold: &mut Self::Partial<I>,
    ) {
        fold.offer(at.isa, leaf, at.lanes.mask(), *at.carry);
    }

    #[inline(always)]
    fn fold_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &Lanes,
        end: End,
        fold: &mut Self::Partial<I>,
    ) {
        self.fold_leaf(at, branch, end, fold);
    }

    #[inline(always)]
    fn finish_fold<I: Isa>(&self, _isa: I, fold: Self::Partial<I>) -> i64 {
        fold.get()
    }
}
