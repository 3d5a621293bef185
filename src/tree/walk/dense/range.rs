//! Reads, folds and changes the elements `first..=last`, along the paths to those two.

use super::levels::Dense;
use crate::algebra::store::Batch;
use crate::tree::nodes::{Arithmetic, End, Nodes, Singles, Subtree, Visit};
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Dense<N, W> {
    /// The carry of the leaf that holds element `index`.
    #[inline(always)]
    pub(super) fn carry_at(&self, index: usize) -> N::Carry {
        let mut carry = self.top().carry.clone();
        for (level, branches) in self.levels.iter().enumerate().rev() {
            let (branch, lane) = Self::step(level, index);
            carry = self.nodes.descend(&branches[branch], &carry, lane);
        }
        carry
    }

    /// Writes the elements of `range` that share a leaf with element `index`, and counts them.
    #[inline(always)]
    pub(crate) fn leaf_runs(
        &self,
        index: usize,
        carry: &N::Carry,
        range: Range<u64>,
        runs: &mut Batch<N::Value>,
    ) -> usize {
        // Most readers go on forwards, and would wait for each new branch.
        self.expect_visit(index + 4 * N::FAN * N::LEAF);
        let (leaf, start) = (&self.leaves[index / N::LEAF], (index / N::LEAF * N::LEAF) as u64);
        let mut write = |lanes: Range<usize>| {
            for (run, lane) in runs.iter_mut().zip(lanes.clone()) {
                let position = start + lane as u64;
                *run = Some((position..position + 1, self.nodes.value(leaf, carry, lane)));
            }
            lanes.len()
        };
        let lanes =
            range.start.saturating_sub(start) as usize..N::LEAF.min((range.end - start) as usize);
        // A whole leaf has a length that the compiler knows.
        if lanes.len() == N::LEAF {
            write(0..N::LEAF)
        } else {
            write(lanes)
        }
    }

    #[inline(always)]
    pub(super) fn fold_between(&self, first: usize, last: usize) -> N::Summary {
        let (nodes, worker) = (&self.nodes, self.worker);
        self.expect_ends([first, last]);
        let mut fold = worker.begin_fold(nodes);
        let (mut left, mut right) = (self.top().carry.clone(), self.top().carry.clone());
        for level in (0..self.levels.len()).rev() {
            let ((a, a_lane), (b, b_lane)) = (Self::step(level, first), Self::step(level, last));
            let (branches, spans) = (&self.levels[level][..], Self::spans(level));
            let mut start = a_lane + 1;
            if a != b {
                let at = Visit::new(nodes, spans, &left, start..N::FAN);
                worker.fold_branch(at, &branches[a], End::Front, &mut fold);
                start = 0;
            }
            let at = Visit::new(nodes, spans, &right, start..b_lane);
            worker.fold_branch(at, &branches[b], End::Back, &mut fold);
            left = nodes.descend(&branches[a], &left, a_lane);
            right = nodes.descend(&branches[b], &right, b_lane);
        }
        let (a, b, spans) = (first / N::LEAF, last / N::LEAF, Singles(N::LEAF));
        let mut start = first % N::LEAF;
        if a != b {
            let at = Visit::new(nodes, spans, &left, start..N::LEAF);
            worker.fold_leaf(at, &self.leaves[a], End::Front, &mut fold);
            start = 0;
        }
        let at = Visit::new(nodes, spans, &right, start..last % N::LEAF + 1);
        worker.fold_leaf(at, &self.leaves[b], End::Back, &mut fold);
        worker.finish_fold(nodes, fold)
    }

    pub(super) fn apply(&mut self, range: Range<u64>, change: &N::Change) {
        let (first, last) = (range.start as usize, range.end as usize - 1);
        self.deferred |= last / N::LEAF - first / N::LEAF > 1;
        self.expect_ends([first, last]);
        self.worker.enter(
            #[inline(always)]
            move || self.apply_between(first, last, change),
        );
    }

    #[inline(always)]
    fn apply_between(&mut self, first: usize, last: usize, change: &N::Change) {
        let (nodes, worker) = (&self.nodes, self.worker);
        let (mut left, mut right) = (self.top().carry.clone(), self.top().carry.clone());
        for level in (0..self.levels.len()).rev() {
            let ((a, a_lane), (b, b_lane)) = (Self::step(level, first), Self::step(level, last));
            let (branches, spans) = (&mut self.levels[level][..], Self::spans(level));
            let below = (
                nodes.descend(&branches[a], &left, a_lane),
                nodes.descend(&branches[b], &right, b_lane),
            );
            let mut start = a_lane + 1;
            if a != b {
                let at = Visit::new(nodes, spans, &left, start..N::FAN);
                worker.push_branch(at, &mut branches[a], Some(change));
                start = 0;
            }
            let at = Visit::new(nodes, spans, &right, start..b_lane);
            worker.push_branch(at, &mut branches[b], Some(change));
            (left, right) = below;
        }

        let (mut left, mut right) = self.apply_to_leaves(first, last, change, [&left, &right]);
        let (nodes, is_long) = (&self.nodes, last - first > N::LEAF * N::FAN);
        for level in 0..self.levels.len() {
            let ((a, a_lane), (b, b_lane)) = (Self::step(level, first), Self::step(level, last));
            let (branches, spans) = (&mut self.levels[level][..], Self::spans(level));
            right = match left.take() {
                Some(child) if a == b => {
                    let fresh = [(a_lane, child), (b_lane, right)];
                    worker.seal_branch(nodes, &mut branches[b], spans, fresh)
                }
                child => {
                    if let Some(child) = child {
                        let fresh = [(a_lane, child)];
                        left = Some(worker.seal_branch(nodes, &mut branches[a], spans, fresh));
                    }
                    worker.seal_branch(nodes, &mut branches[b], spans, [(b_lane, right)])
                }
            };
            if is_long {
                let is_full =
                    |end: usize| end >> Self::shift(level) < self.len >> Self::shift(level);
                for (end, branch, lane) in [(first, a, a_lane), (last, b, b_lane)] {
                    if is_full(end) {
                        nodes.expect_pushes(&mut branches[branch], lane);
                    }
                }
            }
        }
        self.root = Some(Subtree::sealed(nodes, right));
    }

    /// Returns the summaries of the left leaf, if it is not the right one, and of the right.
    #[inline(always)]
    fn apply_to_leaves(
        &mut self,
        first: usize,
        last: usize,
        change: &N::Change,
        [left, right]: [&N::Carry; 2],
    ) -> (Option<N::Summary>, N::Summary) {
        let (nodes, worker) = (&self.nodes, self.worker);
        let (a, b) = (first / N::LEAF, last / N::LEAF);
        let (mut start, spans) = (first % N::LEAF, self.leaf_spans(b));
        let mut left_summary = None;
        if a != b {
            let (leaf, spans) = (&mut self.leaves[a], Singles(N::LEAF));
            worker.push_leaf(Visit::new(nodes, spans, left, start..N::LEAF), leaf, Some(change));
            left_summary = Some(worker.seal_leaf(nodes, leaf, spans));
            start = 0;
        }
        let leaf = &mut self.leaves[b];
        worker.push_leaf(
            Visit::new(nodes, spans, right, start..last % N::LEAF + 1),
            leaf,
            Some(change),
        );
        (left_summary, worker.seal_leaf(nodes, leaf, spans))
    }
}
