//! The kernels of the algebras that only add: `MinMax`, `Sum` and `Moments`.
//!
//! Each lane holds its child's extremes less the node's maximum, and a *tally* of how far the
//! child's elements lie under their own maximum. So adding to a lane moves everything under it, no
//! change is ever pending, and a node's carry is its true extremes.
//!
//! Differences may wrap, so `exact` compares lanes only as true values. `narrow` takes
//! shorter ways through a dense tree, while all differences are known to be small.

mod exact;
mod narrow;
mod nodes;
mod strategy;
mod tally;

pub(super) use strategy::{dense, sparse};
pub(super) use tally::{Depths, Squares, Tallied, Tally};
