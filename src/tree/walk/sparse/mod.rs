//! The sparse walk: a B+ tree of runs, whose nodes also hold where each lane ends, and may belong to
//! several trees.
//!
//! A leaf at rest keeps two lanes spare, so an update cuts its runs in place. Whatever changes which
//! nodes there are splits the tree and joins it again.

mod apply;
mod edit;
mod ends;
mod fold;
mod in_place;
mod node;
mod pack;
mod rebalance;
mod replace;
mod runs;
mod shape;
mod shared;
mod sink;
mod split;
mod store;
mod tree;

pub(crate) use ends::WIDTH;
pub(crate) use node::Shareable;
pub(crate) use tree::Sparse;
