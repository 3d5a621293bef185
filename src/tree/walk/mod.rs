//! Which nodes an operation visits. Each walk is a store, written once over any kind of node and
//! any worker.

mod dense;
mod search;
mod shape;
mod sink;
mod sparse;
mod wanted;

pub(crate) use dense::{in_batches, Dense};
pub(crate) use search::{search, BACKWARD, FORWARD};
pub(crate) use shape::Walk;
pub(crate) use sparse::{Shareable, Sparse, WIDTH};
pub(crate) use wanted::wanted_runs;

#[cfg(test)]
mod invariants;
