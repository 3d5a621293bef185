//! Which nodes an operation visits. Each walk is a store, written once over any kind of node and
//! any worker.

mod dense;
mod search;
mod shape;
mod sieve;
mod sparse;

pub(crate) use dense::{in_batches, Dense};
pub(crate) use search::{search, BACKWARD, FORWARD};
pub(crate) use sparse::{Shareable, Sparse, WIDTH};

#[cfg(test)]
mod invariants;
