//! Sets and folds from the leaves up, for a tree that has no updates and no fill pending. Nothing
//! above a node then bears on it, so there is no way down.

use super::levels::Dense;
use crate::algebra::Summarize;
use crate::tree::nodes::{Arithmetic, End, Nodes, Singles, Subtree, Visit};

impl<N: Nodes, W: Arithmetic<N>> Dense<N, W> {
    /// Branching on a constant keeps this module from being compiled for other algebras.
    pub(super) const ONLY_FILLS: bool = size_of::<N::Update>() == 0;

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

    #[inline]
    pub(super) fn fold_upward(&self, first: usize, last: usize) -> N::Summary {
        let (nodes, worker, carry) = (&self.nodes, self.worker, &self.nodes.pushed());
        let (mut a, mut b) = (first / N::LEAF, last / N::LEAF);
        let (mut left, mut right) = (worker.begin_fold(nodes), worker.begin_fold(nodes));
        let at = |lanes| Visit::new(nodes, Singles(N::LEAF), carry, lanes);
        let (start, end) = (first % N::LEAF, last % N::LEAF + 1);
        if a == b {
            worker.fold_leaf(at(start..end), &self.leaves[a], End::Back, &mut left);
            return worker.finish_fold(nodes, left);
        }
        worker.fold_leaf(at(start..N::LEAF), &self.leaves[a], End::Back, &mut left);
        worker.fold_leaf(at(0..end), &self.leaves[b], End::Front, &mut right);
        for (level, branches) in self.levels.iter().enumerate() {
            let at = |lanes| Visit::new(nodes, Self::spans(level), carry, lanes);
            let (start, end) = (a % N::FAN + 1, b % N::FAN);
            (a, b) = (a / N::FAN, b / N::FAN);
            if a == b {
                worker.fold_branch(at(start..end), &branches[a], End::Back, &mut left);
                break;
            }
            worker.fold_branch(at(start..N::FAN), &branches[a], End::Back, &mut left);
            worker.fold_branch(at(0..end), &branches[b], End::Front, &mut right);
        }
        nodes.algebra().combine(&worker.finish_fold(nodes, left), &worker.finish_fold(nodes, right))
    }
}
