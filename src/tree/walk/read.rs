//! What the public trees ask of a walk, and the reads that are the same for both.

use crate::tree::nodes::{Algebraic, Nodes, Subtree};
use std::ops::Range;

/// A node's address. Leaves have height 0.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) height: usize,
    pub(crate) index: usize,
}

pub(crate) enum Node<'a, N: Nodes> {
    Leaf(&'a N::Leaf),
    Branch(&'a N::Branch),
}

/// Every range given to a walk is in bounds and not empty. Offsets count from a node's start.
pub(crate) trait Walk<N: Algebraic>: Sized {
    /// Whether a lane of a leaf can hold more than one element.
    const RUNS: bool;

    /// Builds a tree of non-empty runs, given as lengths and admitted values.
    fn from_runs(nodes: N, runs: impl Iterator<Item = (u64, N::Value)>) -> Self;

    fn from_values(nodes: N, values: impl Iterator<Item = N::Value>) -> Self {
        Self::from_runs(nodes, values.map(|value| (1, value)))
    }

    fn nodes(&self) -> &N;
    fn len(&self) -> u64;
    /// The root, whose summary covers at least every element. An empty tree has none.
    fn root(&self) -> Option<(Place, &Subtree<N>)>;
    fn node(&self, place: Place) -> Node<'_, N>;
    fn lane_at(&self, place: Place, offset: u64) -> usize;
    /// The offsets under `lane`. The tree's last lane may reach past its end.
    fn span(&self, place: Place, lane: usize) -> Range<u64>;
    fn child(&self, place: Place, lane: usize) -> Place;

    fn fold(&self, range: Range<u64>) -> N::Summary;
    fn update(&mut self, range: Range<u64>, update: N::Update);
    fn fill(&mut self, range: Range<u64>, value: N::Value);

    /// Asserts whatever the walk promises about its nodes' sizes.
    #[cfg(test)]
    fn check_shape(&self) {}

    /// The leaf that holds `position`: its place, its lanes, its carry and its first position.
    #[inline(always)]
    fn leaf_at<'a>(&'a self, position: u64) -> (Place, &'a N::Leaf, N::Carry, u64)
    where
        N: 'a,
    {
        let (mut place, root) = self.root().expect("a tree with elements has a root");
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
    #[inline(always)]
    fn run_at(&self, position: u64) -> (Range<u64>, N::Value) {
        let (place, leaf, carry, start) = self.leaf_at(position);
        let lane = self.lane_at(place, position - start);
        let span = self.span(place, lane);
        (start + span.start..start + span.end, self.nodes().value(leaf, &carry, lane))
    }

    #[inline]
    fn get(&self, position: u64) -> N::Value {
        self.run_at(position).1
    }

    /// Calls `visit` with the end and value of each stored run of `range`, as far as one leaf goes.
    fn visit_leaf(&self, range: Range<u64>, mut visit: impl FnMut(u64, N::Value)) {
        let (place, leaf, carry, start) = self.leaf_at(range.start);
        let mut reached = range.start;
        for lane in self.lane_at(place, range.start - start)..N::LEAF {
            let end = range.end.min(start + self.span(place, lane).end);
            if end == reached {
                break;
            }
            visit(end, self.nodes().value(leaf, &carry, lane));
            reached = end;
        }
    }
}
