//! Nodes for values so small that every sum fits in `i64`.
//!
//! No clamp is ever stored as pending. One that a lane decides moves only its extremes, so a child
//! catches up by taking its lane's offset and then keeping between its lane's extremes. What lies
//! strictly between those, the *inner* values, moves by the offset alone.
//!
//! A lane is *flat* if its extremes are equal. Its other rows then mean nothing, and may wrap.

use super::adjust::Adjust;
use super::summary::{ClampSummary, Top};
use crate::algebra::kernel::Opaque;
use crate::algebra::Algebra;
use crate::simd::Row;
use crate::tree::nodes::{padded, Change, Nodes, Spans, Subtree};
use crate::tuned::CacheLine;
use std::borrow::Borrow;

pub(super) const LEAF: usize = 16;
pub(super) const FAN: usize = 8;

/// No value is as large as 2 to this power, which leaves room for offsets.
pub(super) const MOST_BITS: u32 = 58;

pub(super) trait Clamping:
    Algebra<Value = i64, Summary = ClampSummary, Update = Adjust> + Copy + Opaque
{
}

impl<A: Algebra<Value = i64, Summary = ClampSummary, Update = Adjust> + Copy + Opaque> Clamping
    for A
{
}

#[derive(Clone)]
pub(super) struct Bounded<A>(pub(super) A);

/// Adds `offset`, and then keeps a value in `min..=max`. It is both a change and a carry.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) offset: i64,
    pub(super) min: i64,
    pub(super) max: i64,
}

impl Bounds {
    pub(super) const NONE: Self = Self { offset: 0, min: i64::MIN, max: i64::MAX };

    #[inline(always)]
    fn apply(&self, value: i64) -> i64 {
        value.wrapping_add(self.offset).max(self.min).min(self.max)
    }
}

#[derive(Clone, Default)]
pub(super) struct Branch {
    pub(super) min: [i64; FAN],
    pub(super) max: [i64; FAN],
    pub(super) offset: [i64; FAN],
    /// How many elements have each extreme.
    pub(super) bottoms: [i64; FAN],
    pub(super) tops: [i64; FAN],
    /// The least, the greatest and the sum of the inner values, each less the offset. With no inner
    /// values, the first is at or over the maximum, and the second at or under the minimum.
    pub(super) least: [i64; FAN],
    pub(super) greatest: [i64; FAN],
    pub(super) sum: [i64; FAN],
}

/// What the elements at the extremes sum to, each less the `offset`.
#[inline(always)]
fn outer_sum(Bounds { offset, min, max }: Bounds, bottoms: i64, tops: i64) -> i64 {
    let sum = |value: i64, count: i64| value.wrapping_sub(offset).wrapping_mul(count);
    sum(min, bottoms).wrapping_add(sum(max, tops))
}

impl Branch {
    /// Takes in a child of `len` elements, which has yet to see `offset`.
    #[inline(always)]
    fn set(
        &mut self,
        lane: usize,
        len: u64,
        ClampSummary { sum, top, bottom }: ClampSummary,
        offset: i64,
    ) {
        let bounds = Bounds { offset, min: !bottom.value, max: top.value };
        (self.min[lane], self.max[lane], self.offset[lane]) = (bounds.min, bounds.max, offset);
        (self.bottoms[lane], self.tops[lane]) = (bottom.count as i64, top.count as i64);
        self.least[lane] = (!bottom.next).wrapping_sub(offset);
        self.greatest[lane] = top.next.wrapping_sub(offset);
        let outer = outer_sum(bounds, self.bottoms[lane], self.tops[lane]);
        self.sum[lane] =
            (sum as i64).wrapping_sub(outer).wrapping_sub(offset.wrapping_mul(len as i64));
    }
}

impl<A: Clamping> Nodes for Bounded<A> {
    const LEAF: usize = LEAF;
    const FAN: usize = FAN;
    const LIFTS: bool = false;

    type Algebra = A;
    type Value = i64;
    type Summary = ClampSummary;
    type Update = Adjust;
    type Change = Bounds;
    type Carry = Bounds;
    type Leaf = Row<LEAF>;
    type Branch = Branch;
    type Alignment = CacheLine;

    #[inline(always)]
    fn algebra(&self) -> &A {
        &self.0
    }

    #[inline(always)]
    fn change(&self, change: Change<Adjust, i64>) -> Bounds {
        match change {
            Change::Update(adjust) => {
                let [min, max] = [-1, 1].map(|sign| adjust.apply(sign << MOST_BITS));
                Bounds { offset: adjust.shift(), min, max }
            }
            Change::Fill(value) => Bounds { offset: 0, min: value, max: value },
        }
    }

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<i64>]) -> Row<LEAF> {
        Row(padded(values, |value| *value.borrow()))
    }

    #[inline(always)]
    fn branch(&self, children: &[impl Borrow<Subtree<Self>>], spans: impl Spans) -> Branch {
        let mut branch = Branch::default();
        for lane in 0..FAN {
            let child = children[lane.min(children.len() - 1)].borrow();
            branch.set(lane, spans.len(lane), child.summary, child.carry.offset);
        }
        branch
    }

    #[inline(always)]
    fn settled(&self, _summary: &ClampSummary) -> Bounds {
        Bounds::NONE
    }

    #[inline(always)]
    fn pushed(&self) -> Bounds {
        Bounds::NONE
    }

    #[inline(always)]
    fn descend(&self, branch: &Branch, carry: &Bounds, lane: usize) -> Bounds {
        let (min, max) = (carry.apply(branch.min[lane]), carry.apply(branch.max[lane]));
        Bounds { offset: branch.offset[lane].wrapping_add(carry.offset), min, max }
    }

    #[inline(always)]
    fn value(&self, leaf: &Row<LEAF>, carry: &Bounds, lane: usize) -> i64 {
        carry.apply(leaf.0[lane])
    }

    #[inline(always)]
    fn summary(&self, branch: &Branch, carry: &Bounds, lane: usize, len: u64) -> ClampSummary {
        let bounds @ Bounds { offset, min, max } = self.descend(branch, carry, lane);
        if min == max {
            return self.0.repeat(&min, len);
        }
        let (bottoms, tops) = (branch.bottoms[lane], branch.tops[lane]);
        let (least, greatest) = (branch.least[lane] + offset, branch.greatest[lane] + offset);
        let sum = branch.sum[lane].wrapping_add(outer_sum(bounds, bottoms, tops));
        ClampSummary {
            sum: sum.wrapping_add(offset.wrapping_mul(len as i64)).into(),
            top: Top { value: max, count: tops as u64, next: greatest.max(min) },
            bottom: Top { value: !min, count: bottoms as u64, next: !least.min(max) },
        }
    }

    #[inline(always)]
    fn values(leaf: &mut Row<LEAF>) -> &mut [i64] {
        &mut leaf.0
    }

    #[inline(always)]
    fn set_lane(&self, branch: &mut Branch, lane: usize, len: u64, summary: ClampSummary) {
        branch.set(lane, len, summary, 0);
    }

    fn split_lane(&self, _: &mut Branch, _: &Bounds, _: usize, _: [ClampSummary; 2]) {
        unreachable!("these nodes serve a dense tree alone")
    }
}
