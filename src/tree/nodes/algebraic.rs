//! Nodes that stand for an algebra, as those of the public trees do.

use super::arithmetic::Arithmetic;
use super::storage::Nodes;
use crate::algebra::Algebra;

/// What a write does to each element of its range.
#[derive(Clone)]
pub(crate) enum Change<U, V> {
    Update(U),
    Fill(V),
}

/// What `fill`, `search` and the sparse tree ask of nodes, beyond updates and folds.
pub(crate) trait Algebraic: Nodes<Value: PartialEq> {
    type Update;
    type Algebra: Algebra<Value = Self::Value, Summary = Self::Summary, Update = Self::Update>;
    /// The worker for operations that are too rare to be compiled for each.
    type Rare: Arithmetic<Self> + Default;

    fn algebra(&self) -> &Self::Algebra;

    fn change(&self, change: Change<Self::Update, Self::Value>) -> Self::Change;

    /// Replaces the child in `lane`, for which nothing is pending, with its two sealed `halves`.
    /// The later lanes move up.
    fn split_lane(
        &self,
        branch: &mut Self::Branch,
        carry: &Self::Carry,
        lane: usize,
        halves: [Self::Summary; 2],
    );

    /// A leaf's lanes as stored. Once it has been pushed, two are equal if their values are.
    fn stored(leaf: &mut Self::Leaf) -> &mut [Self::Value];
}

/// Replaces `row[lane]` with `halves`. The later lanes move up, and the last is lost.
#[inline(always)]
pub(crate) fn split_entry<T>(row: &mut [T], lane: usize, [first, mut moved]: [T; 2]) {
    row[lane] = first;
    for entry in &mut row[lane + 1..] {
        std::mem::swap(entry, &mut moved);
    }
}
