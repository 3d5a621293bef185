//! Sinks an update through a range.

use super::levels::{Aligned, Dense};
use crate::tree::nodes::{Arithmetic, Nodes, Singles, Subtree, Visit};
use crate::tree::walk::sink::{sink_into_branch, sink_into_leaf};
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Dense<N, W> {
    pub(super) fn sink(&mut self, range: Range<u64>, change: &N::Change) {
        self.expect_ends([range.start as usize, range.end as usize - 1]);
        let carry = self.top().carry.clone();
        let Self { nodes, worker, len, leaves, levels, root, .. } = self;
        let mut bottom = Bottom { nodes: &*nodes, worker: *worker, len: *len, leaves, change };
        let summary = bottom.sink(levels, 0, &carry, range);
        *root = Some(Subtree::sealed(nodes, summary));
    }
}

/// A tree without its branches, which the way down borrows a level at a time.
struct Bottom<'a, N: Nodes, W> {
    nodes: &'a N,
    worker: W,
    len: usize,
    leaves: &'a mut [Aligned<N, N::Leaf>],
    change: &'a N::Change,
}

impl<N: Nodes, W: Arithmetic<N>> Bottom<'_, N, W> {
    /// Changes `range`, in offsets into node `index` of the top of `levels`, and returns its summary.
    fn sink(
        &mut self,
        levels: &mut [Vec<Aligned<N, N::Branch>>],
        index: usize,
        carry: &N::Carry,
        range: Range<u64>,
    ) -> N::Summary {
        let Self { nodes, worker, change, .. } = *self;
        worker.enter(
            #[inline(always)]
            move || {
                let Some((branches, below)) = levels.split_last_mut() else {
                    let spans = Singles(N::LEAF.min(self.len - index * N::LEAF));
                    let lanes = range.start as usize..range.end as usize;
                    let at = Visit::new(nodes, spans, carry, lanes);
                    return sink_into_leaf(worker, at, &mut self.leaves[index], change);
                };
                let spans = Dense::<N, W>::spans(below.len());
                let lane_at = |offset: u64| (offset >> spans.len.trailing_zeros()) as usize;
                let lanes = lane_at(range.start)..lane_at(range.end - 1) + 1;
                let (at, branch) = (Visit::new(nodes, spans, carry, lanes), &mut branches[index]);
                sink_into_branch(worker, at, branch, (range, change), |lane, carry, part| {
                    self.sink(below, index * N::FAN + lane, carry, part)
                })
            },
        )
    }
}
