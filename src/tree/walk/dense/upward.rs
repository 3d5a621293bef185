//! The ways from the leaves up, which need no carry.

use super::levels::Dense;
use crate::algebra::Summarize;
use crate::tree::nodes::{Arithmetic, End, Nodes, Singles, Subtree, Visit};
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Dense<N, W> {
    /// Branching on a constant keeps `set_upward` from being compiled for other algebras.
    pub(super) const ONLY_FILLS: bool = size_of::<N::Update>() == 0;

    /// Nothing may be pending anywhere.
    #[inline]
    pub(super) fn set_upward(&mut self, index: usize, value: N::Value) {
        let (nodes, worker, mut child) = (&self.nodes, self.worker, index / N::LEAF);
        let (spans, leaf) = (self.leaf_spans(child), &mut *self.leaves[child]);
        N::values(leaf)[index % N::LEAF] = value;
        let mut summary = match spans.0 == N::LEAF {
            true => worker.seal_leaf(nodes, leaf, Singles(N::LEAF)),
            false => worker.seal_leaf(nodes, leaf, spans),
        };
        for (level, branches) in self.levels.iter_mut().enumerate() {
            let fresh = (child % N::FAN, summary);
            child /= N::FAN;
            summary = worker.reseal_branch(nodes, &mut branches[child], Self::spans(level), fresh);
        }
        self.root = Some(Subtree::sealed(nodes, summary));
    }

    /// What is pending in a lane is applied to all that was gathered under it, so nothing is composed.
    #[inline(always)]
    pub(super) fn fold_upward(&self, first: usize, last: usize) -> N::Summary {
        let (nodes, algebra) = (&self.nodes, self.nodes.algebra());
        let may_be_pending = !Self::ONLY_FILLS || self.deferred;
        let lift = |branch: &N::Branch, child: usize, part, len: usize| match may_be_pending {
            true => nodes.lift(branch, child % N::FAN, part, len as u64),
            false => part,
        };
        let (mut a, mut b) = (first / N::LEAF, last / N::LEAF);
        let (start, end) = (first % N::LEAF, last % N::LEAF + 1);
        let mut levels = self.levels.iter().enumerate();
        let mut whole = if a == b {
            self.in_leaf(a, start..end)
        } else {
            let (mut left, mut right) = (self.in_leaf(a, start..N::LEAF), self.in_leaf(b, 0..end));
            loop {
                let (level, branches) = levels.next().expect("two nodes have a root above them");
                let (a_branch, b_branch) = (&branches[a / N::FAN], &branches[b / N::FAN]);
                left = lift(a_branch, a, left, ((a + 1) << Self::shift(level)) - first);
                right = lift(b_branch, b, right, last + 1 - (b << Self::shift(level)));
                let (start, end) = (a % N::FAN + 1, b % N::FAN);
                (a, b) = (a / N::FAN, b / N::FAN);
                if a == b {
                    left = algebra.combine(&left, &self.in_branch(level, a_branch, start..end));
                    break algebra.combine(&left, &right);
                }
                left = algebra.combine(&left, &self.in_branch(level, a_branch, start..N::FAN));
                right = algebra.combine(&self.in_branch(level, b_branch, 0..end), &right);
            }
        };
        if may_be_pending {
            for (_, branches) in levels {
                whole = lift(&branches[a / N::FAN], a, whole, last + 1 - first);
                a /= N::FAN;
            }
        }
        whole
    }

    #[inline(always)]
    fn in_leaf(&self, leaf: usize, lanes: Range<usize>) -> N::Summary {
        let (nodes, carry) = (&self.nodes, &self.nodes.pushed());
        let (at, mut fold) =
            (Visit::new(nodes, Singles(N::LEAF), carry, lanes), self.worker.begin_fold(nodes));
        self.worker.fold_leaf(at, &self.leaves[leaf], End::Back, &mut fold);
        self.worker.finish_fold(nodes, fold)
    }

    #[inline(always)]
    fn in_branch(&self, level: usize, branch: &N::Branch, lanes: Range<usize>) -> N::Summary {
        let (nodes, carry) = (&self.nodes, &self.nodes.pushed());
        let (at, mut fold) =
            (Visit::new(nodes, Self::spans(level), carry, lanes), self.worker.begin_fold(nodes));
        self.worker.fold_branch(at, branch, End::Back, &mut fold);
        self.worker.finish_fold(nodes, fold)
    }
}
