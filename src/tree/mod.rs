//! The two trees, in layers: the public types, the engine that picks nodes and checks arguments,
//! the walks that choose which nodes to visit, and the nodes that do the arithmetic.

mod dense;
mod engine;
mod error;
pub(crate) mod nodes;
mod runs;
#[cfg(feature = "serde")]
pub(crate) mod saved;
mod sparse;
pub(crate) mod walk;

pub use dense::{DenseTree, Iter};
pub use error::{Error, ErrorKind};
pub use runs::Run;
pub use sparse::SparseTree;

#[cfg(test)]
mod tests;
