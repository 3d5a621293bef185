//! Folds a range, along the paths to its first and last elements.

use super::node::Pointer;
use super::tree::Sparse;
use crate::tree::nodes::{Arithmetic, End, Nodes, Spans, Visit};
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Sparse<N, W> {
    #[inline(always)]
    pub(super) fn fold_paths(&self, range: Range<u64>) -> N::Summary {
        let (nodes, worker, root) = (&self.nodes, self.worker, self.top());
        if range == (0..root.len) {
            return root.top.summary.clone();
        }
        let mut fold = worker.begin_fold(nodes);
        let (mut first, mut last) = (range.start, range.end - 1);
        let (mut trunk, mut carry) = (&root.link, root.top.carry.clone());
        while let Pointer::Branch(branch) = &trunk.to {
            let turn = branch.turn(worker, nodes, &carry, last);
            let Some(offset) = turn.offset.checked_sub(last - first) else { break };
            (trunk, carry, first, last) =
                (branch.child(turn.lane), turn.carry, offset, turn.offset);
        }
        let (mut left, mut right) = (carry.clone(), carry);
        let (mut a_link, mut b_link, mut parted) = (trunk, trunk, false);
        while !a_link.is_leaf() {
            let (a, b) = (a_link.branch(), b_link.branch());
            let (a_turn, b_turn) =
                (a.turn(worker, nodes, &left, first), b.turn(worker, nodes, &right, last));
            if root.link.is_large() {
                a.child(a_turn.lane).expect_visit(worker);
                b.child(b_turn.lane).expect_visit(worker);
            }
            let mut start = a_turn.lane + 1;
            if parted {
                let spans = a.ends.spans();
                let at = Visit::new(nodes, spans, &left, start..spans.count());
                worker.fold_branch(at, &a.lanes, End::Front, &mut fold);
                start = 0;
            }
            let at = Visit::new(nodes, b.ends.spans(), &right, start..b_turn.lane);
            worker.fold_branch(at, &b.lanes, End::Back, &mut fold);
            parted = true;
            (a_link, first, left) = (a.child(a_turn.lane), a_turn.offset, a_turn.carry);
            (b_link, last, right) = (b.child(b_turn.lane), b_turn.offset, b_turn.carry);
        }
        let (a, b) = (a_link.leaf(), b_link.leaf());
        let mut start = a.ends.lane_at(worker, first);
        if parted {
            let spans = a.ends.spans().clipped(first, u64::MAX);
            let at = Visit::new(nodes, spans, &left, start..spans.count());
            worker.fold_leaf(at, &a.lanes, End::Front, &mut fold);
            (start, first) = (0, 0);
        }
        let spans = b.ends.spans().clipped(first, last + 1);
        let at = Visit::new(nodes, spans, &right, start..b.ends.lane_at(worker, last) + 1);
        worker.fold_leaf(at, &b.lanes, End::Back, &mut fold);
        worker.finish_fold(nodes, fold)
    }
}
