//! Which nodes an operation visits. Each walk is written once, over any kind of node.

mod dense;
mod read;
mod search;
mod sparse;

pub(crate) use dense::Dense;
pub(crate) use read::{Node, Place, Walk};
pub(crate) use search::{search, BACKWARD, FORWARD};
pub(crate) use sparse::{Sparse, WIDTH};

#[cfg(test)]
mod invariants;
#[cfg(test)]
pub(crate) use invariants::check_summaries;
