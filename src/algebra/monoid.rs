use super::traits::{FillOnly, Summarize};
use std::fmt;

/// Returns the least algebra that makes a tree: `T` is both value and summary, and a tree of it
/// changes by `set` and `fill`.
///
/// `combine` must be associative, with `identity` as its identity. It need not commute.
///
/// # Examples
///
/// ```
/// use rangefold::{monoid, DenseTree};
///
/// let mut flags = DenseTree::from_values(monoid(0, |a, b| a | b), [1, 2, 4, 8]);
/// flags.set(2, 16);
/// assert_eq!(flags.fold(1..), 2 | 16 | 8);
/// ```
pub fn monoid<T: Clone + PartialEq, F: Fn(&T, &T) -> T>(
    identity: T,
    combine: F,
) -> FillOnly<Monoid<T, F>> {
    FillOnly(Monoid { identity, combine })
}

/// An identity and a way to combine: see [`monoid`].
///
/// To name a tree of one, in a field say, let `F` be `fn(&T, &T) -> T`.
#[derive(Clone, Copy)]
pub struct Monoid<T, F> {
    identity: T,
    combine: F,
}

impl<T: Clone + PartialEq, F: Fn(&T, &T) -> T> Summarize for Monoid<T, F> {
    type Value = T;
    type Summary = T;

    fn empty(&self) -> T {
        self.identity.clone()
    }

    fn single(&self, value: &T) -> T {
        value.clone()
    }

    fn combine(&self, left: &T, right: &T) -> T {
        (self.combine)(left, right)
    }
}

impl<T: fmt::Debug, F> fmt::Debug for Monoid<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monoid").field("identity", &self.identity).finish_non_exhaustive()
    }
}
