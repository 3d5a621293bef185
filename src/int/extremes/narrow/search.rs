//! Searches a node at a time: one test passes over all its lanes in the range, and only the node in
//! which the search ends is bisected. It is for an algebra with no tally.

use super::fold::Fold;
use super::tree::Tree;
use crate::algebra::store::FirstReached;
use crate::int::extremes::nodes::LEAF;
use crate::int::extremes::tally::{Tallied, Tally, FAN};
use crate::int::min_max_summary::MinMaxSummary;
use crate::simd::{Isa, Row};
use std::ops::Range;

/// Its values are counted from the root's maximum.
struct Search<'a, A: Tallied> {
    tree: &'a Tree<A>,
    first_reached: FirstReached<'a, A::Summary>,
    /// The extremes of the elements passed over.
    seen: MinMaxSummary,
}

/// Some lanes of a node, whose maximum is at `offset`. Leaves have height 0.
struct Part {
    height: usize,
    index: usize,
    lanes: Range<usize>,
    offset: i64,
}

pub(in crate::int::extremes) fn search<'a, const FORWARD: bool, A: Tallied>(
    isa: impl Isa,
    tree: &'a Tree<A>,
    [first, last]: [usize; 2],
    first_reached: FirstReached<'a, A::Summary>,
) -> Option<usize> {
    isa.enable(
        #[inline(always)]
        move || {
            let seen = MinMaxSummary { min: 0, max: i64::MIN / 2 };
            let mut search = Search { tree, first_reached, seen };
            let (near, far) = if FORWARD { (first, last) } else { (last, first) };
            // Where the maximum of a node at `height` lies from its parent's.
            let drop =
                |height: usize, index: usize| tree.levels[height][index / FAN].max.0[index % FAN];
            let (mut offset, mut index) = (0, near / LEAF);
            for height in 0..tree.levels.len() {
                (offset, index) = (offset + drop(height, index), index / FAN);
            }
            let leaf = |index: usize, offset| {
                let lane = |element: usize| element.saturating_sub(index * LEAF).min(LEAF);
                Part { height: 0, index, lanes: lane(first)..lane(last + 1), offset }
            };
            // Paths go on through the lanes of a branch, so only those between them are covered.
            let branch = |height: usize, index: usize, offset| {
                let shift = Tree::<A>::shift(height - 1);
                let lane = |child: usize| child.saturating_sub(index * FAN).min(FAN);
                Part {
                    height,
                    index,
                    lanes: lane((first >> shift) + 1)..lane(last >> shift),
                    offset,
                }
            };

            // Up the near path to the node where the two part, and then down the far one.
            let mut part = leaf(near / LEAF, offset);
            'ended: {
                loop {
                    let Part { height, index, offset, .. } = part;
                    if !search.passes(isa, &part) {
                        break 'ended;
                    } else if index == far >> Tree::<A>::shift(height) {
                        break;
                    }
                    part = branch(height + 1, index / FAN, offset - drop(height, index));
                }
                loop {
                    let height = part.height.checked_sub(1)?;
                    let index = far >> Tree::<A>::shift(height);
                    let offset = part.offset + drop(height, index);
                    part = if height == 0 {
                        leaf(index, offset)
                    } else {
                        branch(height, index, offset)
                    };
                    if !search.passes(isa, &part) {
                        break 'ended;
                    }
                }
            }
            Some(search.descend::<FORWARD>(part))
        },
    )
}

impl<A: Tallied> Search<'_, A> {
    #[inline(always)]
    fn summary(extremes: MinMaxSummary) -> A::Summary {
        A::summary(extremes, 0, Tally::default(), 0)
    }

    /// Passes over `part`, unless the search ends in it.
    #[inline(always)]
    fn passes(&mut self, isa: impl Isa, part: &Part) -> bool {
        let (mut fold, lanes) = (Fold::new(isa), part.lanes.clone());
        match part.height.checked_sub(1) {
            None => fold.leaf::<A>(&self.tree.leaves[part.index], lanes, part.offset),
            Some(level) => {
                let branch = &*self.tree.levels[level][part.index];
                fold.branch((branch, 0), lanes, part.offset);
            }
        }
        let found = fold.extremes();
        let seen = self.seen.with(found.min, found.max);
        let passes =
            (self.first_reached)(&[Self::summary(seen.moved(self.tree.top().carry.max))]) > 0;
        if passes || part.lanes.is_empty() {
            self.seen = seen;
            return true;
        }
        false
    }

    /// Finds where the search ends in `part`, knowing that it does.
    #[inline(never)]
    fn descend<const FORWARD: bool>(&mut self, part: Part) -> usize {
        let Part { height, mut index, mut lanes, mut offset } = part;
        for branches in self.tree.levels[..height].iter().rev() {
            let branch = &branches[index];
            let lane = self.bisect::<FORWARD, FAN>([&branch.min, &branch.max], lanes, offset);
            (index, lanes, offset) = (index * FAN + lane, 0..LEAF, offset + branch.max.0[lane]);
        }
        index * LEAF + self.bisect::<FORWARD, LEAF>([&*self.tree.leaves[index]; 2], lanes, offset)
    }

    #[inline(always)]
    fn bisect<const FORWARD: bool, const N: usize>(
        &mut self,
        [mins, maxes]: [&Row<N>; 2],
        lanes: Range<usize>,
        offset: i64,
    ) -> usize {
        let (start, last) = (lanes.start, lanes.end.min(N) - 1);
        // Steps past the end stay on the last lane, where the test is known to hold.
        let lane = |step: usize| match FORWARD {
            true => (start + step).min(last) % N,
            false => last.saturating_sub(step).max(start) % N,
        };
        let root = self.tree.top().carry.max;
        let (mut seen, base) = (self.seen.moved(-offset), root + offset);
        let mut before = [Self::summary(seen.moved(base)); N];
        for (step, before) in before[1..].iter_mut().enumerate() {
            seen = seen.with(mins.0[lane(step)], maxes.0[lane(step)]);
            *before = Self::summary(seen.moved(base));
        }
        let passed = (self.first_reached)(&before[1..]) % N;
        self.seen = A::extremes(&before[passed]).moved(root.wrapping_neg());
        lane(passed)
    }
}
