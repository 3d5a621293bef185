use super::kernel::{BoxedSparse, Kernel};
use super::store::DenseStore;
use std::convert::Infallible;

/// Says how to summarise a sequence of values.
///
/// `combine` must be associative, with `empty` as its identity. It need not commute.
///
/// # Examples
///
/// ```
/// use rangefold::{FillOnly, SparseTree, Summarize};
///
/// struct CountSet;
///
/// impl Summarize for CountSet {
///     type Value = bool;
///     type Summary = u64;
///     fn empty(&self) -> u64 { 0 }
///     fn single(&self, &set: &bool) -> u64 { set.into() }
///     fn combine(&self, left: &u64, right: &u64) -> u64 { left + right }
/// }
///
/// let mut bits = SparseTree::new(FillOnly(CountSet), u64::MAX, false);
/// bits.fill(10..1 << 40, true);
/// assert_eq!(bits.fold(..100), 90);
/// ```
pub trait Summarize {
    /// One element of the sequence. Values that are `==` must be interchangeable: a sparse tree stores
    /// such neighbours once, and may give back either for both. So `==` must look at all of a value.
    ///
    /// Among floats, `-0.0 == 0.0`, so a zero may come back with the other sign. A NaN is equal to
    /// nothing, so it is kept as it is, but never joins a neighbour. If either matters, store the bits.
    type Value: Clone + PartialEq;
    /// What is known about a range of elements.
    type Summary: Clone;

    /// Returns the summary of no elements.
    fn empty(&self) -> Self::Summary;

    /// Returns the summary of one element.
    fn single(&self, value: &Self::Value) -> Self::Summary;

    /// Returns the summary of the elements of `left` followed by those of `right`.
    fn combine(&self, left: &Self::Summary, right: &Self::Summary) -> Self::Summary;

    /// Returns the summary of `len` copies of `value`.
    ///
    /// The provided method doubles, in O(log `len`) calls of `combine`. A sparse tree calls this for
    /// each run of the leaves that it visits, so override it where there is a closed form.
    fn repeat(&self, value: &Self::Value, len: u64) -> Self::Summary {
        if len == 0 {
            return self.empty();
        }
        let one = self.single(value);
        // From the top bit down, so that no summary covers more than `len` elements.
        (0..len.ilog2()).rev().fold(one.clone(), |half, bit| {
            let doubled = self.combine(&half, &half);
            if len >> bit & 1 == 1 {
                self.combine(&doubled, &one)
            } else {
                doubled
            }
        })
    }

    /// Panics unless a tree of `other` can become part of a tree of this.
    #[doc(hidden)]
    fn __rangefold_assert_joins(&self, _other: &Self) {}
}

/// Adds updates to a [`Summarize`]: changes to every element of a range, whose effect on a summary
/// can be found without visiting the elements.
///
/// Updating a summary must give the summary of the updated values, and a composed update must do
/// what its two parts do in order. Updates need not commute.
///
/// # Examples
///
/// ```
/// use rangefold::{Algebra, DenseTree, Summarize};
///
/// struct Flip;
///
/// impl Summarize for Flip {
///     type Value = bool;
///     type Summary = u64;
///     fn empty(&self) -> u64 { 0 }
///     fn single(&self, &set: &bool) -> u64 { set.into() }
///     fn combine(&self, left: &u64, right: &u64) -> u64 { left + right }
/// }
///
/// impl Algebra for Flip {
///     type Update = bool;
///     fn update_value(&self, flip: &bool, value: &bool) -> bool { flip ^ value }
///     fn update_summary(&self, &flip: &bool, &set: &u64, len: u64) -> u64 {
///         if flip { len - set } else { set }
///     }
///     fn compose(&self, earlier: &bool, later: &bool) -> bool { earlier ^ later }
///     fn identity_update(&self) -> Option<bool> { Some(false) }
/// }
///
/// let mut bits = DenseTree::new(Flip, 100, false);
/// bits.update(10..60, true);
/// bits.update(50.., true);
/// assert_eq!(bits.fold(..), 80);
/// ```
pub trait Algebra: Summarize {
    /// A change to each element of a range.
    type Update: Clone;

    // The hidden items are this crate's own. Their names keep clear of those in a user's traits.

