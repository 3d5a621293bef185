//! Folds and changes a range, along the paths to its first and last elements.

use super::{Branch, Leaf, Sparse, LEAF_LOAD, MAX_HEIGHT};
use crate::tree::nodes::{Algebraic, Arithmetic, End, Nodes, Spans, Subtree, Visit, Worker};
use std::ops::Range;

/// An element, as an offset into a node above it.
pub(super) struct Cursor<N: Nodes> {
    pub(super) id: u32,
    pub(super) offset: u64,
    pub(super) carry: N::Carry,
}

impl<N: Nodes> Cursor<N> {
    /// The lane of `branch`, this cursor's node, that leads to the element, and the cursor there.
    #[inline(always)]
    pub(super) fn step(
        &self,
        worker: impl Worker,
        nodes: &N,
        branch: &Branch<N::Branch>,
    ) -> (usize, Self) {
        let lane = branch.ends.lane_at(worker, self.offset);
        let carry = nodes.descend(&branch.lanes, &self.carry, lane);
        (
            lane,
            Self {
                id: branch.children[lane],
                offset: self.offset - branch.ends.start(lane),
                carry,
            },
        )
    }
}

impl<B> Branch<B> {
    #[inline(always)]
    fn seal<N: Nodes<Branch = B>, const K: usize>(
        &mut self,
        worker: impl Arithmetic<N>,
        nodes: &N,
        fresh: [(usize, N::Summary); K],
    ) -> N::Summary {
        worker.seal_branch(nodes, &mut self.lanes, self.ends.spans(worker), fresh)
    }
}

impl<N: Algebraic> Sparse<N> {
    #[inline(always)]
    pub(super) fn cursor(&self, offset: u64) -> Cursor<N> {
        let root = self.root.as_ref().expect("a tree with elements has a root");
        Cursor { id: self.root_id, offset, carry: root.carry.clone() }
    }

    #[inline(always)]
    pub(super) fn fold_with(&self, worker: impl Arithmetic<N>, range: Range<u64>) -> N::Summary {
        let nodes = &self.nodes;
        let mut fold = worker.begin_fold(nodes);
        let (mut left, mut right) = (self.cursor(range.start), self.cursor(range.end - 1));
        for _ in 0..self.height {
            let (a, b) = (&self.branches[left.id], &self.branches[right.id]);
            let ((a_lane, a_below), (b_lane, b_below)) =
                (left.step(worker, nodes, a), right.step(worker, nodes, b));
            let mut start = a_lane + 1;
            if left.id != right.id {
                let spans = a.ends.spans(worker);
                let visit = Visit::new(nodes, spans, &left.carry, start..spans.count());
                worker.fold_branch(visit, &a.lanes, End::Front, &mut fold);
                start = 0;
            }
            let visit = Visit::new(nodes, b.ends.spans(worker), &right.carry, start..b_lane);
            worker.fold_branch(visit, &b.lanes, End::Back, &mut fold);
            (left, right) = (a_below, b_below);
        }
        let (a, b) = (&self.leaves[left.id], &self.leaves[right.id]);
        let (mut start, mut from) = (a.ends.lane_at(worker, left.offset), left.offset);
        if left.id != right.id {
            let spans = a.ends.spans(worker).clipped(from, u64::MAX);
            let visit = Visit::new(nodes, spans, &left.carry, start..spans.count());
            worker.fold_leaf(visit, &a.lanes, End::Front, &mut fold);
            (start, from) = (0, 0);
        }
        let spans = b.ends.spans(worker).clipped(from, right.offset + 1);
        let visit =
            Visit::new(nodes, spans, &right.carry, start..b.ends.lane_at(worker, right.offset) + 1);
        worker.fold_leaf(visit, &b.lanes, End::Back, &mut fold);
        worker.finish_fold(nodes, fold)
    }

