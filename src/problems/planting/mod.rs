//! Planting Trees: a tree of up to 10^18 nodes, grown in chains and pruned, and its fullest depth.

mod format;
mod groups;
mod history;
mod labels;
mod model;
mod solver;

pub use model::ChainTree;
pub use solver::solve;

#[cfg(test)]
mod tests;