    /// Stands in for specialisation: makes the empty store that replaces a dense tree's own.
    #[doc(hidden)]
    const __RANGEFOLD_DENSE_KERNEL: Option<fn(&Self) -> DenseKernel<Self>> = None;

    /// The same for a sparse tree.
    #[doc(hidden)]
    const __RANGEFOLD_SPARSE_KERNEL: Option<fn(&Self) -> SparseKernel<Self>> = None;

    /// Whether `__rangefold_decides` is ever false.
    #[doc(hidden)]
    const __RANGEFOLD_SINKS: bool = false;

    /// Whether `update_summary` can be asked this. If not, the update *sinks* to the range's parts.
    ///
    /// It must hold for equal elements, for each part of a summary that it holds for, and for what is
    /// composed of updates that it held for in turn.
    #[doc(hidden)]
    fn __rangefold_decides(&self, _update: &Self::Update, _summary: &Self::Summary) -> bool {
        true
    }

    /// Puts `value` in the form in which a tree stores and compares it.
    #[doc(hidden)]
    #[inline(always)]
    fn __rangefold_admit(&self, _value: &mut Self::Value) {}

    /// Returns `value` after `update`.
    fn update_value(&self, update: &Self::Update, value: &Self::Value) -> Self::Value;

    /// Returns the summary of `len` elements, at least one, after `update` has changed each.
    fn update_summary(
        &self,
        update: &Self::Update,
        summary: &Self::Summary,
        len: u64,
    ) -> Self::Summary;

    /// Returns the update that does `earlier` and then `later`.
    fn compose(&self, earlier: &Self::Update, later: &Self::Update) -> Self::Update;

    /// Returns the update that changes nothing, if there is one. The provided method names none.
    ///
    /// A dense tree is quicker with it on long ranges, since it can apply it where the CPU would otherwise
    /// have to guess whether an update is pending. The answers are the same either way.
    fn identity_update(&self) -> Option<Self::Update> {
        None
    }

    /// Tells whether every element under `summary` can take `update`. A tree refuses an update that
    /// does not fit, before it changes anything. The provided method accepts all.
    ///
    /// Where this holds for a summary it must hold for each part of it. It is never asked about a
    /// composed update.
    fn fits(&self, update: &Self::Update, summary: &Self::Summary) -> bool {
        let _ = (update, summary);
        true
    }
}

pub type DenseKernel<A> = Kernel<dyn DenseStore<ValueOf<A>, SummaryOf<A>, UpdateOf<A>>>;
pub type SparseKernel<A> = Kernel<dyn BoxedSparse<ValueOf<A>, SummaryOf<A>, UpdateOf<A>>>;

type ValueOf<A> = <A as Summarize>::Value;
type SummaryOf<A> = <A as Summarize>::Summary;
type UpdateOf<A> = <A as Algebra>::Update;

/// Makes an [`Algebra`] of a [`Summarize`], for a tree that changes by `set` and `fill` alone.
///
/// [`Summarize`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FillOnly<S>(pub S);

impl<S: Summarize> Summarize for FillOnly<S> {
    type Value = S::Value;
    type Summary = S::Summary;

    fn empty(&self) -> S::Summary {
        self.0.empty()
    }

    fn single(&self, value: &S::Value) -> S::Summary {
        self.0.single(value)
    }

    fn combine(&self, left: &S::Summary, right: &S::Summary) -> S::Summary {
        self.0.combine(left, right)
    }

    fn repeat(&self, value: &S::Value, len: u64) -> S::Summary {
        self.0.repeat(value, len)
    }

    #[track_caller]
    fn __rangefold_assert_joins(&self, other: &Self) {
        self.0.__rangefold_assert_joins(&other.0);
    }
}

impl<S: Summarize> Algebra for FillOnly<S> {
    type Update = Infallible;

    fn update_value(&self, update: &Infallible, _: &S::Value) -> S::Value {
        match *update {}
    }

    fn update_summary(&self, update: &Infallible, _: &S::Summary, _: u64) -> S::Summary {
        match *update {}
    }

    fn compose(&self, earlier: &Infallible, _: &Infallible) -> Infallible {
        *earlier
    }
}
