//! Folds a range, along the paths to its first and last elements.

use super::tree::Sparse;
use crate::tree::nodes::{Arithmetic, End, Nodes, Spans, Visit};
use std::ops::Range;

impl<N: Nodes> Sparse<N> {
    #[inline(always)]
    pub(super) fn fold_with(&self, worker: impl Arithmetic<N>, range: Range<u64>) -> N::Summary {
        let (nodes, root) = (&self.nodes, self.top());
        let mut fold = worker.begin_fold(nodes);
        let (mut left, mut right) = (root.top.carry.clone(), root.top.carry.clone());
        let (mut first, mut last) = (range.start, range.end - 1);
        // Comparing addresses would not do: a tree may hold one node in two places.
        let (mut a_link, mut b_link, mut parted) = (&root.link, &root.link, false);
        for _ in 0..root.height {
            let (a, b) = (a_link.branch(), b_link.branch());
            let (a_step, b_step) =
                (a.step(worker, nodes, &left, first), b.step(worker, nodes, &right, last));
            let mut start = a_step.lane + 1;
            if parted {
                let spans = a.ends.spans(worker);
                let at = Visit::new(nodes, spans, &left, start..spans.count());
                worker.fold_branch(at, &a.lanes, End::Front, &mut fold);
                start = 0;
            }
            let at = Visit::new(nodes, b.ends.spans(worker), &right, start..b_step.lane);
            worker.fold_branch(at, &b.lanes, End::Back, &mut fold);
            parted |= a_step.lane != b_step.lane;
            (a_link, first, left) = (a.child(a_step.lane), a_step.offset, a_step.carry);
            (b_link, last, right) = (b.child(b_step.lane), b_step.offset, b_step.carry);
        }
        let (a, b) = (a_link.leaf(), b_link.leaf());
        let mut start = a.ends.lane_at(worker, first);
        if parted {
            let spans = a.ends.spans(worker).clipped(first, u64::MAX);
            let at = Visit::new(nodes, spans, &left, start..spans.count());
            worker.fold_leaf(at, &a.lanes, End::Front, &mut fold);
            (start, first) = (0, 0);
        }
        let spans = b.ends.spans(worker).clipped(first, last + 1);
        let at = Visit::new(nodes, spans, &right, start..b.ends.lane_at(worker, last) + 1);
        worker.fold_leaf(at, &b.lanes, End::Back, &mut fold);
        worker.finish_fold(nodes, fold)
    }
}
