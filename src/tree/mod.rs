//! The core, which knows nothing of CPUs or of the ready-made algebras. In layers: the two public
//! trees, the engine that checks their arguments, the walks that choose which nodes to visit, and
//! the nodes that do the arithmetic.
//!
//! A bundle holds this module and `algebra` as one, so no two of their items may share a name.

pub(crate) mod debug;
mod dense;
mod edits;
mod engine;
pub(crate) mod error;
mod methods;
pub(crate) mod nodes;
mod runs;
#[cfg(feature = "serde")]
pub(crate) mod saved;
mod sparse;
mod values;
pub(crate) mod walk;

pub use dense::{DenseTree, Iter};
pub use error::{Error, ErrorKind};
pub use runs::Run;
pub use sparse::{SparseIter, SparseTree};
