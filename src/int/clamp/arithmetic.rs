//! The hot operations, on vectors.

use super::nodes::{Bounded, Bounds, Branch, Clamping, FAN, LEAF};
use super::summary::{ClampSummary, Top};
use crate::simd::{lanes_outside, I64s, Isa, Mask, Portable, Row};
use crate::tree::nodes::{Arithmetic, End, Nodes, Spans, Visit};

/// [`Bounds`] for each lane.
#[derive(Clone, Copy)]
struct Lanes<V> {
    offset: V,
    min: V,
    max: V,
}

impl<V: I64s> Lanes<V> {
    #[inline(always)]
    fn splat(isa: impl Isa<I64s = V>, Bounds { offset, min, max }: Bounds) -> Self {
        Self { offset: isa.splat_i64(offset), min: isa.splat_i64(min), max: isa.splat_i64(max) }
    }

    #[inline(always)]
    fn of(isa: impl Isa<I64s = V>, Branch { offset, min, max, .. }: &Branch) -> Self {
        Self { offset: isa.load_i64(offset), min: isa.load_i64(min), max: isa.load_i64(max) }
    }

    #[inline(always)]
    fn apply(self, values: V) -> V {
        (values + self.offset).max(self.min).min(self.max)
    }

    #[inline(always)]
    fn then(self, later: Self) -> Self {
        let (min, max) = (later.apply(self.min), later.apply(self.max));
        Self { offset: self.offset + later.offset, min, max }
    }
}

/// A [`ClampSummary`] for each lane. In each pair, the first is of the minimum.
#[derive(Clone, Copy)]
struct Parts<V> {
    extremes: [V; 2],
    counts: [V; 2],
    nexts: [V; 2],
    sum: V,
}

impl<V: I64s> Parts<V> {
    /// Each lane has 2^`shift` of its value.
    #[inline(always)]
    fn flat(isa: impl Isa<I64s = V>, values: V, shift: u32) -> Self {
        let nexts = [isa.splat_i64(i64::MAX), isa.splat_i64(i64::MIN)];
        let (counts, sum) = ([isa.splat_i64(1 << shift); 2], values.shifted(shift));
        Self { extremes: [values; 2], counts, nexts, sum }
    }

    /// The lanes of `branch`, which have these bounds and 2^`shift` elements each.
    #[inline(always)]
    fn under(
        isa: impl Isa<I64s = V>,
        branch: &Branch,
        Lanes { offset, min, max }: Lanes<V>,
        shift: u32,
    ) -> Self {
        let (bottoms, tops) = (isa.load_i64(&branch.bottoms), isa.load_i64(&branch.tops));
        let (least, greatest) = (isa.load_i64(&branch.least), isa.load_i64(&branch.greatest));
        let outer = (min - offset).times(bottoms) + (max - offset).times(tops);
        let parts = Self {
            extremes: [min, max],
            counts: [bottoms, tops],
            nexts: [(least + offset).min(max), (greatest + offset).max(min)],
            sum: isa.load_i64(&branch.sum) + outer + offset.shifted(shift),
        };
        Self { extremes: [min, max], ..parts.select(min.equals(max), Self::flat(isa, min, shift)) }
    }

    /// Empties the lanes that are all ones in `hidden`.
    #[inline(always)]
    fn without(self, isa: impl Isa<I64s = V>, hidden: V) -> Self {
        let (far, zero) = ([isa.splat_i64(i64::MAX), isa.splat_i64(i64::MIN)], isa.splat_i64(0));
        self.select(hidden, Self { extremes: far, counts: [zero; 2], nexts: far, sum: zero })
    }

    #[inline(always)]
    fn select(self, chosen: V, other: Self) -> Self {
        #[inline(always)]
        fn pair<V: I64s>(own: [V; 2], chosen: V, other: [V; 2]) -> [V; 2] {
            [own[0].select(chosen, other[0]), own[1].select(chosen, other[1])]
        }
        Self {
            extremes: pair(self.extremes, chosen, other.extremes),
            counts: pair(self.counts, chosen, other.counts),
            nexts: pair(self.nexts, chosen, other.nexts),
            sum: self.sum.select(chosen, other.sum),
        }
    }
}

/// The summary of all the lanes of `parts`.
#[inline(always)]
fn total<I: Isa, const N: usize>(isa: I, parts: [Parts<I::I64s>; N]) -> ClampSummary {
    let ([mut mins, mut maxes], zero) = (parts[0].extremes, isa.splat_i64(0));
    for part in &parts[1..] {
        (mins, maxes) = (mins.min(part.extremes[0]), maxes.max(part.extremes[1]));
    }
    let (min, max) = (mins.least(), maxes.greatest());
    let ([mut bottoms, mut tops, mut sums], [mut next_mins, mut next_maxes]) =
        ([zero; 3], [zero; 2]);
    for (index, Parts { extremes: [mins, maxes], counts, nexts, sum }) in
        parts.into_iter().enumerate()
    {
        let (is_bottom, is_top) =
            (mins.equals(isa.splat_i64(min)), maxes.equals(isa.splat_i64(max)));
        bottoms = bottoms + zero.select(is_bottom, counts[0]);
        tops = tops + zero.select(is_top, counts[1]);
        let (above, below) = (mins.select(is_bottom, nexts[0]), maxes.select(is_top, nexts[1]));
        (next_mins, next_maxes) = match index {
            0 => (above, below),
            _ => (next_mins.min(above), next_maxes.max(below)),
        };
        sums = sums + sum;
    }
    ClampSummary {
        sum: sums.sum().into(),
        top: Top { value: max, count: tops.sum() as u64, next: next_maxes.greatest() },
        bottom: Top { value: !min, count: bottoms.sum() as u64, next: !next_mins.least() },
    }
}

