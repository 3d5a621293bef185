//! What a tree holds: values, their summaries, and updates to both.

pub mod int;
pub mod laws;
pub mod modular;
mod traits;
pub(crate) mod tuning;
mod u256;

pub use traits::{Algebra, FillOnly, Summarize};
