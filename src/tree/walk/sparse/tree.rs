//! A sparse tree's root.

use super::ends::WIDTH;
use super::node::{Link, Piece};
use crate::tree::nodes::Nodes;

pub(crate) struct Sparse<N: Nodes, W> {
    pub(crate) nodes: N,
    pub(super) worker: W,
    /// An empty tree has none.
    pub(super) root: Option<Piece<N>>,
}

impl<N: Nodes, W> Sparse<N, W> {
    pub(crate) fn empty(nodes: N, worker: W) -> Self {
        const { assert!(N::LEAF == WIDTH && N::FAN == WIDTH) };
        Self { nodes, worker, root: None }
    }

    #[inline(always)]
    pub(super) fn top(&self) -> &Piece<N> {
        self.root.as_ref().expect("a tree with elements has a root")
    }
}

/// Shares no node with the original.
impl<N: Nodes + Clone, W: Copy> Clone for Sparse<N, W> {
    fn clone(&self) -> Self {
        let root = self.root.as_ref().map(|root| root.copy(Link::deep_copy));
        Self { nodes: self.nodes.clone(), worker: self.worker, root }
    }
}
