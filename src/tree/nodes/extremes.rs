//! Nodes for `int::MinMax`, with no pending changes to store.
//!
//! Each lane holds its child's extremes less the node's maximum, so adding to a lane moves
//! everything under it, and a node's carry is its true extremes. Differences may wrap, so unless
//! all are known to be small, lanes are compared only as true values. A fill sets both extremes of
//! a lane to one value: where they are equal, whatever is stored below is stale and counts as zero.

use super::{
    padded, Algebraic, Best, Change, End, Nodes, Row, Spans, Subtree, Visit, GREATEST, LEAST,
};
use crate::algebra::int::{MinMax, MinMaxSummary as Bounds};
use crate::algebra::{Algebra, Summarize};
use crate::simd::{Isa, Mask};
use std::borrow::Borrow;
use std::hint::select_unpredictable;

#[derive(Clone, Default)]
pub(crate) struct Extremes<const LEAF: usize, const FAN: usize> {
    /// Until a fill has covered a lane, nothing is stale.
    filled: bool,
}

/// All lanes or none.
#[inline(always)]
fn stale_lanes(bounds: &Bounds) -> Mask {
    Mask::from(bounds.min == bounds.max).wrapping_neg()
}

#[derive(Clone)]
pub(crate) struct Branch<const FAN: usize> {
    min: Row<FAN>,
    max: Row<FAN>,
}

#[inline(always)]
fn true_value<const N: usize>(row: &Row<N>, carry: &Bounds, lane: usize) -> i64 {
    carry.max.wrapping_add(select_unpredictable(carry.min == carry.max, 0, row.0[lane]))
}

/// Turns `row` into true values.
#[inline(always)]
fn open<const N: usize>(isa: impl Isa, row: &mut Row<N>, carry: &Bounds) {
    row.add(isa, Mask::MAX, carry.max);
    row.fill(isa, stale_lanes(carry), carry.max);
}

#[inline(always)]
fn apply<const N: usize>(isa: impl Isa, row: &mut Row<N>, mask: Mask, change: &Change<i64, i64>) {
    match *change {
        Change::Update(amount) => row.add(isa, mask, amount),
        Change::Fill(value) => row.fill(isa, mask, value),
    }
}

impl<const LEAF: usize, const FAN: usize> Nodes for Extremes<LEAF, FAN> {
    const LEAF: usize = LEAF;
    const FAN: usize = FAN;

