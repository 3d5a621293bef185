//! The hot operations, each on all the lanes of a node.

use super::spans::{mask, Spans};
use super::storage::Nodes;
use super::worker::Worker;
use std::ops::Range;

/// A worker that can work on nodes of kind `N`.
pub(crate) trait Arithmetic<N: Nodes>: Worker {
    /// A fold under way.
    type Partial;
    /// Stands in for this worker in operations that are too rare to be compiled for each.
    type Rare: Arithmetic<N> + Default;

    /// Applies the carry to every lane, and then any `change` to those visited.
    fn push_leaf(self, at: Visit<N, impl Spans>, leaf: &mut N::Leaf, change: Option<&N::Change>);

    /// Applies the carry to every lane, and then any `change` to those visited.
    fn push_branch(
        self,
        at: Visit<N, impl Spans>,
        branch: &mut N::Branch,
        change: Option<&N::Change>,
    );

    /// As `push_branch`, but leaves out each lane whose summary does not decide `change`. Returns a
    /// bit for each lane that needs no more: that took the change, or that it is known to leave as it is.
    #[inline(always)]
    fn sink_branch(
        self,
        at: Visit<N, impl Spans>,
        branch: &mut N::Branch,
        change: &N::Change,
    ) -> u32 {
        let applied = mask(&at.lanes);
        self.push_branch(at, branch, Some(change));
        applied
    }

    fn seal_leaf(self, nodes: &N, leaf: &mut N::Leaf, spans: impl Spans) -> N::Summary;

    /// Takes in the `fresh` summaries of the children in different lanes that were just sealed.
    ///
    /// Combining them last lets every level of a path reduce its other lanes at the same time.
    fn seal_branch<const K: usize>(
        self,
        nodes: &N,
        branch: &mut N::Branch,
        spans: impl Spans,
        fresh: [(usize, N::Summary); K],
    ) -> N::Summary;

    /// Seals a branch in which nothing is pending, with one `fresh` child.
    #[inline(always)]
    fn reseal_branch(
        self,
        nodes: &N,
        branch: &mut N::Branch,
        spans: impl Spans,
        fresh: (usize, N::Summary),
    ) -> N::Summary {
        self.seal_branch(nodes, branch, spans, [fresh])
    }

    fn begin_fold(self, nodes: &N) -> Self::Partial;

    /// Adds the one or more lanes visited to one end of a fold.
    fn fold_leaf(
        self,
        at: Visit<N, impl Spans>,
        leaf: &N::Leaf,
        end: End,
        fold: &mut Self::Partial,
    );

    /// Adds the lanes visited to one end of a fold. A leaf under here follows.
    fn fold_branch(
        self,
        at: Visit<N, impl Spans>,
        branch: &N::Branch,
        end: End,
        fold: &mut Self::Partial,
    );

    fn finish_fold(self, nodes: &N, fold: Self::Partial) -> N::Summary;

    /// Moves the lanes from `lane` on up by one, so that `lane` stands twice and the last is lost.
    #[inline(always)]
    fn double_lane(self, lanes: &mut [N::Value], lane: usize) {
        let moved = &mut lanes[lane..];
        moved.rotate_right(1);
        moved[0] = moved[1].clone();
    }
}

/// What a walk knows when it reaches a node.
pub(crate) struct Visit<'a, N: Nodes, S> {
    pub(crate) nodes: &'a N,
    pub(crate) spans: S,
    pub(crate) carry: &'a N::Carry,
    /// The lanes that the operation covers whole. It may be reversed, and then has none.
    pub(crate) lanes: Range<usize>,
}

impl<'a, N: Nodes, S> Visit<'a, N, S> {
    #[inline(always)]
    pub(crate) fn new(nodes: &'a N, spans: S, carry: &'a N::Carry, lanes: Range<usize>) -> Self {
        Self { nodes, spans, carry, lanes }
    }
}

/// A fold starts where the paths to the ends of its range part, and grows outwards.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Front,
    Back,
}
