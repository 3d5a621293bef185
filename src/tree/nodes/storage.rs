//! What a kind of node stores, and how to read or write one lane of it.

use super::spans::Spans;
use crate::algebra::Algebra;
use std::borrow::Borrow;

/// What a write does to each element of its range.
#[derive(Clone, Copy)]
pub(crate) enum Change<U, V> {
    Update(U),
    Fill(V),
}

impl<U, V> Change<U, V> {
    #[inline(always)]
    pub(super) fn borrowed(&self) -> Change<&U, &V> {
        match self {
            Self::Update(update) => Change::Update(update),
            Self::Fill(value) => Change::Fill(value),
        }
    }
}

pub(crate) trait Nodes: Sized {
    /// The lanes of a leaf: a power of two, at most 16.
    const LEAF: usize;
    /// The lanes of a branch: a power of two, at most 16.
    const FAN: usize;
    /// Whether it has [`lift`](Self::lift), so that a dense fold needs no carry and no way down.
    const LIFTS: bool;

    type Algebra: Algebra<Value = Self::Value, Summary = Self::Summary, Update = Self::Update>;
    type Value: Clone + PartialEq;
    type Summary: Clone;
    type Update: Clone;
    /// A [`Change`], in the form that suits these nodes.
    type Change;
    type Carry: Clone;
    type Leaf: Clone;
    type Branch: Clone;
    /// Nodes are aligned as this type is, but for the leaves of a sparse tree.
    type Alignment: Send + Sync;

    fn algebra(&self) -> &Self::Algebra;

    fn change(&self, change: Change<Self::Update, Self::Value>) -> Self::Change;

    /// Makes a leaf, to be sealed, of one or more values. Spare lanes are harmless to a seal.
    fn leaf(&self, values: &[impl Borrow<Self::Value>]) -> Self::Leaf;

    /// Makes a branch, to be sealed, of one or more children. Spare lanes are harmless to a seal.
    fn branch(&self, children: &[impl Borrow<Subtree<Self>>], spans: impl Spans) -> Self::Branch;

    /// The carry of a node that has just been sealed with `summary`.
    fn settled(&self, summary: &Self::Summary) -> Self::Carry;

    /// The carry of a node that has been pushed, and not yet sealed.
    fn pushed(&self) -> Self::Carry;

    /// The carry of the child in `lane`.
    fn descend(&self, branch: &Self::Branch, carry: &Self::Carry, lane: usize) -> Self::Carry;

    fn value(&self, leaf: &Self::Leaf, carry: &Self::Carry, lane: usize) -> Self::Value;

    /// The summary of the `len` elements under `lane`.
    fn summary(
        &self,
        branch: &Self::Branch,
        carry: &Self::Carry,
        lane: usize,
        len: u64,
    ) -> Self::Summary;

    /// Applies what is pending in `lane` to the summary of `len` of the elements under it.
    fn lift(
        &self,
        _branch: &Self::Branch,
        _lane: usize,
        _part: Self::Summary,
        _len: u64,
    ) -> Self::Summary {
        unreachable!("these nodes are folded from the root down")
    }

    /// A hint that long writes pass through `lane`, which is full and has nothing pending.
    #[inline(always)]
    fn expect_pushes(&self, _branch: &mut Self::Branch, _lane: usize) {}

    /// The values of a leaf that has been pushed.
    fn values(leaf: &mut Self::Leaf) -> &mut [Self::Value];

    /// Takes in the `summary` of a sealed child of `len` elements, in a branch that has been pushed.
    fn set_lane(&self, branch: &mut Self::Branch, lane: usize, len: u64, summary: Self::Summary);

    /// Replaces the child in `lane`, for which nothing is pending, with its two sealed `halves`.
    /// The later lanes move up.
    fn split_lane(
        &self,
        branch: &mut Self::Branch,
        carry: &Self::Carry,
        lane: usize,
        halves: [Self::Summary; 2],
    );
}

/// A sealed node, as its parent sees it.
pub(crate) struct Subtree<N: Nodes> {
    pub(crate) summary: N::Summary,
    pub(crate) carry: N::Carry,
}

impl<N: Nodes> Clone for Subtree<N> {
    fn clone(&self) -> Self {
        Self { summary: self.summary.clone(), carry: self.carry.clone() }
    }
}

impl<N: Nodes> Subtree<N> {
    #[inline(always)]
    pub(crate) fn sealed(nodes: &N, summary: N::Summary) -> Self {
        Self { carry: nodes.settled(&summary), summary }
    }

    /// The child of `branch` in `lane`, which has `len` elements.
    #[inline(always)]
    pub(crate) fn under(
        nodes: &N,
        branch: &N::Branch,
        carry: &N::Carry,
        lane: usize,
        len: u64,
    ) -> Self {
        Self {
            summary: nodes.summary(branch, carry, lane, len),
            carry: nodes.descend(branch, carry, lane),
        }
    }
}

/// Maps `items` to lanes, repeating the last in those that are spare.
#[inline(always)]
pub(crate) fn padded<T, U, const N: usize>(items: &[T], lane: impl Fn(&T) -> U) -> [U; N] {
    match items.first_chunk::<N>() {
        Some(full) => std::array::from_fn(|index| lane(&full[index])),
        None => std::array::from_fn(|index| lane(&items[index.min(items.len() - 1)])),
    }
}

/// Replaces `row[lane]` with `halves`. The later lanes move up, and the last is lost.
#[inline(always)]
pub(crate) fn split_entry<T>(row: &mut [T], lane: usize, [first, mut moved]: [T; 2]) {
    row[lane] = first;
    for entry in &mut row[lane + 1..] {
        std::mem::swap(entry, &mut moved);
    }
}
