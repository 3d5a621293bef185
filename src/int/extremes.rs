//! Nodes for `int::MinMax`, with no pending changes to store.
//!
//! Each lane holds its child's extremes less the node's maximum, so adding to a lane moves
//! everything under it, and a node's carry is its true extremes. Differences may wrap, so unless
//! all are known to be small, lanes are compared only as true values. A fill sets both extremes of
//! a lane to one value: where they are equal, whatever is stored below is stale and counts as zero.

use super::min_max_summary::MinMaxSummary;
use crate::algebra::Algebra;
use crate::simd::{mask, Best, Isa, Mask, Portable, Row, GREATEST, LEAST};
use crate::tree::nodes::{
    padded, Algebraic, Arithmetic, Change, End, Nodes, Spans, Subtree, Visit,
};
use crate::tree::walk::{Dense, Sparse, Strategy};
use crate::tuned::{sealable, CacheLine};
use std::borrow::Borrow;
use std::hint::select_unpredictable;

/// Nodes of `N` lanes, for the algebra `A`.
#[derive(Clone, Default)]
pub(super) struct Extremes<A, const N: usize> {
    algebra: A,
    /// Until a fill has covered a lane, nothing is stale.
    filled: bool,
}

/// The carry that leaves lanes as they are stored: its maximum is 0, and it is not stale.
const OWN_FRAME: MinMaxSummary = MinMaxSummary { min: -1, max: 0 };

/// All lanes or none.
#[inline(always)]
fn stale_lanes(bounds: &MinMaxSummary) -> Mask {
    Mask::from(bounds.min == bounds.max).wrapping_neg()
}

#[derive(Clone)]
pub(super) struct Branch<const N: usize> {
    min: Row<N>,
    max: Row<N>,
}

#[inline(always)]
fn true_value<const N: usize>(row: &Row<N>, carry: &MinMaxSummary, lane: usize) -> i64 {
    carry.max.wrapping_add(select_unpredictable(carry.min == carry.max, 0, row.0[lane]))
}

/// Turns `row` into true values.
#[inline(always)]
fn open<const N: usize>(isa: impl Isa, row: &mut Row<N>, carry: &MinMaxSummary) {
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

impl<A, const N: usize> Nodes for Extremes<A, N> {
    const LEAF: usize = N;
    const FAN: usize = N;
    const FRAMES: bool = true;

    type Value = i64;
    type Summary = MinMaxSummary;
    type Change = Change<i64, i64>;
    type Carry = MinMaxSummary;
    type Leaf = Row<N>;
    type Branch = Branch<N>;
    type Alignment = CacheLine;

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<i64>]) -> Row<N> {
        Row(padded(values, |value| *value.borrow()))
    }

    #[inline(always)]
    fn branch(&self, children: &[impl Borrow<Subtree<Self>>]) -> Branch<N> {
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
    fn descend(&self, branch: &Branch<N>, carry: &MinMaxSummary, lane: usize) -> MinMaxSummary {
        MinMaxSummary {
            min: true_value(&branch.min, carry, lane),
            max: true_value(&branch.max, carry, lane),
        }
    }

    #[inline(always)]
    fn value(&self, leaf: &Row<N>, carry: &MinMaxSummary, lane: usize) -> i64 {
        true_value(leaf, carry, lane)
    }

    #[inline(always)]
    fn own_frame(&self, root: &MinMaxSummary, change: &Self::Change) -> Option<MinMaxSummary> {
        let &Change::Update(amount) = change else { return None };
        let differences_fit = root.max.abs_diff(root.min) | amount.unsigned_abs() < 1 << 62;
        (differences_fit && !self.filled).then_some(OWN_FRAME)
    }

    #[inline(always)]
    fn reframe(&self, summary: MinMaxSummary, carry: &MinMaxSummary) -> MinMaxSummary {
        MinMaxSummary {
            min: summary.min.wrapping_add(carry.max),
            max: summary.max.wrapping_add(carry.max),
        }
    }

    #[inline(always)]
    fn summary(
        &self,
        branch: &Branch<N>,
        carry: &MinMaxSummary,
        lane: usize,
        _len: u64,
    ) -> MinMaxSummary {
        self.descend(branch, carry, lane)
    }
}

impl<I: Isa, A, const N: usize> Arithmetic<Extremes<A, N>> for I {
    type Partial = (Best<LEAST, I>, Best<GREATEST, I>);

