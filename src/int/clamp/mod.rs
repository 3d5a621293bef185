//! `Clamp`, and its dense kernel: `nodes` and their `arithmetic`, behind a `guard` on the values' size.

mod adjust;
mod algebra;
mod arithmetic;
mod guard;
mod nodes;
mod summary;

pub use adjust::Adjust;
pub use algebra::Clamp;
pub use summary::ClampSummary;
