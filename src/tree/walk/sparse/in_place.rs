//! The steps that the writes in place have in common.

use super::node::{Branch, Leaf, LEAF_LOAD};
use super::tree::Sparse;
use crate::algebra::store::Store;
use crate::tree::nodes::{Arithmetic, Nodes, Visit};
use crate::tree::walk::shape::Walk;
use std::ops::Range;

/// A worker, and the kind of node that it works on.
pub(super) struct Tools<'a, N, W> {
    pub(super) nodes: &'a N,
    pub(super) worker: W,
}

/// What became of one end of a write's range.
#[derive(Clone, Copy, Default)]
pub(super) struct Seam {
    pub(super) runs_gained: i64,
    /// Whether the runs that meet there were in one leaf, and so were merged if equal.
    pub(super) merged: bool,
    /// Whether its leaf is left outside its resting load.
    restless: bool,
}

impl<N: Nodes, W: Arithmetic<N>> Tools<'_, N, W> {
    #[inline(always)]
    pub(super) fn push_branch(
        &self,
        branch: &mut Branch<N>,
        carry: &N::Carry,
        lanes: Range<usize>,
        change: Option<&N::Change>,
    ) {
        let at = Visit::new(self.nodes, branch.ends.spans(), carry, lanes);
        self.worker.push_branch(at, &mut branch.lanes, change);
    }

    #[inline(always)]
    pub(super) fn push_leaf(
        &self,
        leaf: &mut Leaf<N>,
        carry: &N::Carry,
        lanes: Range<usize>,
        change: Option<&N::Change>,
    ) {
        let at = Visit::new(self.nodes, leaf.ends.spans(), carry, lanes);
        self.worker.push_leaf(at, &mut leaf.lanes, change);
    }

    #[inline(always)]
    pub(super) fn seal_branch<const K: usize>(
        &self,
        branch: &mut Branch<N>,
        fresh: [(usize, N::Summary); K],
    ) -> N::Summary {
        self.worker.seal_branch(self.nodes, &mut branch.lanes, branch.ends.spans(), fresh)
    }

    #[inline(always)]
    pub(super) fn seal_leaf(&self, leaf: &mut Leaf<N>, seam: &mut Seam) -> N::Summary {
        seam.restless = !LEAF_LOAD.contains(&leaf.ends.count);
        self.worker.seal_leaf(self.nodes, &mut leaf.lanes, leaf.ends.spans())
    }

    /// Makes a run start at `offset`, and returns its lane; at the leaf's end, the next free lane.
    #[inline(always)]
    pub(super) fn cut(&self, leaf: &mut Leaf<N>, offset: u64, seam: &mut Seam) -> usize {
        if offset == leaf.ends.len() {
            return leaf.ends.count;
        }
        let lane = leaf.ends.lane_at(self.worker, offset);
        if leaf.ends.start(lane) == offset {
            return lane;
        }
        self.double(leaf, lane, offset, seam);
        lane + 1
    }

    /// Makes two lanes of `lane`, which meet at `offset`.
    #[inline(always)]
    pub(super) fn double(&self, leaf: &mut Leaf<N>, lane: usize, offset: u64, seam: &mut Seam) {
        leaf.ends.cut(self.worker, lane, offset);
        self.worker.double_lane(N::values(&mut leaf.lanes), lane);
        seam.runs_gained += 1;
    }
}

impl<N: Nodes> Leaf<N> {
    /// Merges `lane` with the one before it, if both are here and they are equal. The later lanes
    /// then move down. The leaf must have been pushed.
    #[inline(always)]
    pub(super) fn merge(&mut self, lane: usize, seam: &mut Seam) {
        let values = N::values(&mut self.lanes);
        seam.merged = 0 < lane && lane < self.ends.count;
        if seam.merged && values[lane - 1] == values[lane] {
            self.remove(lane - 1..lane, seam);
        }
    }

    /// Gives the elements of `lanes` to the lane after them, which may be a spare one.
    pub(super) fn remove(&mut self, lanes: Range<usize>, seam: &mut Seam) {
        N::values(&mut self.lanes)[lanes.start..].rotate_left(lanes.len());
        seam.runs_gained -= lanes.len() as i64;
        self.ends.remove(lanes);
    }
}

impl<N: Nodes, W: Arithmetic<N>> Sparse<N, W> {
    /// Finishes a write. Each seam comes with its position, and with one that is in its leaf.
    #[inline(always)]
    pub(super) fn mend(&mut self, seams: [(Seam, u64, u64); 2]) {
        for (seam, _, in_leaf) in seams {
            if seam.restless {
                self.rebalance(in_leaf);
            }
        }
        for (seam, position, _) in seams {
            if !seam.merged && 0 < position && position < self.length() {
                self.merge_across(position);
            }
        }
    }

    /// Merges the runs of two leaves that meet at `position`, if they are equal.
    #[inline(never)]
    fn merge_across(&mut self, position: u64) {
        if self.get(position - 1) == self.get(position) {
            self.rejoin(position..position, &[]);
        }
    }
}
