//! A sparse tree's root.

use super::ends::WIDTH;
use super::node::{Link, Piece};
use crate::algebra::store::Duplicate;
use crate::tree::nodes::Nodes;

pub(crate) struct Sparse<N: Nodes> {
    pub(crate) nodes: N,
    /// An empty tree has none.
    pub(super) root: Option<Piece<N>>,
}

impl<N: Nodes> Sparse<N> {
    pub(crate) fn empty(nodes: N) -> Self {
        const { assert!(N::LEAF == WIDTH && N::FAN == WIDTH) };
        Self { nodes, root: None }
    }

    #[inline(always)]
    pub(super) fn top(&self) -> &Piece<N> {
        self.root.as_ref().expect("a tree with elements has a root")
    }

    pub(super) fn length(&self) -> u64 {
        self.root.as_ref().map_or(0, |root| root.len)
    }
}

/// Shares no node with the original.
impl<N: Nodes + Clone> Duplicate for Sparse<N> {
    fn duplicate(&self) -> Self {
        let root = self.root.as_ref().map(|root| root.copy(Link::deep_copy));
        Self { nodes: self.nodes.clone(), root }
    }
}
