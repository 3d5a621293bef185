//! Algebras of `i64` values whose update adds an `i64`, or for [`Clamp`] also bounds the values.
//!
//! No answer is ever wrapped: a tree refuses an update that would take an element out of `i64`,
//! and accepts every other. Because each true value fits, additions that are still pending may wrap
//! modulo 2^64 and stay exact, and so `compose`, `update_value` and `update_summary` do wrap. Ask
//! [`fits`](crate::Algebra::fits) first if you call them yourself.
//!
//! ```
//! use rangefold::{int::MinMax, DenseTree, ErrorKind};
//!
//! let mut tree = DenseTree::new(MinMax, 100, i64::MIN);
//! tree.update(.., i64::MAX);
//! tree.update(.., i64::MAX);
//! assert_eq!(tree.get(7), Some(i64::MAX - 1));
//! assert_eq!(tree.try_update(.., 2).unwrap_err().kind(), ErrorKind::Overflow);
//! ```

/// The part of `Algebra` that those which only add share.
macro_rules! updates_by_adding {
    () => {
        type Update = i64;

        #[inline]
        fn update_value(&self, amount: &i64, value: &i64) -> i64 {
            value.wrapping_add(*amount)
        }

        #[inline]
        fn compose(&self, earlier: &i64, later: &i64) -> i64 {
            earlier.wrapping_add(*later)
        }

        #[inline]
        fn identity_update(&self) -> Option<i64> {
            Some(0)
        }

        #[inline]
        fn fits(&self, amount: &i64, summary: &Self::Summary) -> bool {
            let fits = |end: Option<i64>| end.is_none_or(|end| end.checked_add(*amount).is_some());
            fits(summary.min()) && fits(summary.max())
        }
    };
}

mod clamp;
mod extremes;
mod min_max;
mod min_max_summary;
mod moments;
mod sum;
pub(crate) mod u256;

pub use clamp::{Adjust, Clamp, ClampSummary};
pub use min_max::MinMax;
pub use min_max_summary::MinMaxSummary;
pub use moments::{Moments, MomentsSummary};
pub use sum::{Sum, SumSummary};
