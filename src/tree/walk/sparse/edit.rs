//! The writes that are made of split and join.

use super::node::{Link, Piece, BRANCH_LOAD};
use super::pack::push_run;
use super::split::{join, open, split, Side};
use super::tree::Sparse;
use crate::algebra::Algebra;
use crate::tree::nodes::{Algebraic, Plain, Subtree};
use std::ops::Range;

impl<N: Algebraic> Sparse<N> {
    /// Replaces `range`, which may be empty, with `runs`, which are not.
    #[inline(never)]
    pub(super) fn splice(&mut self, range: Range<u64>, runs: &[(u64, N::Value)]) {
        let (mut before, after) = split(&self.nodes, self.root.take(), range);
        for (len, value) in runs {
            let mut value = value.clone();
            self.nodes.algebra().admit(&mut value);
            push_run(&mut before.runs, *len, value);
        }
        self.root = join(&self.nodes, before, after);
    }

    /// Moves the elements of `source` from `at` on to the end of this tree.
    #[inline(never)]
    pub(super) fn take_tail(&mut self, source: &mut Self, at: u64) {
        let (nodes, len) = (&self.nodes, self.length());
        let (kept, tail) = split(nodes, source.root.take(), at..at);
        source.root = join(nodes, kept, Side::empty());
        self.root = join(nodes, split(nodes, self.root.take(), len..len).0, tail);
    }

    pub(super) fn shared_root(&self) -> Option<Piece<N>> {
        self.root.as_ref().map(|root| root.copy(Link::share))
    }

    /// Overwrites the elements from `at` with `range` of `source`, whose nodes it shares.
    #[inline(never)]
    pub(super) fn overwrite(&mut self, at: u64, source: &Self, range: Range<u64>) {
        let (nodes, end) = (&self.nodes, at + (range.end - range.start));
        let prefix = split(nodes, source.shared_root(), range.end..source.length()).0;
        let part = split(nodes, join(nodes, prefix, Side::empty()), 0..range.start).1;
        let (before, after) = split(nodes, self.root.take(), at..end);
        self.root = join(nodes, split(nodes, join(nodes, before, part), end..end).0, after);
    }

    /// Brings the leaf that holds `position` to a resting load. No change may be pending above it.
    #[inline(never)]
    pub(super) fn rebalance(&mut self, position: u64) {
        let Some(mut root) = self.root.take() else { return };
        let Piece { link, height, top, .. } = &mut root;
        self.root = match rebalance_below(&self.nodes, link, *height, &top.carry, position) {
            true => Some(root),
            false => repack(&self.nodes, root, position),
        };
    }
}

fn repack<N: Algebraic>(nodes: &N, tree: Piece<N>, position: u64) -> Option<Piece<N>> {
    let (before, after, _) = open(nodes, tree, [position; 2]);
    join(nodes, before, after)
}

/// Repacks the lowest branch under `link` that can gain or lose a child, if there is one. It keeps
/// its height and its summary, so nothing above it need know.
fn rebalance_below<N: Algebraic>(
    nodes: &N,
    link: &mut Link<N>,
    height: usize,
    carry: &N::Carry,
    offset: u64,
) -> bool {
    if height < 2 {
        return false;
    }
    let branch = link.branch_mut();
    let step = branch.step(Plain, nodes, carry, offset);
    let slot = &mut branch.children[step.lane];
    let Some(mut link) = slot.take() else { return false };
    let done = rebalance_below(nodes, &mut link, height - 1, &step.carry, step.offset);
    let count = link.ends().count(Plain);
    if done || count == *BRANCH_LOAD.start() || count == *BRANCH_LOAD.end() {
        *slot = Some(link);
        return done;
    }
    let len = link.ends().len();
    let top = Subtree::under(nodes, &branch.lanes, carry, step.lane, len);
    let repacked = repack(nodes, Piece { link, len, height: height - 1, top }, step.offset);
    *slot = repacked.map(|piece| piece.link);
    true
}
