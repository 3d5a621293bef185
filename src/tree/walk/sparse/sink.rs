//! Sinks an update through a range.

use super::node::{in_use, Branch, Leaf, Link};
use super::tree::Sparse;
use crate::algebra::Algebra;
use crate::tree::nodes::{Arithmetic, Change, Nodes, Subtree, Visit};
use crate::tree::walk::sink::{sink_into_branch, sink_into_leaf};
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Sparse<N, W> {
    pub(super) fn sink(&mut self, range: Range<u64>, update: N::Update) {
        // The runs at the ends may be cut or merged, so they are replaced, once the rest is done.
        let ((first, front), (last, back)) = (self.run_at(range.start), self.run_at(range.end - 1));
        let head = range.start..first.end.min(range.end);
        let tail = last.start.max(head.end)..range.end;
        if let Some(root) = self.root.as_mut().filter(|_| head.end < tail.start) {
            let (nodes, link, carry) = (&self.nodes, &mut root.link, &root.top.carry);
            let change = nodes.change(Change::Update(update.clone()));
            let summary =
                sink_under(self.worker, nodes, &change, link, carry, head.end..tail.start);
            root.top = Subtree::sealed(nodes, summary);
        }
        for (part, value) in [(head, front), (tail, back)] {
            if !part.is_empty() {
                let value = self.nodes.algebra().update_value(&update, &value);
                self.replace(part.clone(), &[(part.end - part.start, value)]);
            }
        }
    }
}

/// `range` starts and ends where runs do.
fn sink_under<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    change: &N::Change,
    link: &mut Link<N>,
    carry: &N::Carry,
    range: Range<u64>,
) -> N::Summary {
    worker.enter(
        #[inline(always)]
        move || {
            let ends = link.ends();
            let lanes = ends.lane_at(worker, range.start)..ends.lane_at(worker, range.end - 1) + 1;
            if link.is_leaf() {
                let Leaf { ends, lanes: values } = link.leaf_mut();
                let at = Visit::new(nodes, ends.spans(), carry, lanes);
                return sink_into_leaf(worker, at, values, change);
            }
            let Branch { ends, lanes: summaries, children, .. } = link.branch_mut();
            let at = Visit::new(nodes, ends.spans(), carry, lanes);
            sink_into_branch(worker, at, summaries, (range, change), |lane, carry, part| {
                sink_under(worker, nodes, change, in_use(&mut children[lane]), carry, part)
            })
        },
    )
}
