//! Grows or shortens a dense tree, by taking apart the nodes above its last element and making them again.

use super::levels::{Aligned, Dense};
use crate::tree::nodes::{Arithmetic, Nodes, Singles, Subtree};

/// Hands over `values` in batches: long enough to pay for a path, short enough to stay in cache.
pub(crate) fn in_batches<V>(mut values: impl Iterator<Item = V>, mut take: impl FnMut(&mut [V])) {
    const BATCH: usize = 4096;
    let mut batch = Vec::new();
    loop {
        batch.extend(values.by_ref().take(BATCH));
        if !batch.is_empty() {
            take(&mut batch);
        }
        if batch.len() < BATCH {
            return;
        }
        batch.clear();
    }
}

impl<N: Nodes, W: Arithmetic<N>> Dense<N, W> {
    /// Makes room for `len` elements in all, or tells that there is no memory for so many.
    pub(super) fn make_room(&mut self, len: usize) -> bool {
        let leaves = len.div_ceil(N::LEAF);
        if leaves <= self.leaves.capacity() {
            return true;
        }
        let bytes = leaves
            .saturating_mul(size_of::<N::Leaf>())
            .saturating_add((leaves / (N::FAN - 1)).saturating_mul(size_of::<N::Branch>()));
        // A system that overcommits would grant each level alone, so all are asked for at once.
        let granted = std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
            && self.leaves.try_reserve(leaves - self.leaves.len()).is_ok();
        self.worker.expect_nodes(self.leaves.spare_capacity_mut());
        granted
    }

    /// Lengthens the tree by an element that is yet to be set, if its last leaf has room, and
    /// returns its index. Nothing is pending above a spare lane, so setting it is all that it takes.
    pub(crate) fn take_spare_lane(&mut self) -> Option<u64> {
        let index = Some(self.len).filter(|len| !len.is_multiple_of(N::LEAF))?;
        self.len += 1;
        Some(index as u64)
    }

    /// Keeps the first `kept` elements, and puts `values` after them.
    pub(super) fn rewrite_tail(&mut self, kept: usize, values: &[N::Value]) {
        let (mut last_leaf, mut siblings) = self.take_apart(kept);
        self.len = kept + values.len();
        let (first, rest) = values.split_at(values.len().min(N::LEAF - last_leaf.len()));
        last_leaf.extend_from_slice(first);
        let mut children = Vec::with_capacity(1 + rest.len().div_ceil(N::LEAF));
        self.add_leaves(&last_leaf, &mut children);
        self.add_leaves(rest, &mut children);

        let mut level = 0;
        while self.len > 1 << Self::shift(level) {
            let mut row = siblings.pop().unwrap_or_default();
            row.append(&mut children);
            self.add_branches(level, &row, &mut children);
            level += 1;
        }
        self.spare_levels.extend(self.levels.drain(level..).rev());
        self.root = children.pop();
    }

    /// Removes the nodes above the last element kept, and those after them. Returns the values kept
    /// in its leaf, and for each level from the top the children that came before the path.
    #[inline(never)]
    fn take_apart(&mut self, kept: usize) -> (Vec<N::Value>, Vec<Vec<Subtree<N>>>) {
        let (mut values, mut siblings) =
            (Vec::with_capacity(N::LEAF), Vec::with_capacity(self.levels.len()));
        let (Some(Subtree { mut carry, .. }), Some(last)) = (self.root.take(), kept.checked_sub(1))
        else {
            self.leaves.clear();
            self.levels.iter_mut().for_each(Vec::clear);
            return (values, siblings);
        };
        let nodes = &self.nodes;
        for level in (0..self.levels.len()).rev() {
            let (index, path) = Self::step(level, last);
            let (branch, mut before) = (&self.levels[level][index], Vec::with_capacity(N::FAN));
            for lane in 0..path {
                before.push(Subtree::under(nodes, branch, &carry, lane, Self::spans(level).len));
            }
            siblings.push(before);
            carry = nodes.descend(branch, &carry, path);
            self.levels[level].truncate(index);
        }
        for lane in 0..last % N::LEAF + 1 {
            values.push(nodes.value(&self.leaves[last / N::LEAF], &carry, lane));
        }
        self.leaves.truncate(last / N::LEAF);
        (values, siblings)
    }

    #[inline(never)]
    fn add_leaves(&mut self, values: &[N::Value], sealed: &mut Vec<Subtree<N>>) {
        let (nodes, worker, leaves) = (&self.nodes, self.worker, &mut self.leaves);
        worker.enter(
            #[inline(always)]
            || {
                for group in values.chunks(N::LEAF) {
                    let mut leaf = nodes.leaf(group);
                    let summary = worker.seal_leaf(nodes, &mut leaf, Singles(group.len()));
                    sealed.push(Subtree::sealed(nodes, summary));
                    leaves.push(Aligned::new(leaf));
                }
            },
        );
    }

    /// Has room for the parents of as many nodes as the top level has room for.
    fn new_level(&self) -> Vec<Aligned<N, N::Branch>> {
        let below = self.levels.last().map_or(self.leaves.capacity(), Vec::capacity);
        let mut branches = Vec::with_capacity(below.div_ceil(N::FAN));
        self.worker.expect_nodes(branches.spare_capacity_mut());
        branches
    }

    fn add_branches(
        &mut self,
        level: usize,
        children: &[Subtree<N>],
        sealed: &mut Vec<Subtree<N>>,
    ) {
        if level == self.levels.len() {
            let branches = self.spare_levels.pop().unwrap_or_else(|| self.new_level());
            self.levels.push(branches);
        }
        let (nodes, worker, branches) = (&self.nodes, self.worker, &mut self.levels[level]);
        worker.enter(
            #[inline(always)]
            || {
                for group in children.chunks(N::FAN) {
                    let mut branch = nodes.branch(group, Self::spans(level));
                    let summary = worker.seal_branch(nodes, &mut branch, Self::spans(level), []);
                    sealed.push(Subtree::sealed(nodes, summary));
                    branches.push(Aligned::new(branch));
                }
            },
        );
    }
}
