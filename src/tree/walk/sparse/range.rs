//! Folds and changes a range, along the paths to its first and last elements.

use super::{Branch, Leaf, Sparse, LEAF_LOAD, MAX_HEIGHT};
use crate::simd::Isa;
use crate::tree::nodes::{Algebraic, End, Nodes, Spans, Subtree, Visit};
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
        isa: impl Isa,
        nodes: &N,
        branch: &Branch<N::Branch>,
    ) -> (usize, Self) {
        let lane = branch.ends.lane_at(isa, self.offset);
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
        isa: impl Isa,
        nodes: &N,
        fresh: [(usize, N::Summary); K],
    ) -> N::Summary {
        nodes.seal_branch(isa, &mut self.lanes, self.ends.spans(isa), fresh)
    }
}

impl<N: Algebraic> Sparse<N> {
    #[inline(always)]
    pub(super) fn cursor(&self, offset: u64) -> Cursor<N> {
        let root = self.root.as_ref().expect("a tree with elements has a root");
        Cursor { id: self.root_id, offset, carry: root.carry.clone() }
    }

    #[inline(always)]
    pub(super) fn fold_with<I: Isa>(&self, isa: I, range: Range<u64>) -> N::Summary {
        let nodes = &self.nodes;
        let mut fold = nodes.begin_fold(isa);
        let (mut left, mut right) = (self.cursor(range.start), self.cursor(range.end - 1));
        for _ in 0..self.height {
            let (a, b) = (&self.branches[left.id], &self.branches[right.id]);
            let ((a_lane, a_below), (b_lane, b_below)) =
                (left.step(isa, nodes, a), right.step(isa, nodes, b));
            let mut start = a_lane + 1;
            if left.id != right.id {
                let spans = a.ends.spans(isa);
                let visit = Visit::new(isa, spans, &left.carry, start..spans.count());
                nodes.fold_branch(visit, &a.lanes, End::Front, &mut fold);
                start = 0;
            }
            let visit = Visit::new(isa, b.ends.spans(isa), &right.carry, start..b_lane);
            nodes.fold_branch(visit, &b.lanes, End::Back, &mut fold);
            (left, right) = (a_below, b_below);
        }
        let (a, b) = (&self.leaves[left.id], &self.leaves[right.id]);
        let (mut start, mut from) = (a.ends.lane_at(isa, left.offset), left.offset);
        if left.id != right.id {
            let spans = a.ends.spans(isa).clipped(from, u64::MAX);
            let visit = Visit::new(isa, spans, &left.carry, start..spans.count());
            nodes.fold_leaf(visit, &a.lanes, End::Front, &mut fold);
            (start, from) = (0, 0);
        }
        let spans = b.ends.spans(isa).clipped(from, right.offset + 1);
        let visit =
            Visit::new(isa, spans, &right.carry, start..b.ends.lane_at(isa, right.offset) + 1);
        nodes.fold_leaf(visit, &b.lanes, End::Back, &mut fold);
        nodes.finish_fold(isa, fold)
    }