    #[inline(always)]
    pub(super) fn apply_with(
        &mut self,
        worker: impl Arithmetic<N>,
        range: Range<u64>,
        change: &N::Change,
    ) {
        let nodes = &self.nodes;
        let (mut left, mut right) = (self.cursor(range.start), self.cursor(range.end - 1));
        let mut path = [[(0, 0); 2]; MAX_HEIGHT];
        let path = &mut path[..self.height];
        for steps in path.iter_mut().rev() {
            let (a_lane, a_below) = left.step(worker, nodes, &self.branches[left.id]);
            let (b_lane, b_below) = right.step(worker, nodes, &self.branches[right.id]);
            *steps = [(left.id, a_lane as u32), (right.id, b_lane as u32)];
            let mut start = a_lane + 1;
            if left.id != right.id {
                let Branch { ends, lanes, .. } = &mut self.branches[left.id];
                let spans = ends.spans(worker);
                worker.push_branch(
                    Visit::new(nodes, spans, &left.carry, start..spans.count()),
                    lanes,
                    change,
                );
                start = 0;
            }
            let Branch { ends, lanes, .. } = &mut self.branches[right.id];
            worker.push_branch(
                Visit::new(nodes, ends.spans(worker), &right.carry, start..b_lane),
                lanes,
                change,
            );
            (left, right) = (a_below, b_below);
        }

        let first_lane = Self::cut(worker, &mut self.leaves[left.id], left.offset, &mut self.runs);
        let end_lane =
            Self::cut(worker, &mut self.leaves[right.id], right.offset + 1, &mut self.runs);
        let mut start = first_lane;
        // The summary on the left path, while it is apart from the right one.
        let mut left_summary = None;
        if left.id != right.id {
            let Leaf { ends, lanes } = &mut self.leaves[left.id];
            let spans = ends.spans(worker);
            worker.push_leaf(
                Visit::new(nodes, spans, &left.carry, start..spans.count()),
                lanes,
                change,
            );
            left_summary = Some(worker.seal_leaf(nodes, lanes, spans));
            start = 0;
        }
        let Leaf { ends, lanes } = &mut self.leaves[right.id];
        let spans = ends.spans(worker);
        worker.push_leaf(Visit::new(nodes, spans, &right.carry, start..end_lane), lanes, change);
        let mut summary = worker.seal_leaf(nodes, lanes, spans);

        for &mut [(a, a_lane), (b, b_lane)] in path {
            let (a_lane, b_lane) = (a_lane as usize, b_lane as usize);
            summary = match left_summary {
                Some(left) if a == b => {
                    left_summary = None;
                    self.branches[b].seal(worker, nodes, [(a_lane, left), (b_lane, summary)])
                }
                _ => {
                    if let Some(left) = left_summary {
                        left_summary = Some(self.branches[a].seal(worker, nodes, [(a_lane, left)]));
                    }
                    self.branches[b].seal(worker, nodes, [(b_lane, summary)])
                }
            };
        }
        self.root = Some(Subtree::sealed(nodes, summary));
        self.tidy(worker, range, [(left.id, first_lane), (right.id, end_lane)]);
    }

    /// Makes a run start at `offset`, and returns its lane; at the leaf's end, the next free lane.
    #[inline(always)]
    fn cut(
        worker: impl Arithmetic<N>,
        leaf: &mut Leaf<N::Leaf>,
        offset: u64,
        runs: &mut usize,
    ) -> usize {
        if offset == leaf.ends.len() {
            return leaf.ends.count(worker);
        }
        let lane = leaf.ends.lane_at(worker, offset);
        if leaf.ends.start(lane) == offset {
            return lane;
        }
        leaf.ends.cut(worker, lane, offset);
        worker.double_lane(N::stored(&mut leaf.lanes), lane);
        *runs += 1;
        lane + 1
    }

    /// Merges equal runs at the ends of a changed range, each given as a leaf and the lane that
    /// starts there, and brings the two leaves back to a resting load.
    #[inline(always)]
    fn tidy(&mut self, worker: impl Worker, range: Range<u64>, [start, end]: [(u32, usize); 2]) {
        // The end goes first, since a merge renumbers the lanes after it.
        let end_inside = self.merge_inside(worker, end);
        let start_inside = self.merge_inside(worker, start);
        let start_rests = self.rests(worker, start.0);
        let end_rests = start.0 == end.0 || self.rests(worker, end.0);
        if !start_rests {
            self.rebalance(range.start);
        }
        if !end_rests {
            self.rebalance(range.end - 1);
        }
        if !start_inside {
            self.merge_across(range.start);
        }
        if !end_inside {
            self.merge_across(range.end);
        }
    }

    /// Merges `lane` with the one before it if they are equal. False if either is in another leaf.
    #[inline(always)]
    fn merge_inside(&mut self, worker: impl Worker, (id, lane): (u32, usize)) -> bool {
        let Leaf { ends, lanes } = &mut self.leaves[id];
        let stored = N::stored(lanes);
        let inside = 0 < lane && lane < ends.count(worker);
        if inside && stored[lane - 1] == stored[lane] {
            stored[lane..].rotate_left(1);
            ends.join(lane);
            self.runs -= 1;
        }
        inside
    }

    #[inline(always)]
    fn rests(&self, worker: impl Worker, leaf: u32) -> bool {
        let count = self.leaves[leaf].ends.count(worker);
        count <= *LEAF_LOAD.end() && (count >= *LEAF_LOAD.start() || self.height == 0)
    }
}
