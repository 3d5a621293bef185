//! The sparse tree's shape, for the reads that both walks share.

use super::node::{Link, Pointer};
use super::tree::Sparse;
use crate::tree::nodes::{Arithmetic, Nodes, Plain, Subtree};
use crate::tree::walk::shape::{Node, Walk};
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Walk<N> for Sparse<N, W> {
    type Place<'a>
        = &'a Link<N>
    where
        Self: 'a;
    const RUNS: bool = true;

    #[inline(always)]
    fn nodes(&self) -> &N {
        &self.nodes
    }

    #[inline(always)]
    fn length(&self) -> u64 {
        self.root.as_ref().map_or(0, |root| root.len)
    }

    #[inline(always)]
    fn root(&self) -> (&Link<N>, &Subtree<N>) {
        (&self.top().link, &self.top().top)
    }

    #[inline(always)]
    fn node<'a>(&'a self, link: &'a Link<N>) -> Node<'a, N> {
        match &link.to {
            Pointer::Leaf(leaf) => Node::Leaf(&leaf.lanes),
            Pointer::Branch(branch) => Node::Branch(&branch.lanes),
        }
    }

    #[inline(always)]
    fn lane_at(&self, link: &Link<N>, offset: u64) -> usize {
        link.ends().lane_at(Plain, offset)
    }

    #[inline(always)]
    fn span(&self, link: &Link<N>, lane: usize) -> Range<u64> {
        link.ends().span(lane)
    }

    #[inline(always)]
    fn child<'a>(&'a self, link: &'a Link<N>, lane: usize) -> &'a Link<N> {
        link.branch().child(lane)
    }
}

#[cfg(test)]
impl<N: Nodes, W> Sparse<N, W> {
    /// Asserts what the walk promises about its nodes' sizes.
    pub(super) fn check_shape(&self) {
        use super::node::{BRANCH_LOAD, LEAF_LOAD};
        let Some(root) = &self.root else { return };
        let mut unvisited = vec![(&root.link, root.len, root.height)];
        while let Some((link, len, height)) = unvisited.pop() {
            let (ends, count) = (link.ends(), link.ends().count);
            let load = if height == 0 { LEAF_LOAD } else { BRANCH_LOAD };
            let least = if height == root.height { 1 + height.min(1) } else { *load.start() };
            assert!((least..=*load.end()).contains(&count), "{count} lanes at height {height}");
            assert_eq!((ends.len(), link.is_leaf()), (len, height == 0));
            assert!((0..count).all(|lane| ends.lane_len(lane) > 0));
            if height == 0 {
                assert_eq!(link.runs, count as u64);
                continue;
            }
            let children = link.branch().children.iter().flatten();
            assert_eq!(children.clone().count(), count);
            assert_eq!(link.runs, children.clone().map(|child| child.runs).sum());
            let below = children.enumerate();
            unvisited.extend(below.map(|(lane, child)| (child, ends.lane_len(lane), height - 1)));
        }
    }
}
