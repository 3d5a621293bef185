//! Takes a sieve through a range.

use super::node::{in_use, Branch, Leaf, Link};
use super::tree::Sparse;
use crate::tree::nodes::{Arithmetic, Nodes, Subtree, Visit};
use crate::tree::walk::sieve::Sieve;
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Sparse<N, W> {
    pub(super) fn sift(&mut self, range: Range<u64>, sieve: &mut impl Sieve<N>) {
        // The runs at the ends may be cut or merged, so they are replaced, once the rest is done.
        let ((first, front), (last, back)) = (self.run_at(range.start), self.run_at(range.end - 1));
        let head = range.start..first.end.min(range.end);
        let tail = last.start.max(head.end)..range.end;
        let front = sieve.rewrite(&self.nodes, &front);
        if let Some(root) = self.root.as_mut().filter(|_| head.end < tail.start) {
            let (nodes, link, carry) = (&self.nodes, &mut root.link, &root.top.carry);
            let summary = sift(self.worker, nodes, sieve, link, carry, head.end..tail.start);
            root.top = Subtree::sealed(nodes, summary);
        }
        let back = if tail.is_empty() { None } else { sieve.rewrite(&self.nodes, &back) };
        for (part, value) in [(head, front), (tail, back)] {
            if let Some(value) = value {
                self.replace(part.clone(), &[(part.end - part.start, value)]);
            }
        }
    }
}

/// `range` starts and ends where runs do.
fn sift<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    sieve: &mut impl Sieve<N>,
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
                return sieve.sift_leaf(worker, at, values);
            }
            let Branch { ends, lanes: summaries, children, .. } = link.branch_mut();
            let at = Visit::new(nodes, ends.spans(), carry, lanes);
            sieve.sift_branch(worker, at, summaries, range, |sieve, lane, carry, part| {
                sift(worker, nodes, sieve, in_use(&mut children[lane]), carry, part)
            })
        },
    )
}
