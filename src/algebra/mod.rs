//! What a tree holds: values, their summaries, and updates to both.

pub(crate) mod kernel;
pub mod laws;
pub(crate) mod store;
mod traits;

pub use traits::{Algebra, FillOnly, Summarize};
pub(crate) use traits::{DenseKernel, SparseKernel};
