//! The arithmetic that holds across all of `i64`. Only nodes whose lanes have one length are tallied.

use super::nodes::{Branch, Extremes, LEAF};
use super::tally::{Tallied, Tallies, Tally};
use crate::int::min_max_summary::MinMaxSummary;
use crate::simd::{mask, Best, Isa, Mask, Portable, Row, GREATEST, LEAST};
use crate::tree::nodes::{Arithmetic, Change, End, Spans, Visit};
use crate::tuned::sealable;
use std::ops::Range;

pub(super) struct Partial<I: Isa> {
    least: Best<LEAST, I>,
    greatest: Best<GREATEST, I>,
    len: u64,
    /// From `i64::MAX`.
    tally: Tally,
}

impl<A: Tallied, const FAN: usize, const DENSE: bool> Extremes<A, FAN, DENSE> {
    /// All lanes or none.
    #[inline(always)]
    fn stale_lanes(at: &Visit<Self, impl Spans>) -> Mask {
        Mask::from(at.nodes.is_stale(at.carry)).wrapping_neg()
    }

    /// Turns `row` into true values, and changes the lanes visited.
    #[inline(always)]
    fn push<const N: usize>(
        isa: impl Isa,
        at: &Visit<Self, impl Spans>,
        row: &mut Row<N>,
        change: Option<&Change<i64, i64>>,
    ) {
        let mut lanes = *row;
        lanes.add(isa, Mask::MAX, at.carry.max);
        if DENSE {
            lanes.fill(isa, Self::stale_lanes(at), at.carry.max);
        }
        match change {
            Some(&Change::Update(amount)) => lanes.add(isa, mask(&at.lanes), amount),
            Some(&Change::Fill(value)) => lanes.fill(isa, mask(&at.lanes), value),
            None => {}
        }
        *row = lanes;
    }

    /// The summary of a node that has been rebased on `extremes.max`.
    #[inline(always)]
    fn sealed(
        extremes: MinMaxSummary,
        maxes: &[i64],
        tallies: Option<&Tallies<A>>,
        len: u64,
    ) -> A::Summary {
        let tally =
            if A::TALLIES { gather(maxes, tallies, 0..maxes.len(), len) } else { Tally::default() };
        A::summary(extremes, len.wrapping_mul(maxes.len() as u64), tally, extremes.max)
    }

    #[inline(always)]
    fn tally_into(
        at: Visit<Self, impl Spans>,
        maxes: &[i64],
        tallies: Option<&Tallies<A>>,
        fold: &mut Partial<impl Isa>,
    ) {
        if A::TALLIES && at.lanes.start < at.lanes.end {
            let len = at.spans.total(at.lanes.clone());
            let lanes = if at.nodes.is_stale(at.carry) { 0..0 } else { at.lanes };
            let tally = gather(maxes, tallies, lanes, at.spans.len(0));
            fold.tally.add::<A>(tally, len, i64::MAX.abs_diff(at.carry.max));
            fold.len += len;
        }
    }
}

/// Tallies `lanes` of `len` elements each, from their node's maximum. A leaf has no `tallies`.
#[inline(never)]
fn gather<A: Tallied>(
    maxes: &[i64],
    tallies: Option<&Tallies<A>>,
    lanes: Range<usize>,
    len: u64,
) -> Tally {
    let mut total = Tally::default();
    for lane in lanes {
        let rise = maxes[lane].wrapping_neg() as u64;
        match tallies {
            Some(tallies) => total.add::<A>(tallies.get(lane), len, rise),
            None => total.add::<A>(Tally::default(), 1, rise),
        }
    }
    total
}

