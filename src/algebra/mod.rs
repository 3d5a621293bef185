//! What a tree holds: values, their summaries, and updates to both.

pub(crate) mod kernel;
pub mod laws;
mod monoid;
pub(crate) mod store;
mod traits;

pub use monoid::{monoid, Monoid};
pub use traits::{Algebra, FillOnly, Summarize};
pub(crate) use traits::{DenseKernel, SparseKernel};
