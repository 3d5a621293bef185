//! The dense tree's shape, for the reads that both walks share.

use super::levels::Dense;
use crate::tree::nodes::{Arithmetic, Nodes, Subtree};
use crate::tree::walk::shape::{Node, Walk};
use std::ops::Range;

/// A node's address. Leaves have height 0.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    height: usize,
    index: usize,
}

impl<N: Nodes, W: Arithmetic<N>> Walk<N> for Dense<N, W> {
    type Place<'a>
        = Place
    where
        Self: 'a;
    const RUNS: bool = false;

    #[inline(always)]
    fn nodes(&self) -> &N {
        &self.nodes
    }

    #[inline(always)]
    fn length(&self) -> u64 {
        self.len as u64
    }

    #[inline(always)]
    fn root(&self) -> (Place, &Subtree<N>) {
        (Place { height: self.levels.len(), index: 0 }, self.top())
    }

    #[inline(always)]
    fn node(&self, place: Place) -> Node<'_, N> {
        match place.height {
            0 => Node::Leaf(&*self.leaves[place.index]),
            height => Node::Branch(&*self.levels[height - 1][place.index]),
        }
    }

    #[inline(always)]
    fn lane_at(&self, place: Place, offset: u64) -> usize {
        (offset >> place.height.checked_sub(1).map_or(0, Self::shift)) as usize
    }

    #[inline(always)]
    fn span(&self, place: Place, lane: usize) -> Range<u64> {
        let shift = place.height.checked_sub(1).map_or(0, Self::shift);
        (lane as u64) << shift..(lane as u64 + 1) << shift
    }

    #[inline(always)]
    fn child(&self, place: Place, lane: usize) -> Place {
        Place { height: place.height - 1, index: place.index * N::FAN + lane }
    }
}
