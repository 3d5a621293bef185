//! The short ways through a dense tree in which all differences are small. Lanes can then be
//! compared as they are stored, and tallies fit their low halves.

mod add;
mod fold;
mod search;
mod small;
mod squares;
mod store;
mod tree;

pub(super) use tree::Narrow;