/// Applies the carry to every lane, and then `change` to those visited; if it `SINKS`, only to those
/// that decide it. Returns those, and the lanes that it would not change.
#[inline(always)]
fn push<const SINKS: bool>(
    isa: impl Isa,
    at: Visit<impl Nodes<Carry = Bounds>, impl Spans>,
    branch: &mut Branch,
    change: Bounds,
) -> Mask {
    let old = Lanes::of(isa, branch).then(Lanes::splat(isa, *at.carry));
    let new = old.then(Lanes::splat(isa, change));
    let mut left = isa.load_i64(&lanes_outside(&at.lanes));
    if SINKS {
        let (least, greatest) = (isa.load_i64(&branch.least), isa.load_i64(&branch.greatest));
        let stays_inside = (least + new.offset).exceeds(new.min);
        let stays_inside =
            isa.splat_i64(0).select(stays_inside, new.max.exceeds(greatest + new.offset));
        left = left | isa.splat_i64(-1).without(stays_inside | new.min.equals(new.max));
    }
    branch.offset = new.offset.select(left, old.offset).to_array();
    branch.min = new.min.select(left, old.min).to_array();
    branch.max = new.max.select(left, old.max).to_array();
    let moved = (new.offset - old.offset) | (new.min - old.min) | (new.max - old.max);
    !left.without(moved.equals(isa.splat_i64(0))).negative_lanes()
}

impl<I: Isa, A: Clamping> Arithmetic<Bounded<A>> for I {
    type Partial = ClampSummary;
    type Rare = Portable;

    #[inline(always)]
    fn push_leaf(
        self,
        at: Visit<Bounded<A>, impl Spans>,
        leaf: &mut Row<LEAF>,
        change: Option<&Bounds>,
    ) {
        let (carry, hidden) =
            (Lanes::splat(self, *at.carry), Row::<LEAF>(lanes_outside(&at.lanes)));
        let change = Lanes::splat(self, *change.unwrap_or(&Bounds::NONE));
        for half in 0..2 {
            let old = carry.apply(leaf.load(self, half));
            leaf.store(half, change.apply(old).select(hidden.load(self, half), old));
        }
    }

    #[inline(always)]
    fn push_branch(
        self,
        at: Visit<Bounded<A>, impl Spans>,
        branch: &mut Branch,
        change: Option<&Bounds>,
    ) {
        push::<false>(self, at, branch, *change.unwrap_or(&Bounds::NONE));
    }

    #[inline(always)]
    fn sink_branch(
        self,
        at: Visit<Bounded<A>, impl Spans>,
        branch: &mut Branch,
        change: &Bounds,
    ) -> Mask {
        push::<true>(self, at, branch, *change)
    }

    #[inline(always)]
    fn seal_leaf(
        self,
        _nodes: &Bounded<A>,
        leaf: &mut Row<LEAF>,
        _spans: impl Spans,
    ) -> ClampSummary {
        total(
            self,
            [Parts::flat(self, leaf.load(self, 0), 0), Parts::flat(self, leaf.load(self, 1), 0)],
        )
    }

    #[inline(always)]
    fn seal_branch<const K: usize>(
        self,
        nodes: &Bounded<A>,
        branch: &mut Branch,
        spans: impl Spans,
        fresh: [(usize, ClampSummary); K],
    ) -> ClampSummary {
        for (lane, summary) in fresh {
            nodes.set_lane(branch, lane, spans.len(lane), summary);
        }
        total(
            self,
            [Parts::under(self, branch, Lanes::of(self, branch), spans.len(0).trailing_zeros())],
        )
    }

    #[inline(always)]
    fn begin_fold(self, nodes: &Bounded<A>) -> ClampSummary {
        nodes.0.empty()
    }

    #[inline(always)]
    fn fold_leaf(
        self,
        at: Visit<Bounded<A>, impl Spans>,
        leaf: &Row<LEAF>,
        _end: End,
        fold: &mut ClampSummary,
    ) {
        let (carry, hidden) =
            (Lanes::splat(self, *at.carry), Row::<LEAF>(lanes_outside(&at.lanes)));
        let low = Parts::flat(self, carry.apply(leaf.load(self, 0)), 0)
            .without(self, hidden.load(self, 0));
        let high = Parts::flat(self, carry.apply(leaf.load(self, 1)), 0)
            .without(self, hidden.load(self, 1));
        *fold = at.nodes.0.combine(fold, &total(self, [low, high]));
    }

    #[inline(always)]
    fn fold_branch(
        self,
        at: Visit<Bounded<A>, impl Spans>,
        branch: &Branch,
        _end: End,
        fold: &mut ClampSummary,
    ) {
        let bounds = Lanes::of(self, branch).then(Lanes::splat(self, *at.carry));
        let parts = Parts::under(self, branch, bounds, at.spans.len(0).trailing_zeros());
        let parts = parts.without(self, self.load_i64(&lanes_outside::<FAN>(&at.lanes)));
        *fold = at.nodes.0.combine(fold, &total(self, [parts]));
    }

    #[inline(always)]
    fn finish_fold(self, _nodes: &Bounded<A>, fold: ClampSummary) -> ClampSummary {
        fold
    }
}
