//! Where the nodes of a dense tree are.

use crate::tree::nodes::{Even, Nodes, Singles, Subtree, Worker};
use std::ops::{Deref, DerefMut};

pub(crate) struct Dense<N: Nodes, W> {
    pub(crate) nodes: N,
    pub(crate) worker: W,
    pub(super) len: usize,
    pub(crate) leaves: Vec<Aligned<N, N::Leaf>>,
    /// From the parents of the leaves up to the root.
    pub(crate) levels: Vec<Vec<Aligned<N, N::Branch>>>,
    /// The emptied levels of a tree that has shrunk, the lowest last.
    pub(super) spare_levels: Vec<Vec<Aligned<N, N::Branch>>>,
    /// Whether a write has ever covered a lane of a branch, and so left a change pending.
    pub(super) deferred: bool,
    /// Spare lanes may widen its summary. An empty tree has none.
    pub(crate) root: Option<Subtree<N>>,
}

impl<N: Nodes + Clone, W: Copy> Clone for Dense<N, W> {
    fn clone(&self) -> Self {
        let (leaves, levels) = (self.leaves.clone(), self.levels.clone());
        let (nodes, root) = (self.nodes.clone(), self.root.clone());
        Self { nodes, leaves, levels, spare_levels: Vec::new(), root, ..*self }
    }
}

/// A node, aligned as its kind asks.
pub(crate) struct Aligned<N: Nodes, T> {
    _alignment: [N::Alignment; 0],
    node: T,
}

impl<N: Nodes, T> Aligned<N, T> {
    #[inline(always)]
    pub(super) fn new(node: T) -> Self {
        Self { _alignment: [], node }
    }
}

impl<N: Nodes, T: Clone> Clone for Aligned<N, T> {
    fn clone(&self) -> Self {
        Self::new(self.node.clone())
    }
}

impl<N: Nodes, T> Deref for Aligned<N, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.node
    }
}

impl<N: Nodes, T> DerefMut for Aligned<N, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.node
    }
}

impl<N: Nodes, W: Worker> Dense<N, W> {
    pub(crate) fn empty(nodes: N, worker: W) -> Self {
        let (leaves, levels, spare_levels) = Default::default();
        Self { nodes, worker, len: 0, leaves, levels, spare_levels, deferred: false, root: None }
    }

    /// The base-2 logarithm of the elements under one lane of a branch on `level`.
    #[inline(always)]
    pub(crate) fn shift(level: usize) -> u32 {
        N::LEAF.trailing_zeros() + level as u32 * N::FAN.trailing_zeros()
    }

    #[inline(always)]
    pub(super) fn spans(level: usize) -> Even {
        Even { count: N::FAN, len: 1 << Self::shift(level) }
    }

    /// The branch on `level` above element `index`, and the lane that leads to it.
    #[inline(always)]
    pub(crate) fn step(level: usize, index: usize) -> (usize, usize) {
        let child = index >> Self::shift(level);
        (child / N::FAN, child % N::FAN)
    }

    #[inline(always)]
    pub(super) fn leaf_spans(&self, leaf: usize) -> Singles {
        Singles(N::LEAF.min(self.len - leaf * N::LEAF))
    }

    #[inline(always)]
    pub(crate) fn top(&self) -> &Subtree<N> {
        self.root.as_ref().expect("a tree with elements has a root")
    }

    /// Where the leaves outgrow the cache, starts loading the lowest nodes above both `ends`.
    #[inline(always)]
    pub(crate) fn expect_ends(&self, ends: [usize; 2]) {
        const CACHE: usize = 1 << 20;
        if size_of_val(&self.leaves[..]) <= CACHE {
            return;
        }
        let third = self.levels.get(1).filter(|level| size_of_val(&level[..]) > CACHE);
        for end in ends {
            self.expect_visit(end);
            if let Some(level) = third {
                self.worker.expect_visit(&level[Self::step(1, end).0]);
            }
        }
    }

    /// Hints that the two lowest nodes above element `index` will be read soon.
    #[inline(always)]
    pub(crate) fn expect_visit(&self, index: usize) {
        if let (Some(leaf), Some(level)) = (self.leaves.get(index / N::LEAF), self.levels.first()) {
            self.worker.expect_visit(leaf);
            self.worker.expect_visit(&level[Self::step(0, index).0]);
        }
    }
}
