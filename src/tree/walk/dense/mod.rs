//! The dense walk: a complete tree, a level to an array, in which an index spells its own path.
//!
//! A range is walked along the paths to its first and last elements, and only the lanes between
//! those paths are covered whole. So no change ever lands on a spare lane or a part-filled node.

mod levels;
mod range;
mod shape;
mod sink;
mod store;
mod tail;
mod upward;

pub(crate) use levels::Dense;
pub(crate) use tail::in_batches;