    #[inline(always)]
    pub(super) fn apply_with<I: Isa>(&mut self, isa: I, range: Range<u64>, change: &N::Change) {
        let nodes = &self.nodes;
        let (mut left, mut right) = (self.cursor(range.start), self.cursor(range.end - 1));
        let mut path = [[(0, 0); 2]; MAX_HEIGHT];
        let path = &mut path[..self.height];
        for steps in path.iter_mut().rev() {
            let (a_lane, a_below) = left.step(isa, nodes, &self.branches[left.id]);
            let (b_lane, b_below) = right.step(isa, nodes, &self.branches[right.id]);
            *steps = [(left.id, a_lane as u32), (right.id, b_lane as u32)];
            let mut start = a_lane + 1;
            if left.id != right.id {
                let Branch { ends, lanes, .. } = &mut self.branches[left.id];
                let spans = ends.spans(isa);
                nodes.push_branch(
                    Visit::new(isa, spans, &left.carry, start..spans.count()),
                    lanes,
                    change,
                );
                start = 0;
            }
            let Branch { ends, lanes, .. } = &mut self.branches[right.id];
            nodes.push_branch(
                Visit::new(isa, ends.spans(isa), &right.carry, start..b_lane),
                lanes,
                change,
            );
            (left, right) = (a_below, b_below);
        }

        let first_lane = Self::cut(isa, &mut self.leaves[left.id], left.offset, &mut self.runs);
        let end_lane = Self::cut(isa, &mut self.leaves[right.id], right.offset + 1, &mut self.runs);
        let mut start = first_lane;
        // The summary on the left path, while it is apart from the right one.
        let mut left_summary = None;
        if left.id != right.id {
            let Leaf { ends, lanes } = &mut self.leaves[left.id];
            let spans = ends.spans(isa);
            nodes.push_leaf(
                Visit::new(isa, spans, &left.carry, start..spans.count()),
                lanes,
                change,
            );
            left_summary = Some(nodes.seal_leaf(isa, lanes, spans));
            start = 0;
        }
        let Leaf { ends, lanes } = &mut self.leaves[right.id];
        let spans = ends.spans(isa);
        nodes.push_leaf(Visit::new(isa, spans, &right.carry, start..end_lane), lanes, change);
        let mut summary = nodes.seal_leaf(isa, lanes, spans);

        for &mut [(a, a_lane), (b, b_lane)] in path {
            let (a_lane, b_lane) = (a_lane as usize, b_lane as usize);
            summary = match left_summary {
                Some(left) if a == b => {
                    left_summary = None;
                    self.branches[b].seal(isa, nodes, [(a_lane, left), (b_lane, summary)])
                }
                _ => {
                    if let Some(left) = left_summary {
                        left_summary = Some(self.branches[a].seal(isa, nodes, [(a_lane, left)]));
                    }
                    self.branches[b].seal(isa, nodes, [(b_lane, summary)])
                }
            };
        }
        self.root = Some(Subtree::sealed(nodes, summary));
        self.tidy(isa, range, [(left.id, first_lane), (right.id, end_lane)]);
    }

    /// Makes a run start at `offset`, and returns its lane; at the leaf's end, the next free lane.
    #[inline(always)]
    fn cut(isa: impl Isa, leaf: &mut Leaf<N::Leaf>, offset: u64, runs: &mut usize) -> usize {
        if offset == leaf.ends.len() {
            return leaf.ends.count(isa);
        }
        let lane = leaf.ends.lane_at(isa, offset);
        if leaf.ends.start(lane) == offset {
            return lane;
        }
        leaf.ends.cut(isa, lane, offset);
        N::double_lane(isa, &mut leaf.lanes, lane);
        *runs += 1;
        lane + 1
    }

    /// Merges equal runs at the ends of a changed range, each given as a leaf and the lane that
    /// starts there, and brings the two leaves back to a resting load.
    #[inline(always)]
    fn tidy(&mut self, isa: impl Isa, range: Range<u64>, [start, end]: [(u32, usize); 2]) {
        // The end goes first, since a merge renumbers the lanes after it.
        let end_inside = self.merge_inside(isa, end);
        let start_inside = self.merge_inside(isa, start);
        let start_rests = self.rests(isa, start.0);
        let end_rests = start.0 == end.0 || self.rests(isa, end.0);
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
    fn merge_inside(&mut self, isa: impl Isa, (id, lane): (u32, usize)) -> bool {
        let Leaf { ends, lanes } = &mut self.leaves[id];
        let stored = N::stored(lanes);
        let inside = 0 < lane && lane < ends.count(isa);
        if inside && stored[lane - 1] == stored[lane] {
            stored[lane..].rotate_left(1);
            ends.join(lane);
            self.runs -= 1;
        }
        inside
    }

    #[inline(always)]
    fn rests(&self, isa: impl Isa, leaf: u32) -> bool {
        let count = self.leaves[leaf].ends.count(isa);
        count <= *LEAF_LOAD.end() && (count >= *LEAF_LOAD.start() || self.height == 0)
    }
}
