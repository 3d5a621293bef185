//! Nodes for `int::MinMax`, with no pending changes to store.
//!
//! Each lane holds its child's extremes less the node's maximum, so adding to a lane moves
//! everything under it, and a node's carry is its true extremes. Differences may wrap, so lanes are
//! compared only as true values. A fill sets both extremes of a lane to one value: where they are
//! equal, whatever is stored below is *stale* and counts as zero.

use super::min_max_summary::MinMaxSummary;
use crate::algebra::Algebra;
use crate::simd::{mask, Best, Isa, Mask, Portable, Row, GREATEST, LEAST};
use crate::tree::nodes::{
    padded, split_entry, Algebraic, Arithmetic, Change, End, Nodes, Spans, Subtree, Visit,
};
use crate::tree::walk::{Sparse, Strategy};
use crate::tuned::{sealable, CacheLine};
use std::borrow::Borrow;
use std::hint::select_unpredictable;

/// `int::MinMax`, which names its nodes and so cannot be named here.
pub(super) trait AddsToExtremes:
    Algebra<Value = i64, Summary = MinMaxSummary, Update = i64>
{
}

/// Leaves have 16 lanes. A sparse tree's fills never cover a lane of a branch, so only `DENSE`
/// nodes can be stale.
#[derive(Clone, Default)]
pub(super) struct Extremes<A, const FAN: usize, const DENSE: bool> {
    algebra: A,
    /// Until a fill has covered a lane, nothing is stale.
    pub(super) filled: bool,
}

#[derive(Clone)]
pub(super) struct Branch<const FAN: usize> {
    pub(super) min: Row<FAN>,
    pub(super) max: Row<FAN>,
}

impl<A, const FAN: usize, const DENSE: bool> Extremes<A, FAN, DENSE> {
    #[inline(always)]
    fn is_stale(&self, carry: &MinMaxSummary) -> bool {
        DENSE && carry.min == carry.max
    }

    /// All lanes or none.
    #[inline(always)]
    fn stale_lanes(&self, carry: &MinMaxSummary) -> Mask {
        Mask::from(self.is_stale(carry)).wrapping_neg()
    }

    #[inline(always)]
    fn true_value(&self, stored: i64, carry: &MinMaxSummary) -> i64 {
        carry.max.wrapping_add(select_unpredictable(self.is_stale(carry), 0, stored))
    }

    /// Turns `row` into true values, and changes the lanes visited.
    #[inline(always)]
    fn push<const N: usize>(
        isa: impl Isa,
        at: &Visit<Self, impl Spans>,
        row: &mut Row<N>,
        change: &Change<i64, i64>,
    ) {
        let mut lanes = *row;
        lanes.add(isa, Mask::MAX, at.carry.max);
        if DENSE {
            lanes.fill(isa, at.nodes.stale_lanes(at.carry), at.carry.max);
        }
        match *change {
            Change::Update(amount) => lanes.add(isa, mask(&at.lanes), amount),
            Change::Fill(value) => lanes.fill(isa, mask(&at.lanes), value),
        }
        *row = lanes;
    }
}

impl<A, const FAN: usize, const DENSE: bool> Nodes for Extremes<A, FAN, DENSE> {
    const LEAF: usize = 16;
    const FAN: usize = FAN;

    type Value = i64;
    type Summary = MinMaxSummary;
    type Change = Change<i64, i64>;
    type Carry = MinMaxSummary;
    type Leaf = Row<16>;
    type Branch = Branch<FAN>;
    type Alignment = CacheLine;

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<i64>]) -> Row<16> {
        Row(padded(values, |value| *value.borrow()))
    }

    #[inline(always)]
    fn branch(&self, children: &[impl Borrow<Subtree<Self>>]) -> Branch<FAN> {
        Branch {
            min: Row(padded(children, |child| child.borrow().summary.min)),
            max: Row(padded(children, |child| child.borrow().summary.max)),
        }
    }

    #[inline(always)]
    fn settled(&self, summary: &MinMaxSummary) -> MinMaxSummary {
        *summary
    }

    #[inline(always)]
    fn descend(&self, branch: &Branch<FAN>, carry: &MinMaxSummary, lane: usize) -> MinMaxSummary {
        MinMaxSummary {
            min: self.true_value(branch.min.0[lane], carry),
            max: self.true_value(branch.max.0[lane], carry),
        }
    }

    #[inline(always)]
    fn value(&self, leaf: &Row<16>, carry: &MinMaxSummary, lane: usize) -> i64 {
        self.true_value(leaf.0[lane], carry)
    }

    #[inline(always)]
    fn summary(
        &self,
        branch: &Branch<FAN>,
        carry: &MinMaxSummary,
        lane: usize,
        _len: u64,
    ) -> MinMaxSummary {
        self.descend(branch, carry, lane)
    }
}

impl<I: Isa, A, const FAN: usize, const DENSE: bool> Arithmetic<Extremes<A, FAN, DENSE>> for I {
    type Partial = (Best<LEAST, I>, Best<GREATEST, I>);