impl<I: Isa, A: Tallied, const FAN: usize, const DENSE: bool> Arithmetic<Extremes<A, FAN, DENSE>>
    for I
{
    type Partial = Partial<I>;
    type Rare = Portable;

    #[inline(always)]
    fn push_leaf(
        self,
        at: Visit<Extremes<A, FAN, DENSE>, impl Spans>,
        leaf: &mut Row<LEAF>,
        change: Option<&Change<i64, i64>>,
    ) {
        Extremes::push(self, &at, leaf, change);
    }

    #[inline(always)]
    fn push_branch(
        self,
        at: Visit<Extremes<A, FAN, DENSE>, impl Spans>,
        branch: &mut Branch<A, FAN>,
        change: Option<&Change<i64, i64>>,
    ) {
        Extremes::push(self, &at, &mut branch.min, change);
        Extremes::push(self, &at, &mut branch.max, change);
        if A::TALLIES && at.nodes.is_stale(at.carry) {
            branch.tallies = Tallies::zeros();
        } else if A::TALLIES && matches!(change, Some(Change::Fill(_))) {
            at.lanes.for_each(|lane| branch.tallies.set(lane, Tally::default()));
        }
    }

    #[inline(always)]
    fn seal_leaf(
        self,
        _nodes: &Extremes<A, FAN, DENSE>,
        leaf: &mut Row<LEAF>,
        spans: impl Spans,
    ) -> A::Summary {
        let min = leaf.extreme::<LEAST, I, 0>(self, sealable(spans), []);
        let max = leaf.extreme::<GREATEST, I, 0>(self, sealable(spans), []);
        leaf.rebase(self, max);
        Extremes::<A, FAN, DENSE>::sealed(MinMaxSummary { min, max }, &leaf.0, None, 1)
    }

    #[inline(always)]
    fn seal_branch<const K: usize>(
        self,
        _nodes: &Extremes<A, FAN, DENSE>,
        branch: &mut Branch<A, FAN>,
        spans: impl Spans,
        fresh: [(usize, A::Summary); K],
    ) -> A::Summary {
        let (mut mins, mut maxes, len) = ([(0, 0); K], [(0, 0); K], spans.len(0));
        for (index, (lane, child)) in fresh.iter().enumerate() {
            let MinMaxSummary { min, max } = A::extremes(child);
            (mins[index], maxes[index]) = ((*lane, min), (*lane, max));
            branch.tallies.set(*lane, A::tally(child, len));
        }
        let min = branch.min.extreme::<LEAST, I, K>(self, sealable(spans), mins);
        let max = branch.max.extreme::<GREATEST, I, K>(self, sealable(spans), maxes);
        branch.min.rebase(self, max);
        branch.max.rebase(self, max);
        Extremes::<A, FAN, DENSE>::sealed(
            MinMaxSummary { min, max },
            &branch.max.0,
            Some(&branch.tallies),
            len,
        )
    }

    #[inline(always)]
    fn begin_fold(self, _nodes: &Extremes<A, FAN, DENSE>) -> Self::Partial {
        Partial {
            least: Best::new(self),
            greatest: Best::new(self),
            len: 0,
            tally: Tally::default(),
        }
    }

    #[inline(always)]
    fn fold_leaf(
        self,
        at: Visit<Extremes<A, FAN, DENSE>, impl Spans>,
        leaf: &Row<LEAF>,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        let mut offsets = *leaf;
        if DENSE {
            offsets.fill(self, Extremes::stale_lanes(&at), 0);
        }
        fold.least.offer(self, &offsets, mask(&at.lanes), at.carry.max);
        fold.greatest.offer(self, &offsets, mask(&at.lanes), at.carry.max);
        Extremes::tally_into(at, &leaf.0, None, fold);
    }

    #[inline(always)]
    fn fold_branch(
        self,
        at: Visit<Extremes<A, FAN, DENSE>, impl Spans>,
        branch: &Branch<A, FAN>,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        // A stale branch has one value, which the leaf under it will offer.
        let lanes = mask(&at.lanes) & !Extremes::stale_lanes(&at);
        fold.least.offer(self, &branch.min, lanes, at.carry.max);
        fold.greatest.offer(self, &branch.max, lanes, at.carry.max);
        Extremes::tally_into(at, &branch.max.0, Some(&branch.tallies), fold);
    }

    #[inline(always)]
    fn finish_fold(self, _nodes: &Extremes<A, FAN, DENSE>, fold: Self::Partial) -> A::Summary {
        let extremes = MinMaxSummary { min: fold.least.get(), max: fold.greatest.get() };
        A::summary(extremes, fold.len, fold.tally, i64::MAX)
    }

    #[inline(always)]
    fn double_lane(self, lanes: &mut [i64], lane: usize) {
        let mut row = Row::<LEAF>(std::array::from_fn(|lane| lanes[lane]));
        row.double_lane(self, lane);
        lanes.copy_from_slice(&row.0);
    }
}
