//! What is stored in a node, and the arithmetic on it. The walks decide which nodes to visit.
//!
//! A leaf has a lane for each value, and a branch a lane for each child. A node's lanes may be out
//! of date: its *carry*, found on the way down from the root, brings them up to date. A read stops
//! there. A write *pushes* the carry and its change into each node on the way down; on the way up
//! it *seals* each node, which gives the summary for its lane in its parent.

mod algebraic;
mod extremes;
mod general;
mod residues;
mod row;
mod spans;

pub(crate) use algebraic::{Algebraic, Change};
pub(crate) use extremes::Extremes;
pub(crate) use general::General;
pub(crate) use residues::Residues;
pub(crate) use row::{Best, Row, GREATEST, LEAST};
pub(crate) use spans::{Even, Lanes, Singles, Spans};

use crate::simd::{Cpu, Isa, Mask, Modulus, U32s};
use std::borrow::Borrow;
use std::ops::Range;

/// A kind of node.
pub(crate) trait Nodes {
    /// The lanes of a leaf: a power of two, at most 16.
    const LEAF: usize;
    /// The lanes of a branch: a power of two, at most 16.
    const FAN: usize;

    type Value: Clone;
    type Summary: Clone;
    type Change;
    type Carry: Clone;
    type Leaf: Clone;
    type Branch: Clone;
    /// A fold under way.
    type Partial<I: Isa>;

    fn cpu(&self) -> Cpu {
        Cpu::detect()
    }

    /// Makes a leaf, to be sealed, of one or more values. Spare lanes are harmless to a seal.
    fn leaf(&self, values: &[impl Borrow<Self::Value>]) -> Self::Leaf;

    /// Makes a branch, to be sealed, of one or more children. Spare lanes are harmless to a seal.
    fn branch(&self, children: &[impl Borrow<Subtree<Self>>]) -> Self::Branch;

    /// The carry of a node that has just been sealed with `summary`.
    fn settled(&self, summary: &Self::Summary) -> Self::Carry;

    /// The carry of the child in `lane`.
    fn descend(&self, branch: &Self::Branch, carry: &Self::Carry, lane: usize) -> Self::Carry;

    fn value(&self, leaf: &Self::Leaf, carry: &Self::Carry, lane: usize) -> Self::Value;

    /// Applies `carry` to every lane, and then `change` to `lanes`.
    fn push_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &mut Self::Leaf,
        change: &Self::Change,
    );

    /// Applies `carry` to every lane, and then `change` to `lanes`.
    fn push_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &mut Self::Branch,
        change: &Self::Change,
    );

    fn seal_leaf<I: Isa>(&self, isa: I, leaf: &mut Self::Leaf, spans: impl Spans) -> Self::Summary;

    /// Takes in the `fresh` summaries of the children in different lanes that were just sealed.
    ///
    /// Combining them last lets every level of a path reduce its other lanes at the same time.
    fn seal_branch<I: Isa, const K: usize>(
        &self,
        isa: I,
        branch: &mut Self::Branch,
        spans: impl Spans,
        fresh: [(usize, Self::Summary); K],
    ) -> Self::Summary;

    /// Where nodes can take `change` knowing nothing of what is above them, the carry that stands
    /// for that. A write then skips the way down, and its summaries need [`Self::reframe`].
    #[inline(always)]
    fn own_frame(&self, _root: &Self::Summary, _change: &Self::Change) -> Option<Self::Carry> {
        None
    }

    /// Moves a summary from a node's own frame to that in which the node had `carry`.
    #[inline(always)]
    fn reframe(&self, summary: Self::Summary, _carry: &Self::Carry) -> Self::Summary {
        summary
    }

    fn begin_fold<I: Isa>(&self, isa: I) -> Self::Partial<I>;

    /// Adds one or more `lanes` to one end of a fold.
    fn fold_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &Self::Leaf,
        end: End,
        fold: &mut Self::Partial<I>,
    );

    /// Adds `lanes` to one end of a fold. Unless the fold absorbs it, a leaf under here follows.
    fn fold_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &Self::Branch,
        end: End,
        fold: &mut Self::Partial<I>,
    );

    /// Whether nothing under the two nodes with `carries` could change `fold`.
    #[inline(always)]
    fn absorbs<I: Isa>(
        &self,
        _isa: I,
        _fold: &Self::Partial<I>,
        _carries: [&Self::Carry; 2],
    ) -> bool {
        false
    }

    fn finish_fold<I: Isa>(&self, isa: I, fold: Self::Partial<I>) -> Self::Summary;
}

