//! What both walks offer, and the reads that follow from their shape alone.

use crate::algebra::store::{Batch, Store};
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

    /// The leaf that holds `position`: its place, its lanes, its carry and its first position.
    #[inline]
    fn leaf_at<'a>(&'a self, position: u64) -> (Self::Place<'a>, &'a N::Leaf, N::Carry, u64)
    where
        N: 'a,
    {
        let (mut place, root) = self.root();
        let (mut carry, mut start) = (root.carry.clone(), 0);
        loop {
            match self.node(place) {
                Node::Leaf(leaf) => return (place, leaf, carry, start),
                Node::Branch(branch) => {
                    let lane = self.lane_at(place, position - start);
                    carry = self.nodes().descend(branch, &carry, lane);
                    start += self.span(place, lane).start;
                    place = self.child(place, lane);
                }
            }
        }
    }

    /// The stored run that holds `position`.
    #[inline]
    fn run_at(&self, position: u64) -> (Range<u64>, N::Value) {
        let (place, leaf, carry, start) = self.leaf_at(position);
        let lane = self.lane_at(place, position - start);
        let span = self.span(place, lane);
        (start + span.start..start + span.end, self.nodes().value(leaf, &carry, lane))
    }

    /// Writes the runs of the leaf that holds `position`, clipped to `range`, and counts them.
    #[inline(never)]
    fn leaf_runs(&self, position: u64, range: Range<u64>, runs: &mut Batch<N::Value>) -> usize {
        let (place, leaf, carry, start) = self.leaf_at(position);
        let (mut reached, mut count) = (range.start.max(start), 0);
        for lane in self.lane_at(place, reached - start)..N::LEAF {
            let end = range.end.min(start + self.span(place, lane).end);
            if end == reached {
                break;
            }
            runs[count] = Some((reached..end, self.nodes().value(leaf, &carry, lane)));
            (reached, count) = (end, count + 1);
        }
        count
    }
}