    #[inline(always)]
    fn push_leaf(
        self,
        at: Visit<Extremes<A, FAN, DENSE>, impl Spans>,
        leaf: &mut Row<16>,
        change: &Change<i64, i64>,
    ) {
        Extremes::push(self, &at, leaf, change);
    }

    #[inline(always)]
    fn push_branch(
        self,
        at: Visit<Extremes<A, FAN, DENSE>, impl Spans>,
        branch: &mut Branch<FAN>,
        change: &Change<i64, i64>,
    ) {
        Extremes::push(self, &at, &mut branch.min, change);
        Extremes::push(self, &at, &mut branch.max, change);
    }

    #[inline(always)]
    fn seal_leaf(
        self,
        _nodes: &Extremes<A, FAN, DENSE>,
        leaf: &mut Row<16>,
        spans: impl Spans,
    ) -> MinMaxSummary {
        let min = leaf.extreme::<LEAST, I, 0>(self, sealable(spans), []);
        let max = leaf.extreme::<GREATEST, I, 0>(self, sealable(spans), []);
        leaf.rebase(self, max);
        MinMaxSummary { min, max }
    }

    #[inline(always)]
    fn seal_branch<const K: usize>(
        self,
        _nodes: &Extremes<A, FAN, DENSE>,
        branch: &mut Branch<FAN>,
        spans: impl Spans,
        fresh: [(usize, MinMaxSummary); K],
    ) -> MinMaxSummary {
        let (mut mins, mut maxes) = ([(0, 0); K], [(0, 0); K]);
        for (index, &(lane, child)) in fresh.iter().enumerate() {
            (mins[index], maxes[index]) = ((lane, child.min), (lane, child.max));
        }
        let min = branch.min.extreme::<LEAST, I, K>(self, sealable(spans), mins);
        let max = branch.max.extreme::<GREATEST, I, K>(self, sealable(spans), maxes);
        branch.min.rebase(self, max);
        branch.max.rebase(self, max);
        MinMaxSummary { min, max }
    }

    #[inline(always)]
    fn begin_fold(self, _nodes: &Extremes<A, FAN, DENSE>) -> Self::Partial {
        (Best::new(self), Best::new(self))
    }

    #[inline(always)]
    fn fold_leaf(
        self,
        at: Visit<Extremes<A, FAN, DENSE>, impl Spans>,
        leaf: &Row<16>,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        let mut offsets = *leaf;
        if DENSE {
            offsets.fill(self, at.nodes.stale_lanes(at.carry), 0);
        }
        fold.0.offer(self, &offsets, mask(&at.lanes), at.carry.max);
        fold.1.offer(self, &offsets, mask(&at.lanes), at.carry.max);
    }

    #[inline(always)]
    fn fold_branch(
        self,
        at: Visit<Extremes<A, FAN, DENSE>, impl Spans>,
        branch: &Branch<FAN>,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        // A stale branch has one value, which the leaf under it will offer.
        let lanes = mask(&at.lanes) & !at.nodes.stale_lanes(at.carry);
        fold.0.offer(self, &branch.min, lanes, at.carry.max);
        fold.1.offer(self, &branch.max, lanes, at.carry.max);
    }

    #[inline(always)]
    fn finish_fold(
        self,
        _nodes: &Extremes<A, FAN, DENSE>,
        (least, greatest): Self::Partial,
    ) -> MinMaxSummary {
        MinMaxSummary { min: least.get(), max: greatest.get() }
    }

    #[inline(always)]
    fn double_lane(self, lanes: &mut [i64], lane: usize) {
        let mut row = Row::<16>(std::array::from_fn(|lane| lanes[lane]));
        row.double_lane(self, lane);
        lanes.copy_from_slice(&row.0);
    }
}

impl<A: AddsToExtremes, const FAN: usize, const DENSE: bool> Algebraic for Extremes<A, FAN, DENSE> {
    type Update = i64;
    type Algebra = A;
    type Rare = Portable;

    #[inline(always)]
    fn algebra(&self) -> &A {
        &self.algebra
    }

    #[inline(always)]
    fn change(&self, change: Self::Change) -> Self::Change {
        change
    }

    fn split_lane(
        &self,
        branch: &mut Branch<FAN>,
        carry: &MinMaxSummary,
        lane: usize,
        halves: [MinMaxSummary; 2],
    ) {
        split_entry(&mut branch.min.0, lane, halves.map(|half| half.min.wrapping_sub(carry.max)));
        split_entry(&mut branch.max.0, lane, halves.map(|half| half.max.wrapping_sub(carry.max)));
    }

    #[inline(always)]
    fn stored(leaf: &mut Row<16>) -> &mut [i64] {
        &mut leaf.0
    }
}

impl<I: Isa, A: AddsToExtremes> Strategy<Sparse<Extremes<A, 16, false>>> for I {}
impl<I: Isa, A: AddsToExtremes> Strategy<crate::tree::walk::Dense<Extremes<A, 8, true>>> for I {}
