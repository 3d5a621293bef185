//! Changes a range in place. The paths to its two ends go in step, so their cache misses overlap.

use super::node::{in_use, Leaf, Link, LEAF_LOAD};
use super::tree::Sparse;
use crate::tree::nodes::{Algebraic, Arithmetic, Nodes, Spans, Subtree, Visit};
use crate::tree::walk::shape::Walk;
use std::ops::Range;

struct Write<'a, N: Nodes, W> {
    nodes: &'a N,
    worker: W,
    change: &'a N::Change,
    /// If not 0, the change lands on this many new elements after the tree's last.
    added: u64,
    /// What happened at each end of the range.
    ends: [Outcome; 2],
}

#[derive(Clone, Copy, Default)]
struct Outcome {
    runs_gained: i64,
    /// Whether the runs that meet there were in one leaf, and so were merged if equal.
    merged: bool,
    /// Whether its leaf is left outside its resting load.
    restless: bool,
}

impl<N: Algebraic> Sparse<N> {
    /// With `added`, `range` is the last element, and the change is a fill of that many after it.
    pub(super) fn write(
        &mut self,
        worker: impl Arithmetic<N>,
        range: Range<u64>,
        change: &N::Change,
        added: u64,
    ) {
        let Self { nodes, root: Some(root) } = self else { return };
        let mut write = Write { nodes, worker, change, added, ends: Default::default() };
        let carry = &root.top.carry;
        let (_, summary) =
            write.under(None, &mut root.link, [carry; 2], range.start, range.end - 1);
        root.top = Subtree::sealed(nodes, summary);
        root.len += added;
        let (ends, len) = (write.ends, root.len);
        let lone_leaf_fits = root.height == 0 && root.link.runs <= *LEAF_LOAD.end() as u64;
        for (end, position) in ends.iter().zip([range.start, range.end - 1]) {
            if end.restless && !lone_leaf_fits {
                self.rebalance(position);
            }
        }
        for (end, position) in ends.iter().zip([range.start, range.end + added]) {
            if !end.merged && 0 < position && position < len {
                self.merge_across(position);
            }
        }
    }

    /// Merges the runs of two leaves that meet at `position`, if they are equal.
    #[inline(never)]
    fn merge_across(&mut self, position: u64) {
        if self.get(position - 1) == self.get(position) {
            self.splice(position..position, &[]);
        }
    }
}

