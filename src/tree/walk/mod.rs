//! Which nodes an operation visits. Each walk is written once, over any kind of node.

mod dense;
mod read;
mod sparse;

pub(crate) use dense::Dense;
pub(crate) use read::{Direction, Node, Place, Walk};
pub(crate) use sparse::{Sparse, WIDTH};

#[cfg(test)]
mod invariants;
#[cfg(test)]
pub(crate) use invariants::check_summaries;
