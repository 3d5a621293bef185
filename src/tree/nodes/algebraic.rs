//! Nodes that stand for an algebra, as those of the public trees do.

use super::Nodes;
use crate::algebra::Algebra;
use crate::simd::Isa;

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

    fn algebra(&self) -> &Self::Algebra;

    /// The form in which `value` is stored and compared.
    #[inline(always)]
    fn admit(&self, value: Self::Value) -> Self::Value {
        value
    }

    fn change(&self, change: Change<Self::Update, Self::Value>) -> Self::Change;

    /// Called before a fill that may cover a lane of a branch.
    fn expect_fills(&mut self) {}

    /// The summary of the `len` elements under `lane`.
    fn summary(
        &self,
        branch: &Self::Branch,
        carry: &Self::Carry,
        lane: usize,
        len: u64,
    ) -> Self::Summary;

    /// A leaf's lanes as stored. Once it has been pushed, two are equal if their values are.
    fn stored(leaf: &mut Self::Leaf) -> &mut [Self::Value];

    /// Moves the lanes from `lane` on up by one, so that `lane` stands twice and the last is lost.
    #[inline(always)]
    fn double_lane<I: Isa>(_isa: I, leaf: &mut Self::Leaf, lane: usize) {
        let moved = &mut Self::stored(leaf)[lane..];
        moved.rotate_right(1);
        moved[0] = moved[1].clone();
    }
}
