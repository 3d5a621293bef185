//! What both walks offer, and the reads that follow from their shape alone.

use crate::algebra::store::Batch;
use crate::tree::nodes::{Algebraic, Arithmetic, Nodes, Subtree};
use std::ops::Range;

pub(crate) enum Node<'a, N: Nodes> {
    Leaf(&'a N::Leaf),
    Branch(&'a N::Branch),
}

pub(super) type Value<T> = <<T as Walk>::Nodes as Nodes>::Value;
pub(super) type Summary<T> = <<T as Walk>::Nodes as Nodes>::Summary;
pub(super) type Update<T> = <<T as Walk>::Nodes as Algebraic>::Update;
type LeafOf<T> = <<T as Walk>::Nodes as Nodes>::Leaf;
type CarryOf<T> = <<T as Walk>::Nodes as Nodes>::Carry;

/// Every range given to a walk is in bounds and not empty. Offsets count from a node's start.
pub(crate) trait Walk: Sized {
    type Nodes: Algebraic;
    /// A node's address.
    type Place<'a>: Copy
    where
        Self: 'a;
    /// Whether a lane of a leaf can hold more than one element.
    const RUNS: bool;

    fn nodes(&self) -> &Self::Nodes;
    /// The root of a tree that is not empty. Its summary covers at least every element.
    fn root(&self) -> (Self::Place<'_>, &Subtree<Self::Nodes>);
    fn node<'a>(&'a self, place: Self::Place<'a>) -> Node<'a, Self::Nodes>;
    fn lane_at(&self, place: Self::Place<'_>, offset: u64) -> usize;
    /// The offsets under `lane`. The tree's last lane may reach past its end.
    fn span(&self, place: Self::Place<'_>, lane: usize) -> Range<u64>;
    fn child<'a>(&'a self, place: Self::Place<'a>, lane: usize) -> Self::Place<'a>;

    fn get(&self, position: u64) -> Value<Self>;
    fn fold(&self, worker: impl Arithmetic<Self::Nodes>, range: Range<u64>) -> Summary<Self>;
    fn apply(
        &mut self,
        worker: impl Arithmetic<Self::Nodes>,
        range: Range<u64>,
        change: &<Self::Nodes as Nodes>::Change,
    );
    fn fill(&mut self, worker: impl Arithmetic<Self::Nodes>, range: Range<u64>, value: Value<Self>);

    #[cfg(test)]
    fn len(&self) -> u64;

    /// Asserts whatever the walk promises about its nodes' sizes.
    #[cfg(test)]
    fn check_shape(&self) {}

    /// The leaf that holds `position`: its place, its lanes, its carry and its first position.
    #[inline]
    fn leaf_at(&self, position: u64) -> (Self::Place<'_>, &LeafOf<Self>, CarryOf<Self>, u64) {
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
    fn run_at(&self, position: u64) -> (Range<u64>, Value<Self>) {
        let (place, leaf, carry, start) = self.leaf_at(position);
        let lane = self.lane_at(place, position - start);
        let span = self.span(place, lane);
        (start + span.start..start + span.end, self.nodes().value(leaf, &carry, lane))
    }

    /// Writes the runs of the leaf that holds `position`, clipped to `range`, and counts them.
    #[inline(never)]
    fn read_leaf(&self, position: u64, range: Range<u64>, runs: &mut Batch<Value<Self>>) -> usize {
        let (place, leaf, carry, start) = self.leaf_at(position);
        let (mut reached, mut count) = (range.start.max(start), 0);
        for lane in self.lane_at(place, reached - start)..Self::Nodes::LEAF {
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
