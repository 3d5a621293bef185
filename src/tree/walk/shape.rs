//! What both walks offer, for the reads that follow from their shape alone.

use crate::algebra::store::Store;
use crate::algebra::Algebra;
use crate::tree::nodes::{Nodes, Subtree};
use std::ops::Range;

pub(crate) enum Node<'a, N: Nodes> {
    Leaf(&'a N::Leaf),
    Branch(&'a N::Branch),
}

/// Offsets count from a node's start.
pub(crate) trait Walk<N: Nodes>: Store<N::Value, N::Summary, N::Update> {
    /// A node's address.
    type Place<'a>: Copy
    where
        Self: 'a;
    /// Whether a lane of a leaf can hold more than one element.
    const RUNS: bool;

    fn nodes(&self) -> &N;
    fn length(&self) -> u64;
    /// The root of a tree that is not empty. Its summary covers at least every element.
    fn root(&self) -> (Self::Place<'_>, &Subtree<N>);
    fn node<'a>(&'a self, place: Self::Place<'a>) -> Node<'a, N>;
    fn lane_at(&self, place: Self::Place<'_>, offset: u64) -> usize;
    /// The offsets under `lane`. The tree's last lane may reach past its end.
    fn span(&self, place: Self::Place<'_>, lane: usize) -> Range<u64>;
    fn child<'a>(&'a self, place: Self::Place<'a>, lane: usize) -> Self::Place<'a>;

    #[inline(always)]
    fn fits(&self, range: &Range<u64>, update: &N::Update) -> bool {
        let algebra = self.nodes().algebra();
        // What fits the whole tree fits the range, and costs no walk to find out.
        algebra.fits(update, &self.root().1.summary)
            || algebra.fits(update, &self.fold(range.clone()))
    }
}