    type Value = i64;
    type Summary = Bounds;
    type Change = Change<i64, i64>;
    type Carry = Bounds;
    type Leaf = Row<LEAF>;
    type Branch = Branch<FAN>;
    type Partial<I: Isa> = (Best<LEAST, I>, Best<GREATEST, I>);

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<i64>]) -> Row<LEAF> {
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
    fn settled(&self, summary: &Bounds) -> Bounds {
        *summary
    }

    #[inline(always)]
    fn descend(&self, branch: &Branch<FAN>, carry: &Bounds, lane: usize) -> Bounds {
        Bounds {
            min: true_value(&branch.min, carry, lane),
            max: true_value(&branch.max, carry, lane),
        }
    }

    #[inline(always)]
    fn value(&self, leaf: &Row<LEAF>, carry: &Bounds, lane: usize) -> i64 {
        true_value(leaf, carry, lane)
    }

    #[inline(always)]
    fn push_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &mut Row<LEAF>,
        change: &Self::Change,
    ) {
        open(at.isa, leaf, at.carry);
        apply(at.isa, leaf, at.lanes.mask(), change);
    }

    #[inline(always)]
    fn push_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &mut Branch<FAN>,
        change: &Self::Change,
    ) {
        open(at.isa, &mut branch.min, at.carry);
        open(at.isa, &mut branch.max, at.carry);
        apply(at.isa, &mut branch.min, at.lanes.mask(), change);
        apply(at.isa, &mut branch.max, at.lanes.mask(), change);
    }

    #[inline(always)]
    fn seal_leaf<I: Isa>(&self, isa: I, leaf: &mut Row<LEAF>, spans: impl Spans) -> Bounds {
        let min = leaf.extreme::<LEAST, I, 0>(isa, spans.sealable(), []);
        let max = leaf.extreme::<GREATEST, I, 0>(isa, spans.sealable(), []);
        leaf.rebase(isa, max);
        Bounds { min, max }
    }

    #[inline(always)]
    fn seal_branch<I: Isa, const K: usize>(
        &self,
        isa: I,
        branch: &mut Branch<FAN>,
        spans: impl Spans,
        fresh: [(usize, Bounds); K],
    ) -> Bounds {
        let mask = spans.sealable();
        let min = branch.min.extreme::<LEAST, I, K>(
            isa,
            mask,
            fresh.map(|(lane, child)| (lane, child.min)),
        );
        let max = branch.max.extreme::<GREATEST, I, K>(
            isa,
            mask,
            fresh.map(|(lane, child)| (lane, child.max)),
        );
        branch.min.rebase(isa, max);
        branch.max.rebase(isa, max);
        Bounds { min, max }
    }

    #[inline(always)]
    fn own_frame(&self, root: &Bounds, change: &Self::Change) -> Option<Bounds> {
        let &Change::Update(amount) = change else { return None };
        let differences_fit = root.max.abs_diff(root.min) | amount.unsigned_abs() < 1 << 62;
        (differences_fit && !self.filled).then_some(Bounds { min: -1, max: 0 })
    }

    #[inline(always)]
    fn reframe(&self, summary: Bounds, carry: &Bounds) -> Bounds {
        MinMax.update_summary(&carry.max, &summary, 1)
    }

    #[inline(always)]
    fn begin_fold<I: Isa>(&self, isa: I) -> Self::Partial<I> {
        (Best::new(isa), Best::new(isa))
    }

    #[inline(always)]
    fn fold_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &Row<LEAF>,
        _end: End,
        fold: &mut Self::Partial<I>,
    ) {
        let mut offsets = *leaf;
        offsets.fill(at.isa, stale_lanes(at.carry), 0);
        fold.0.offer(at.isa, &offsets, at.lanes.mask(), at.carry.max);
        fold.1.offer(at.isa, &offsets, at.lanes.mask(), at.carry.max);
    }

    #[inline(always)]
    fn fold_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &Branch<FAN>,
        _end: End,
        fold: &mut Self::Partial<I>,
    ) {
        // A stale branch has one value, which the leaf under it will offer.
        let mask = at.lanes.mask() & !stale_lanes(at.carry);
        fold.0.offer(at.isa, &branch.min, mask, at.carry.max);
        fold.1.offer(at.isa, &branch.max, mask, at.carry.max);
    }

    #[inline(always)]
    fn absorbs<I: Isa>(
        &self,
        isa: I,
        (least, greatest): &Self::Partial<I>,
        carries: [&Bounds; 2],
    ) -> bool {
        let Bounds { min, max } = MinMax.combine(carries[0], carries[1]);
        least.matches(isa, min) & greatest.matches(isa, max)
    }

    #[inline(always)]
    fn finish_fold<I: Isa>(&self, _isa: I, (least, greatest): Self::Partial<I>) -> Bounds {
        Bounds { min: least.get(), max: greatest.get() }
    }
}

impl<const LEAF: usize, const FAN: usize> Algebraic for Extremes<LEAF, FAN> {
    type Update = i64;
    type Algebra = MinMax;

    #[inline(always)]
    fn algebra(&self) -> &MinMax {
        &MinMax
    }

    #[inline(always)]
    fn change(&self, change: Self::Change) -> Self::Change {
        change
    }

    #[inline(always)]
    fn expect_fills(&mut self) {
        self.filled = true;
    }

    #[inline(always)]
    fn summary(&self, branch: &Branch<FAN>, carry: &Bounds, lane: usize, _len: u64) -> Bounds {
        self.descend(branch, carry, lane)
    }

    #[inline(always)]
    fn stored(leaf: &mut Row<LEAF>) -> &mut [i64] {
        &mut leaf.0
    }

    #[inline(always)]
    fn double_lane<I: Isa>(isa: I, leaf: &mut Row<LEAF>, lane: usize) {
        leaf.double_lane(isa, lane);
    }
}
