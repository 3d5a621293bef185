//! Nodes for `int::MinMax`, with no pending changes to store.
//!
//! Each lane holds its child's extremes less the node's own, so adding to a lane moves everything
//! under it, and a node's carry is its true extremes. Differences may wrap, so lanes are compared
//! only as true values. A fill sets both extremes of a lane to one value: where they are equal,
//! whatever is stored below is stale and counts as zero.

use super::{
    padded, Algebraic, Change, End, Extreme, Greatest, Least, Nodes, Row, Spans, Subtree, Visit,
};
use crate::algebra::int::{MinMax, MinMaxSummary as Bounds};
use crate::simd::{Isa, Mask};
use std::borrow::Borrow;
use std::hint::select_unpredictable;

#[derive(Clone)]
pub(crate) struct Extremes<const LEAF: usize, const FAN: usize>;

#[derive(Clone)]
pub(crate) struct Branch<const FAN: usize> {
    min: Row<FAN>,
    max: Row<FAN>,
}

/// All lanes or none.
#[inline(always)]
fn stale_lanes(bounds: &Bounds) -> Mask {
    Mask::from(bounds.min == bounds.max).wrapping_neg()
}

/// Turns `row` into true values.
#[inline(always)]
fn open<const N: usize>(isa: impl Isa, row: &mut Row<N>, stale: Mask, base: i64) {
    row.add(isa, Mask::MAX, base);
    row.fill(isa, stale, base);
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
    /// Each value less the greatest.
    type Leaf = Row<LEAF>;
    type Branch = Branch<FAN>;
    /// Candidates for the least and for the greatest.
    type Partial<I: Isa> = (I::I64s, I::I64s);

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
        let live = select_unpredictable(carry.min == carry.max, 0, -1);
        Bounds {
            min: carry.min.wrapping_add(branch.min.0[lane] & live),
            max: carry.max.wrapping_add(branch.max.0[lane] & live),
        }
    }

    #[inline(always)]
    fn value(&self, leaf: &Row<LEAF>, carry: &Bounds, lane: usize) -> i64 {
        carry.max.wrapping_add(select_unpredictable(carry.min == carry.max, 0, leaf.0[lane]))
    }

    #[inline(always)]
    fn push_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &mut Row<LEAF>,
        change: &Self::Change,
    ) {
        open(at.isa, leaf, stale_lanes(at.carry), at.carry.max);
        apply(at.isa, leaf, at.lanes.mask(), change);
    }

    #[inline(always)]
    fn push_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &mut Branch<FAN>,
        change: &Self::Change,
    ) {
        open(at.isa, &mut branch.min, stale_lanes(at.carry), at.carry.min);
        open(at.isa, &mut branch.max, stale_lanes(at.carry), at.carry.max);
        apply(at.isa, &mut branch.min, at.lanes.mask(), change);
        apply(at.isa, &mut branch.max, at.lanes.mask(), change);
    }

    #[inline(always)]
    fn seal_leaf<I: Isa>(&self, isa: I, leaf: &mut Row<LEAF>, spans: impl Spans) -> Bounds {
        let min = leaf.extreme::<Least, I>(isa, spans.sealable());
        Bounds { min, max: leaf.rebase::<Greatest, I, 0>(isa, spans.sealable(), []) }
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
        Bounds {
            min: branch.min.rebase::<Least, I, K>(
                isa,
                mask,
                fresh.map(|(lane, child)| (lane, child.min)),
            ),
            max: branch.max.rebase::<Greatest, I, K>(
                isa,
                mask,
                fresh.map(|(lane, child)| (lane, child.max)),
            ),
        }
    }

    #[inline(always)]
    fn begin_fold<I: Isa>(&self, isa: I) -> Self::Partial<I> {
        (isa.splat_i64(Least::WEAKEST), isa.splat_i64(Greatest::WEAKEST))
    }

    #[inline(always)]
    fn fold_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &Row<LEAF>,
        _end: End,
        fold: &mut Self::Partial<I>,
    ) {
        let mut values = *leaf;
        open(at.isa, &mut values, stale_lanes(at.carry), at.carry.max);
        values.offer::<Least, I>(at.isa, at.lanes.mask(), &mut fold.0);
        values.offer::<Greatest, I>(at.isa, at.lanes.mask(), &mut fold.1);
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
        let Branch { mut min, mut max } = *branch;
        min.add(at.isa, Mask::MAX, at.carry.min);
        max.add(at.isa, Mask::MAX, at.carry.max);
        min.offer::<Least, I>(at.isa, mask, &mut fold.0);
        max.offer::<Greatest, I>(at.isa, mask, &mut fold.1);
    }

    #[inline(always)]
    fn finish_fold<I: Isa>(&self, _isa: I, (least, greatest): Self::Partial<I>) -> Bounds {
        Bounds { min: Least::of(least), max: Greatest::of(greatest) }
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
