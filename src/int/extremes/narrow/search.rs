//! Searches a node at a time: one test passes over all its lanes in the range, and only the node in
//! which the search ends is looked into.

use super::fold::Fold;
use super::small::Small;
use super::tree::{shift, Narrow, Tree};
use crate::int::extremes::nodes::{Branch, LEAF};
use crate::int::extremes::tally::{Tallied, FAN};
use crate::simd::{mask, I64s, Isa, Mask, Row};
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

/// Its values, and the `offset` of a node's maximum, are counted from the root's maximum.
struct Search<'a, const FORWARD: bool, A: Tallied, W: Isa> {
    narrow: &'a Narrow<A, W>,
    reached: &'a mut dyn FnMut(&A::Summary) -> bool,
    /// The elements passed over.
    seen: Small,
}

/// Some lanes of a node. Leaves have height 0.
struct Part {
    height: usize,
    index: usize,
    lanes: Range<usize>,
    offset: i64,
    /// How many nodes are stale, on the path through it.
    stale: usize,
}

pub(super) fn search<const FORWARD: bool, A: Tallied>(
    narrow: &Narrow<A, impl Isa>,
    ends: [usize; 2],
    reached: &mut dyn FnMut(&A::Summary) -> bool,
) -> Option<usize> {
    let isa = narrow.tree.worker;
    isa.enable(
        #[inline(always)]
        move || {
            let mut search = Search::<FORWARD, A, _> { narrow, reached, seen: Small::EMPTY };
            let part = search.between(isa, ends).break_value()?;
            Some(search.descend(isa, part))
        },
    )
}

/// The lanes of `node` that are among the lanes `start..end` of its level.
#[inline(always)]
fn clip<const N: usize>(node: usize, start: usize, end: usize) -> Range<usize> {
    start.saturating_sub(node * N).min(N)..(end - node * N).min(N)
}