    #[inline(always)]
    fn push_leaf(
        self,
        at: Visit<Extremes<A, N>, impl Spans>,
        leaf: &mut Row<N>,
        change: &Change<i64, i64>,
    ) {
        open(self, leaf, at.carry);
        apply(self, leaf, mask(&at.lanes), change);
    }

    #[inline(always)]
    fn push_branch(
        self,
        at: Visit<Extremes<A, N>, impl Spans>,
        branch: &mut Branch<N>,
        change: &Change<i64, i64>,
    ) {
        open(self, &mut branch.min, at.carry);
        open(self, &mut branch.max, at.carry);
        apply(self, &mut branch.min, mask(&at.lanes), change);
        apply(self, &mut branch.max, mask(&at.lanes), change);
    }

    #[inline(always)]
    fn seal_leaf(
        self,
        _nodes: &Extremes<A, N>,
        leaf: &mut Row<N>,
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
        _nodes: &Extremes<A, N>,
        branch: &mut Branch<N>,
        spans: impl Spans,
        fresh: [(usize, MinMaxSummary); K],
    ) -> MinMaxSummary {
        let mask = sealable(spans);
        let min = branch.min.extreme::<LEAST, I, K>(
            self,
            mask,
            fresh.map(|(lane, child)| (lane, child.min)),
        );
        let max = branch.max.extreme::<GREATEST, I, K>(
            self,
            mask,
            fresh.map(|(lane, child)| (lane, child.max)),
        );
        branch.min.rebase(self, max);
        branch.max.rebase(self, max);
        MinMaxSummary { min, max }
    }

    #[inline(always)]
    fn begin_fold(self, _nodes: &Extremes<A, N>) -> Self::Partial {
        (Best::new(self), Best::new(self))
    }

    #[inline(always)]
    fn fold_leaf(
        self,
        at: Visit<Extremes<A, N>, impl Spans>,
        leaf: &Row<N>,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        let mut offsets = *leaf;
        offsets.fill(self, stale_lanes(at.carry), 0);
        fold.0.offer(self, &offsets, mask(&at.lanes), at.carry.max);
        fold.1.offer(self, &offsets, mask(&at.lanes), at.carry.max);
    }

    #[inline(always)]
    fn fold_branch(
        self,
        at: Visit<Extremes<A, N>, impl Spans>,
        branch: &Branch<N>,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        // A stale branch has one value, which the leaf under it will offer.
        let lanes = mask(&at.lanes) & !stale_lanes(at.carry);
        fold.0.offer(self, &branch.min, lanes, at.carry.max);
        fold.1.offer(self, &branch.max, lanes, at.carry.max);
    }

    #[inline(always)]
    fn absorbs(self, (least, greatest): &Self::Partial, [a, b]: [&MinMaxSummary; 2]) -> bool {
        least.matches(self, a.min.min(b.min)) & greatest.matches(self, a.max.max(b.max))
    }

    #[inline(always)]
    fn finish_fold(
        self,
        _nodes: &Extremes<A, N>,
        (least, greatest): Self::Partial,
    ) -> MinMaxSummary {
        MinMaxSummary { min: least.get(), max: greatest.get() }
    }

    #[inline(always)]
    fn double_lane(self, lanes: &mut [i64], lane: usize) {
        let mut row = Row::<N>(std::array::from_fn(|lane| lanes[lane]));
        row.double_lane(self, lane);
        lanes.copy_from_slice(&row.0);
    }
}

impl<A, const N: usize> Algebraic for Extremes<A, N>
where
    A: Algebra<Value = i64, Summary = MinMaxSummary, Update = i64>,
{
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

    #[inline(always)]
    fn expect_fills(&mut self) {
        self.filled = true;
    }

    #[inline(always)]
    fn stored(leaf: &mut Row<N>) -> &mut [i64] {
        &mut leaf.0
    }
}

impl<I: Isa, A, const N: usize> Strategy<Dense<Extremes<A, N>>> for I where
    A: Algebra<Value = i64, Summary = MinMaxSummary, Update = i64>
{
}

impl<I: Isa, A, const N: usize> Strategy<Sparse<Extremes<A, N>>> for I where
    A: Algebra<Value = i64, Summary = MinMaxSummary, Update = i64>
{
}
