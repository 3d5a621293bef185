//! Changes a range in place. The paths to its two ends share a trunk, and below their fork go in
//! step, so that their cache misses overlap.

use super::in_place::{Seam, Tools};
use super::node::{in_use, Branch, Leaf, Link, Turn};
use super::tree::Sparse;
use crate::tree::nodes::{Arithmetic, Nodes, Subtree};
use std::ops::Range;

struct Write<'a, N: Nodes, W> {
    tools: Tools<'a, N, W>,
    change: &'a N::Change,
    is_large: bool,
    front: Seam,
    back: Seam,
}

/// A node below the fork, and the offset in it of the range's first or last element.
struct Arm<'a, N: Nodes> {
    link: &'a mut Link<N>,
    carry: &'a N::Carry,
    offset: u64,
}

impl<'a, N: Nodes> Arm<'a, N> {
    #[inline(always)]
    fn new(child: &'a mut Option<Link<N>>, turn: &'a Turn<N>) -> Self {
        Self { link: in_use(child), carry: &turn.carry, offset: turn.offset }
    }
}

impl<N: Nodes, W: Arithmetic<N>> Sparse<N, W> {
    pub(super) fn apply(&mut self, range: Range<u64>, change: &N::Change) {
        let Self { nodes, worker, root: Some(root) } = self else { return };
        let (tools, is_large) = (Tools { nodes: &*nodes, worker: *worker }, root.link.is_large());
        let mut write =
            Write { tools, change, is_large, front: Seam::default(), back: Seam::default() };
        let (first, last) = (range.start, range.end - 1);
        let summary = write.trunk(&mut root.link, &root.top.carry, first, last);
        root.top = Subtree::sealed(nodes, summary);
        let Write { front, back, .. } = write;
        self.mend([(front, range.start, first), (back, range.end, last)]);
    }
}

impl<N: Nodes, W: Arithmetic<N>> Write<'_, N, W> {
    /// Changes the offsets `first..=last` of a node, and returns its summary.
    fn trunk(&mut self, link: &mut Link<N>, carry: &N::Carry, first: u64, last: u64) -> N::Summary {
        self.tools.worker.enter(
            #[inline(always)]
            move || {
                let summary = match link.is_leaf() {
                    true => self.trunk_leaf(link.leaf_mut(), carry, first, last),
                    false => self.trunk_branch(link.branch_mut(), carry, first, last),
                };
                link.gain_runs(self.front.runs_gained + self.back.runs_gained);
                summary
            },
        )
    }

    #[inline(always)]
    fn trunk_branch(
        &mut self,
        branch: &mut Branch<N>,
        carry: &N::Carry,
        first: u64,
        last: u64,
    ) -> N::Summary {
        let back = self.turn(branch, carry, last);
        if let Some(first) = back.offset.checked_sub(last - first) {
            self.tools.push_branch(branch, carry, 0..0, None);
            let child = in_use(&mut branch.children[back.lane]);
            let below = self.trunk(child, &back.carry, first, back.offset);
            return self.tools.seal_branch(branch, [(back.lane, below)]);
        }
        let front = self.turn(branch, carry, first);
        self.tools.push_branch(branch, carry, front.lane + 1..back.lane, Some(self.change));
        let (earlier, later) = branch.children.split_at_mut(back.lane);
        let (left, right) =
            self.arms(Arm::new(&mut earlier[front.lane], &front), Arm::new(&mut later[0], &back));
        self.tools.seal_branch(branch, [(front.lane, left), (back.lane, right)])
    }

    #[inline(always)]
    fn trunk_leaf(
        &mut self,
        leaf: &mut Leaf<N>,
        carry: &N::Carry,
        first: u64,
        last: u64,
    ) -> N::Summary {
        let start = self.tools.cut(leaf, first, &mut self.front);
        let end = self.tools.cut(leaf, last + 1, &mut self.back);
        self.tools.push_leaf(leaf, carry, start..end, Some(self.change));
        leaf.merge(end, &mut self.back);
        leaf.merge(start, &mut self.front);
        self.tools.seal_leaf(leaf, &mut self.back)
    }

    /// Changes `left` from its offset on and `right` up to its own, and returns their summaries.
    fn arms(&mut self, mut left: Arm<N>, mut right: Arm<N>) -> (N::Summary, N::Summary) {
        self.tools.worker.enter(
            #[inline(always)]
            move || {
                let summaries = match left.link.is_leaf() {
                    true => self.arm_leaves(&mut left, &mut right),
                    false => self.arm_branches(&mut left, &mut right),
                };
                left.link.gain_runs(self.front.runs_gained);
                right.link.gain_runs(self.back.runs_gained);
                summaries
            },
        )
    }

    #[inline(always)]
    fn arm_branches(&mut self, left: &mut Arm<N>, right: &mut Arm<N>) -> (N::Summary, N::Summary) {
        let (a, b) = (left.link.branch_mut(), right.link.branch_mut());
        let (front, back) =
            (self.turn(a, left.carry, left.offset), self.turn(b, right.carry, right.offset));
        self.tools.push_branch(a, left.carry, front.lane + 1..a.ends.count, Some(self.change));
        self.tools.push_branch(b, right.carry, 0..back.lane, Some(self.change));
        let (left, right) = self.arms(
            Arm::new(&mut a.children[front.lane], &front),
            Arm::new(&mut b.children[back.lane], &back),
        );
        let left = self.tools.seal_branch(a, [(front.lane, left)]);
        (left, self.tools.seal_branch(b, [(back.lane, right)]))
    }

    #[inline(always)]
    fn arm_leaves(&mut self, left: &mut Arm<N>, right: &mut Arm<N>) -> (N::Summary, N::Summary) {
        let (a, b) = (left.link.leaf_mut(), right.link.leaf_mut());
        let start = self.tools.cut(a, left.offset, &mut self.front);
        let end = self.tools.cut(b, right.offset + 1, &mut self.back);
        self.tools.push_leaf(a, left.carry, start..a.ends.count, Some(self.change));
        self.tools.push_leaf(b, right.carry, 0..end, Some(self.change));
        a.merge(start, &mut self.front);
        b.merge(end, &mut self.back);
        (self.tools.seal_leaf(a, &mut self.front), self.tools.seal_leaf(b, &mut self.back))
    }

    #[inline(always)]
    fn turn(&self, branch: &Branch<N>, carry: &N::Carry, offset: u64) -> Turn<N> {
        let turn = branch.turn(self.tools.worker, self.tools.nodes, carry, offset);
        if self.is_large {
            branch.child(turn.lane).expect_visit(self.tools.worker);
        }
        turn
    }
}
