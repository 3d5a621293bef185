//! The kernels of the algebras that only add: `MinMax`, `Sum` and `Moments`.
//!
//! Each lane holds its child's extremes less the node's maximum, and a *tally* of how far the
//! child's elements lie under their own maximum. So adding to a lane moves everything under it, no
//! change is ever pending, and a node's carry is its true extremes.
//!
//! Differences may wrap, so `exact` compares lanes only as true values. `narrow` is a store
//! round the dense one, which takes shorter ways while all differences are known to be small.

mod exact;
mod kernels;
mod narrow;
mod nodes;
mod tally;

pub(super) use kernels::{dense, sparse};
pub(super) use tally::{Depths, Squares, Tallied, Tally};
