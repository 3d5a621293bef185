//! Which nodes an operation visits. Each walk is written once, over any kind of node.

mod dense;
mod driver;
mod search;
mod shape;
mod sparse;
mod strategy;

pub(crate) use dense::{in_batches, Dense};
pub(crate) use driver::Driver;
pub(crate) use search::{search, BACKWARD, FORWARD};
pub(crate) use shape::Walk;
pub(crate) use sparse::{Sparse, WIDTH};
pub(crate) use strategy::Strategy;

#[cfg(test)]
mod invariants;
