//! Energy Collection on Yae Street: range addition, and a maximum that prefers flagged positions.

mod energy;
mod format;
mod model;
mod solver;

pub use model::Street;
pub use solver::solve;

#[cfg(test)]
mod tests;
