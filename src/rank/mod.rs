//! Order statistics of a sequence that never changes. `tree` turns values into their ranks, and
//! `matrix` answers for those, from levels of `block`s.

mod block;
mod matrix;
mod tree;

pub use tree::RankTree;
