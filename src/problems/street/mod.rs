//! Energy Collection on Yae Street: range addition, and a maximum that prefers flagged positions.

mod backlog;
mod energy;
mod format;
mod model;
mod solver;
mod tame;
mod wild;

pub use model::Street;
pub use solver::solve;

#[cfg(test)]
mod tests;
