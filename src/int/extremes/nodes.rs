//! What the nodes store.
//!
//! A fill sets both extremes of a lane to one value: where they are equal, whatever is stored below
//! is *stale* and counts as zero.

use super::tally::{Tallied, Tallies, Tally};
use crate::int::min_max_summary::MinMaxSummary;
use crate::simd::Row;
use crate::tree::nodes::{padded, split_entry, Change, Nodes, Spans, Subtree};
use crate::tuned::CacheLine;
use std::borrow::Borrow;
use std::hint::select_unpredictable;

pub(super) const LEAF: usize = 16;

/// A sparse tree's fills never cover a lane of a branch, so only `DENSE` nodes can be stale.
#[derive(Clone, Default)]
pub(super) struct Extremes<A, const FAN: usize, const DENSE: bool>(A);

#[derive(Clone)]
#[repr(C)]
pub(super) struct Branch<A: Tallied, const FAN: usize> {
    pub(super) min: Row<FAN>,
    pub(super) max: Row<FAN>,
    pub(super) tallies: Tallies<A>,
}

impl<A: Tallied, const FAN: usize> Branch<A, FAN> {
    /// Whether all under `lane` is equal, and so what is stored there is stale.
    #[inline(always)]
    pub(super) fn hides_stale(&self, lane: usize) -> bool {
        self.min.0[lane] == self.max.0[lane]
    }
}

/// The carry of a node that is not stale, and whose minimum is of no interest.
#[inline(always)]
pub(super) fn fresh_carry(max: i64) -> MinMaxSummary {
    MinMaxSummary { min: !max, max }
}

impl<A, const FAN: usize, const DENSE: bool> Extremes<A, FAN, DENSE> {
    #[inline(always)]
    pub(super) fn is_stale(&self, carry: &MinMaxSummary) -> bool {
        DENSE && carry.min == carry.max
    }

    #[inline(always)]
    fn true_value(&self, stored: i64, carry: &MinMaxSummary) -> i64 {
        carry.max.wrapping_add(select_unpredictable(self.is_stale(carry), 0, stored))
    }
}

impl<A: Tallied, const FAN: usize, const DENSE: bool> Nodes for Extremes<A, FAN, DENSE> {
    const LEAF: usize = LEAF;
    const FAN: usize = FAN;
    const LIFTS: bool = false;

    type Algebra = A;
    type Value = i64;
    type Summary = A::Summary;
    type Update = i64;
    type Change = Change<i64, i64>;
    type Carry = MinMaxSummary;
    type Leaf = Row<LEAF>;
    type Branch = Branch<A, FAN>;
    type Alignment = CacheLine;

    #[inline(always)]
    fn algebra(&self) -> &A {
        &self.0
    }

    #[inline(always)]
    fn change(&self, change: Self::Change) -> Self::Change {
        change
    }

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<i64>]) -> Row<LEAF> {
        Row(padded(values, |value| *value.borrow()))
    }

    #[inline(always)]
    fn branch(&self, children: &[impl Borrow<Subtree<Self>>], spans: impl Spans) -> Self::Branch {
        let mut tallies = Tallies::zeros();
        for lane in 0..if A::TALLIES { FAN } else { 0 } {
            let child = children[lane.min(children.len() - 1)].borrow();
            tallies.set(lane, A::tally(&child.summary, spans.len(lane)));
        }
        Branch {
            min: Row(padded(children, |child| child.borrow().carry.min)),
            max: Row(padded(children, |child| child.borrow().carry.max)),
            tallies,
        }
    }

    #[inline(always)]
    fn settled(&self, summary: &A::Summary) -> MinMaxSummary {
        A::extremes(summary)
    }

    /// Its lanes are true values, and none is stale.
    #[inline(always)]
    fn pushed(&self) -> MinMaxSummary {
        MinMaxSummary { min: i64::MIN, max: 0 }
    }

    #[inline(always)]
    fn descend(&self, branch: &Self::Branch, carry: &MinMaxSummary, lane: usize) -> MinMaxSummary {
        MinMaxSummary {
            min: self.true_value(branch.min.0[lane], carry),
            max: self.true_value(branch.max.0[lane], carry),
        }
    }

    #[inline(always)]
    fn value(&self, leaf: &Row<LEAF>, carry: &MinMaxSummary, lane: usize) -> i64 {
        self.true_value(leaf.0[lane], carry)
    }

    #[inline(always)]
    fn summary(
        &self,
        branch: &Self::Branch,
        carry: &MinMaxSummary,
        lane: usize,
        len: u64,
    ) -> A::Summary {
        let extremes = self.descend(branch, carry, lane);
        let tally = if self.is_stale(carry) { Tally::default() } else { branch.tallies.get(lane) };
        A::summary(extremes, len, tally, extremes.max)
    }

    #[inline(always)]
    fn values(leaf: &mut Row<LEAF>) -> &mut [i64] {
        &mut leaf.0
    }

    #[inline(always)]
    fn set_lane(&self, branch: &mut Self::Branch, lane: usize, len: u64, summary: A::Summary) {
        let MinMaxSummary { min, max } = A::extremes(&summary);
        (branch.min.0[lane], branch.max.0[lane]) = (min, max);
        branch.tallies.set(lane, A::tally(&summary, len));
    }

    fn split_lane(
        &self,
        branch: &mut Self::Branch,
        carry: &MinMaxSummary,
        lane: usize,
        halves: [A::Summary; 2],
    ) {
        let halves = halves.each_ref().map(A::extremes);
        split_entry(&mut branch.min.0, lane, halves.map(|half| half.min.wrapping_sub(carry.max)));
        split_entry(&mut branch.max.0, lane, halves.map(|half| half.max.wrapping_sub(carry.max)));
    }
}
