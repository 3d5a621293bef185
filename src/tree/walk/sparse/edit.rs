//! The writes that are made of split and join.

use super::node::{Link, Piece};
use super::pack::push_run;
use super::split::{join, split, Side};
use super::tree::Sparse;
use crate::tree::nodes::Algebraic;
use std::ops::Range;

impl<N: Algebraic> Sparse<N> {
    /// Replaces `range`, which may be empty, with `runs`, which are not.
    #[inline(never)]
    pub(super) fn splice(&mut self, range: Range<u64>, runs: &[(u64, N::Value)]) {
        let (mut before, after) = split(&self.nodes, self.root.take(), range);
        for (len, value) in runs {
            push_run(&mut before.runs, *len, value.clone());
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
}
