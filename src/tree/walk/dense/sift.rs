//! Takes a sieve through a range.

use super::levels::{Aligned, Dense};
use crate::tree::nodes::{Arithmetic, Nodes, Singles, Subtree, Visit};
use crate::tree::walk::sieve::Sieve;
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Dense<N, W> {
    pub(super) fn sift(&mut self, range: Range<u64>, sieve: &mut impl Sieve<N>) {
        let carry = self.top().carry.clone();
        let Self { nodes, worker, len, leaves, levels, root, .. } = self;
        let mut bottom = Bottom { nodes: &*nodes, worker: *worker, len: *len, leaves };
        let summary = bottom.sift(sieve, levels, 0, &carry, range);
        *root = Some(Subtree::sealed(nodes, summary));
    }
}

/// A tree without its branches, which the way down borrows a level at a time.
struct Bottom<'a, N: Nodes, W> {
    nodes: &'a N,
    worker: W,
    len: usize,
    leaves: &'a mut [Aligned<N, N::Leaf>],
}

impl<N: Nodes, W: Arithmetic<N>> Bottom<'_, N, W> {
    /// Sifts `range`, in offsets into node `index` of the top of `levels`, and returns its summary.
    fn sift(
        &mut self,
        sieve: &mut impl Sieve<N>,
        levels: &mut [Vec<Aligned<N, N::Branch>>],
        index: usize,
        carry: &N::Carry,
        range: Range<u64>,
    ) -> N::Summary {
        let (nodes, worker) = (self.nodes, self.worker);
        worker.enter(
            #[inline(always)]
            move || {
                let Some((branches, below)) = levels.split_last_mut() else {
                    let spans = Singles(N::LEAF.min(self.len - index * N::LEAF));
                    let lanes = range.start as usize..range.end as usize;
                    let at = Visit::new(nodes, spans, carry, lanes);
                    return sieve.sift_leaf(worker, at, &mut self.leaves[index]);
                };
                let spans = Dense::<N, W>::spans(below.len());
                let lane_at = |offset: u64| (offset >> spans.len.trailing_zeros()) as usize;
                let lanes = lane_at(range.start)..lane_at(range.end - 1) + 1;
                let (at, branch) = (Visit::new(nodes, spans, carry, lanes), &mut branches[index]);
                sieve.sift_branch(worker, at, branch, range, |sieve, lane, carry, part| {
                    self.sift(sieve, below, index * N::FAN + lane, carry, part)
                })
            },
        )
    }
}