impl<N: Algebraic, W: Arithmetic<N>> Write<'_, N, W> {
    /// Changes the elements from offset `first` of `left` to offset `last` of `right`, and returns
    /// those nodes' summaries. Until the paths part, `right` stands for both.
    fn under(
        &mut self,
        mut left: Option<&mut Link<N>>,
        right: &mut Link<N>,
        carries: [&N::Carry; 2],
        first: u64,
        last: u64,
    ) -> (Option<N::Summary>, N::Summary) {
        self.worker.enter(
            #[inline(always)]
            move || {
                let summaries = match right.is_leaf() {
                    true => self.leaves(left.as_deref_mut(), right, carries, first, last),
                    false => self.branches(left.as_deref_mut(), right, carries, first, last),
                };
                right.runs = right.runs.wrapping_add_signed(self.ends[1].runs_gained);
                let left = left.unwrap_or(right);
                left.runs = left.runs.wrapping_add_signed(self.ends[0].runs_gained);
                summaries
            },
        )
    }

    #[inline(always)]
    fn branches(
        &mut self,
        left: Option<&mut Link<N>>,
        right: &mut Link<N>,
        [a_carry, b_carry]: [&N::Carry; 2],
        first: u64,
        last: u64,
    ) -> (Option<N::Summary>, N::Summary) {
        let Self { nodes, worker, change, .. } = *self;
        let (mut a, b) = (left.map(Link::branch_mut), right.branch_mut());
        let a_step = a.as_deref().unwrap_or(b).step(worker, nodes, a_carry, first);
        let b_step = b.step(worker, nodes, b_carry, last);
        let (a_lane, b_lane, mut start) = (a_step.lane, b_step.lane, a_step.lane + 1);
        if let Some(a) = &mut a {
            let spans = a.ends.spans(worker);
            let at = Visit::new(nodes, spans, a_carry, start..spans.count());
            worker.push_branch(at, &mut a.lanes, change);
            start = 0;
        }
        let at = Visit::new(nodes, b.ends.spans(worker), b_carry, start..b_lane);
        worker.push_branch(at, &mut b.lanes, change);

        let (earlier, later) = b.children.split_at_mut(b_lane);
        let a_child = match &mut a {
            Some(a) => a.children[a_lane].as_mut(),
            None => earlier.get_mut(a_lane).map(in_use),
        };
        let carries = [&a_step.carry, &b_step.carry];
        let (below_left, below_right) =
            self.under(a_child, in_use(&mut later[0]), carries, a_step.offset, b_step.offset);

        if self.added > 0 {
            b.ends.lengthen(self.added);
        }
        let (spans, fresh) = (b.ends.spans(worker), (b_lane, below_right));
        let left = match (a, below_left) {
            (None, Some(child)) => {
                let fresh = [(a_lane, child), fresh];
                return (None, worker.seal_branch(nodes, &mut b.lanes, spans, fresh));
            }
            (Some(a), Some(child)) => {
                let spans = a.ends.spans(worker);
                Some(worker.seal_branch(nodes, &mut a.lanes, spans, [(a_lane, child)]))
            }
            (_, None) => None,
        };
        (left, worker.seal_branch(nodes, &mut b.lanes, spans, [fresh]))
    }

    #[inline(always)]
    fn leaves(
        &mut self,
        left: Option<&mut Link<N>>,
        right: &mut Link<N>,
        [a_carry, b_carry]: [&N::Carry; 2],
        mut first: u64,
        mut last: u64,
    ) -> (Option<N::Summary>, N::Summary) {
        let Self { nodes, worker, change, added, .. } = *self;
        let (mut a, b) = (left.map(Link::leaf_mut), right.leaf_mut());
        if added > 0 {
            b.ends.lengthen(added);
            (first, last) = (last + 1, last + added);
        }
        let start = self.cut(0, a.as_deref_mut().unwrap_or(b), first);
        let end = self.cut(1, b, last + 1);
        let from = if a.is_some() { 0 } else { start };
        let at = Visit::new(nodes, b.ends.spans(worker), b_carry, from..end);
        worker.push_leaf(at, &mut b.lanes, change);
        // The end goes first, since a merge renumbers the lanes after it.
        self.merge(1, b, end);
        let mut left = None;
        if let Some(a) = a {
            let spans = a.ends.spans(worker);
            let at = Visit::new(nodes, spans, a_carry, start..spans.count());
            worker.push_leaf(at, &mut a.lanes, change);
            self.merge(0, a, start);
            left = Some(self.seal(0, a));
        } else {
            self.merge(0, b, start);
        }
        (left, self.seal(1, b))
    }

    /// Makes a run start at `offset`, and returns its lane; at the leaf's end, the next free lane.
    #[inline(always)]
    fn cut(&mut self, end: usize, leaf: &mut Leaf<N>, offset: u64) -> usize {
        if offset == leaf.ends.len() {
            return leaf.ends.count(self.worker);
        }
        let lane = leaf.ends.lane_at(self.worker, offset);
        if leaf.ends.start(lane) == offset {
            return lane;
        }
        leaf.ends.cut(self.worker, lane, offset);
        self.worker.double_lane(N::stored(&mut leaf.lanes), lane);
        self.ends[end].runs_gained += 1;
        lane + 1
    }

    /// Merges `lane` with the one before it, if both are in `leaf` and they are equal.
    #[inline(always)]
    fn merge(&mut self, end: usize, leaf: &mut Leaf<N>, lane: usize) {
        let (stored, end) = (N::stored(&mut leaf.lanes), &mut self.ends[end]);
        end.merged = 0 < lane && lane < leaf.ends.count(self.worker);
        if end.merged && stored[lane - 1] == stored[lane] {
            stored[lane..].rotate_left(1);
            leaf.ends.join(lane);
            end.runs_gained -= 1;
        }
    }

    #[inline(always)]
    fn seal(&mut self, end: usize, leaf: &mut Leaf<N>) -> N::Summary {
        let spans = leaf.ends.spans(self.worker);
        self.ends[end].restless = !LEAF_LOAD.contains(&spans.count());
        self.worker.seal_leaf(self.nodes, &mut leaf.lanes, spans)
    }
}
