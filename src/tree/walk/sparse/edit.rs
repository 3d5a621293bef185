//! The writes that are made of split and join.

use super::node::{Link, Piece, Shareable};
use super::pack::push_run;
use super::split::{concatenate, join, split, Side};
use super::tree::Sparse;
use crate::algebra::store::Batch;
use crate::tree::nodes::{Arithmetic, Nodes};
use crate::tree::walk::shape::Walk;
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Sparse<N, W> {
    fn join(&self, before: Side<N>, after: Side<N>) -> Option<Piece<N>> {
        join(W::Rare::default(), &self.nodes, before, after)
    }

    /// Replaces `range`, which may be empty, with `runs`, which are not.
    #[inline(never)]
    pub(super) fn rejoin(&mut self, range: Range<u64>, runs: &[(u64, N::Value)]) {
        let (mut before, after) = split(&self.nodes, self.root.take(), range);
        for (len, value) in runs {
            push_run(&mut before.runs, *len, value.clone());
        }
        self.root = self.join(before, after);
    }

    /// Makes the tree again from its runs.
    pub(super) fn rebuild(&mut self) {
        let (mut runs, mut start, len) = (Vec::new(), 0, self.length());
        while start < len {
            let mut leaf = Batch::default();
            self.leaf_runs(start, start..len, &mut leaf);
            for (range, value) in leaf.into_iter().flatten() {
                runs.push((range.end - range.start, value));
                start = range.end;
            }
        }
        self.root = None;
        self.rejoin(0..0, &runs);
    }

    /// Moves the elements of `source` from `at` on to the end of this tree.
    pub(crate) fn take_tail(&mut self, source: &mut Self, at: u64) {
        if at == 0 {
            return self.take_all(source);
        }
        let (kept, tail) = split(&self.nodes, source.root.take(), at..at);
        source.root = self.join(Side::empty(), tail);
        self.take_all(source);
        source.root = self.join(kept, Side::empty());
    }

    fn take_all(&mut self, source: &mut Self) {
        let len = self.length();
        if len > 0 && source.length() > 0 {
            let ((run, first), (_, last)) = (source.run_at(0), self.run_at(len - 1));
            if first == last {
                self.replace(len..len, &[(run.end, first)]);
                source.replace(run, &[]);
            }
        }
        let (nodes, len) = (&self.nodes, self.length());
        self.root = match (self.root.take(), source.root.take()) {
            (only, None) | (None, only) => only,
            (Some(first), Some(second)) if first.height > 0 && second.height > 0 => {
                concatenate(W::Rare::default(), nodes, first, second)
            }
            (first, second) => {
                self.join(split(nodes, first, len..len).0, split(nodes, second, 0..0).1)
            }
        };
    }
}

impl<N: Shareable, W: Arithmetic<N>> Sparse<N, W> {
    fn shared_root(&self) -> Option<Piece<N>> {
        self.root.as_ref().map(|root| root.copy(Link::share))
    }

    /// Takes the elements of `source`, and shares its nodes.
    pub(crate) fn share_nodes(&mut self, source: &Self) {
        self.root = source.shared_root();
    }

    /// Overwrites the elements from `at` with `range` of `source`, whose nodes it shares.
    pub(crate) fn overwrite(&mut self, at: u64, source: &Self, range: Range<u64>) {
        let (nodes, end) = (&self.nodes, at + (range.end - range.start));
        let prefix = split(nodes, source.shared_root(), range.end..source.length()).0;
        let part = split(nodes, self.join(prefix, Side::empty()), 0..range.start).1;
        let (before, after) = split(nodes, self.root.take(), at..end);
        self.root = self.join(split(nodes, self.join(before, part), end..end).0, after);
    }
}
