//! Lets a tree that is generic over its algebra use tuned nodes, without specialisation.
//!
//! These types are `pub` because a public trait mentions them, but no path outside the crate does.

use super::{int, modular, Algebra};

/// Which nodes hold a tree of `A`. It is a constant, so a match on it folds away.
pub enum Tuning<A: Algebra + ?Sized> {
    General,
    MinMax(Same<A, int::MinMax>),
    ModularSum(Same<A, modular::Sum>),
    ModularMoments(Same<A, modular::Moments>),
}

/// Shows that `A` is `Tuned`, by the identity conversions between their types.
pub struct Same<A: Algebra + ?Sized, Tuned: Algebra> {
    pub(crate) algebra_in: fn(&A) -> &Tuned,
    pub(crate) value_in: fn(A::Value) -> Tuned::Value,
    pub(crate) value_out: fn(Tuned::Value) -> A::Value,
    pub(crate) update_in: fn(A::Update) -> Tuned::Update,
    pub(crate) summary_out: fn(&Tuned::Summary) -> &A::Summary,
    pub(crate) into_summary: fn(Tuned::Summary) -> A::Summary,
    pub(crate) algebra_out: fn(&Tuned) -> &A,
}

impl<A: Algebra> Same<A, A> {
    pub(crate) const TYPE: Self = Self {
        algebra_in: |algebra| algebra,
        value_in: |value| value,
        value_out: |value| value,
        update_in: |update| update,
        summary_out: |summary| summary,
        into_summary: |summary| summary,
        algebra_out: |algebra| algebra,
    };
}
