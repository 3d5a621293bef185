//! The short ways through a dense tree in which nothing is stale and all differences are small.
//! Lanes can then be compared as they are stored, and tallies fit their low halves.

mod add;
mod fold;
mod piece;
mod search;
mod squares;
mod tree;

pub(super) use add::{add, add_at};
pub(super) use fold::fold;
pub(super) use search::search;
pub(super) use tree::{get, is_narrow, Tree};