/// What a walk knows when it reaches a node.
pub(crate) struct Visit<'a, I, S, N: Nodes + ?Sized> {
    pub(crate) isa: I,
    pub(crate) spans: S,
    pub(crate) carry: &'a N::Carry,
    /// The lanes that the operation covers whole.
    pub(crate) lanes: Lanes,
}

impl<'a, I, S, N: Nodes> Visit<'a, I, S, N> {
    #[inline(always)]
    pub(crate) fn new(isa: I, spans: S, carry: &'a N::Carry, lanes: Range<usize>) -> Self {
        Self { isa, spans, carry, lanes: lanes.into() }
    }
}

/// A sealed node, as its parent sees it.
#[derive(Clone)]
pub(crate) struct Subtree<N: Nodes + ?Sized> {
    pub(crate) summary: N::Summary,
    pub(crate) carry: N::Carry,
}

impl<N: Nodes> Subtree<N> {
    #[inline(always)]
    pub(crate) fn sealed(nodes: &N, summary: N::Summary) -> Self {
        Self { carry: nodes.settled(&summary), summary }
    }
}

/// A fold starts where the paths to the ends of its range part, and grows outwards.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Front,
    Back,
}

/// Lanes that start a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub(crate) T);

/// Maps `items` to lanes, repeating the last in those that are spare.
#[inline(always)]
pub(crate) fn padded<T, U, const N: usize>(items: &[T], lane: impl Fn(&T) -> U) -> [U; N] {
    match items.first_chunk::<N>() {
        Some(full) => full.each_ref().map(lane),
        None => std::array::from_fn(|index| lane(&items[index.min(items.len() - 1)])),
    }
}

#[inline(always)]
pub(crate) fn lanes_of<T>(fresh: &[(usize, T)]) -> Mask {
    fresh.iter().fold(0, |mask, (lane, _)| mask | 1 << lane)
}

/// Sets the `fresh` lanes of a row of residues, and returns the sum of those in `mask`.
#[inline(always)]
pub(crate) fn seal_sums<const K: usize>(
    isa: impl Isa,
    row: &mut [u32; 16],
    mask: Mask,
    fresh: [(usize, u32); K],
    modulus: &Modulus,
) -> u32 {
    let mut lanes = isa.load_u32(row);
    let mut sum = modulus.reduce(isa.splat_u32(0).replace(mask & !lanes_of(&fresh), lanes).total());
    for (lane, value) in fresh {
        sum = modulus.add(sum, value);
        lanes = lanes.replace(1 << lane, isa.splat_u32(value));
    }
    *row = lanes.to_array();
    sum
}

/// Sets the lanes in `mask` by writing them all, since a load soon after a narrower store has to wait.
#[inline(always)]
pub(crate) fn fill_residues(isa: impl Isa, row: &mut [u32; 16], mask: Mask, value: u32) {
    *row = isa.load_u32(row).replace(mask, isa.splat_u32(value)).to_array();
}

/// Adds the lanes in `mask` of each row of residues to its twin in `fold`.
#[inline(always)]
pub(crate) fn accumulate<V: U32s, const N: usize>(
    fold: &mut [V; N],
    mask: Mask,
    rows: [V; N],
    modulus: &Modulus,
) {
    for (total, row) in fold.iter_mut().zip(rows) {
        *total = total.replace(mask, total.add(row, modulus));
    }
}