impl<const FORWARD: bool, A: Tallied, W: Isa> Search<'_, FORWARD, A, W> {
    /// Goes up the path to the near end, as far as the node where the two part, and down the far one.
    #[inline(always)]
    fn between(&mut self, isa: impl Isa, [first, last]: [usize; 2]) -> ControlFlow<Part> {
        let (narrow, near) = (self.narrow, if FORWARD { first } else { last });
        narrow.tree.expect_visit(near);
        let stale = narrow.stale_nodes(near);
        let mut offset = narrow.leaf_offset(near, stale);
        let leaf = |index, offset, stale| Part {
            height: 0,
            index,
            lanes: clip::<LEAF>(index, first, last + 1),
            offset,
            stale,
        };
        let (mut a, mut b, mut level) = (first / LEAF, last / LEAF, 0);
        self.pass_leaf(isa, leaf(near / LEAF, offset, stale))?;
        if a == b {
            return Continue(());
        }
        loop {
            let (near, far) = if FORWARD { (a, b) } else { (b, a) };
            let (index, branch) = (near / FAN, narrow.branch(level, near / FAN, stale));
            offset -= branch.max.0[near % FAN];
            let lanes = clip::<FAN>(index, a + 1, b);
            self.pass_branch(isa, branch, Part { height: level + 1, index, lanes, offset, stale })?;
            if a / FAN == b / FAN {
                offset += branch.max.0[far % FAN];
                break;
            }
            (a, b, level) = (a / FAN, b / FAN, level + 1);
        }
        let far = if FORWARD { last } else { first };
        let stale = narrow.stale_nodes(far);
        for level in (0..level).rev() {
            let (index, lane) = Tree::<A, W>::step(level, far);
            let (branch, lanes) =
                (narrow.branch(level, index, stale), if FORWARD { 0..lane } else { lane + 1..FAN });
            self.pass_branch(isa, branch, Part { height: level + 1, index, lanes, offset, stale })?;
            offset += branch.max.0[lane];
        }
        self.pass_leaf(isa, leaf(far / LEAF, offset, stale))
    }

    #[inline(always)]
    fn pass_leaf(&mut self, isa: impl Isa, part: Part) -> ControlFlow<Part> {
        let mut fold = Fold::new(isa);
        fold.leaf::<A>(self.narrow.leaf(part.index, part.stale), part.lanes.clone(), part.offset);
        self.pass(fold.small::<A>(part.lanes.len()), part)
    }

    #[inline(always)]
    fn pass_branch(
        &mut self,
        isa: impl Isa,
        branch: &Branch<A, FAN>,
        part: Part,
    ) -> ControlFlow<Part> {
        let (mut fold, shift) = (Fold::new(isa), shift(part.height - 1));
        fold.branch((branch, shift), part.lanes.clone(), part.offset);
        self.pass(fold.small::<A>(part.lanes.len() << shift), part)
    }

    /// Passes over `part`, unless the search ends in it.
    #[inline(always)]
    fn pass(&mut self, small: Small, part: Part) -> ControlFlow<Part> {
        if self.ends_in(small) && !part.lanes.is_empty() {
            return Break(part);
        }
        Continue(())
    }

    /// Passes over `small`, or tells that the search ends in it.
    #[inline(always)]
    fn ends_in(&mut self, small: Small) -> bool {
        let seen = self.seen.join::<A>(small);
        let ends = (self.reached)(&seen.summary::<A>(self.narrow.tree.top().carry.max));
        if !ends {
            self.seen = seen;
        }
        ends
    }

    /// Finds where the search ends in a part, knowing that it does.
    #[inline(always)]
    fn descend(
        mut self,
        isa: impl Isa,
        Part { height, mut index, lanes, mut offset, mut stale }: Part,
    ) -> usize {
        let (narrow, mut lanes) = (self.narrow, mask(&lanes));
        for level in (0..height).rev() {
            let (branch, shift) = (narrow.branch(level, index, stale), shift(level));
            let telling = self.telling(isa, [&branch.min, &branch.max], lanes, offset);
            let lane = self.scan::<FAN>(telling, |lane| Small::lane(branch, shift, lane, offset));
            stale = if narrow.filled && branch.hides_stale(lane) { level + 1 } else { 0 };
            (index, lanes, offset) = (index * FAN + lane, Mask::MAX, offset + branch.max.0[lane]);
        }
        let leaf = narrow.leaf(index, stale);
        let telling = self.telling(isa, [leaf; 2], lanes, offset);
        index * LEAF + self.scan::<LEAF>(telling, |lane| Small::single(offset + leaf.0[lane]))
    }

    /// Those of `lanes` that would change the summary of what was seen.
    #[inline(always)]
    fn telling<const N: usize>(
        &self,
        isa: impl Isa,
        [mins, maxes]: [&Row<N>; 2],
        lanes: Mask,
        offset: i64,
    ) -> Mask {
        let (least, greatest) =
            (isa.splat_i64(self.seen.min - offset), isa.splat_i64(self.seen.max - offset));
        let mut telling = 0;
        for part in 0..N / 8 {
            let beyond = (mins.load(isa, part) - least) | (greatest - maxes.load(isa, part));
            telling |= beyond.negative_lanes() << (8 * part) & lanes;
        }
        // None is left only if a test has changed its answer.
        if A::TALLIES || telling == 0 {
            return lanes % (1 << N);
        }
        telling
    }

    /// Finds which of one or more `lanes` the search ends in.
    #[inline(always)]
    fn scan<const N: usize>(&mut self, mut lanes: Mask, small: impl Fn(usize) -> Small) -> usize {
        loop {
            let lane = if FORWARD { lanes.trailing_zeros() } else { lanes.ilog2() } as usize % N;
            lanes &= !(1 << lane);
            if lanes == 0 || self.ends_in(small(lane)) {
                return lane;
            }
        }
    }
}
