//! What is stored in a node, and the arithmetic on it. The walks decide which nodes to visit.
//!
//! A leaf has a lane for each value, and a branch a lane for each child. A node's lanes may be out
//! of date: its *carry*, found on the way down from the root, brings them up to date. A read stops
//! there. A write *pushes* the carry and its change into each node on the way down; on the way up
//! it *seals* each node, which gives the summary for its lane in its parent.

mod arithmetic;
mod general;
mod spans;
mod storage;
mod worker;

pub(crate) use arithmetic::{Arithmetic, End, Visit};
pub(crate) use general::General;
pub(crate) use spans::{mask, Even, Singles, Spans};
pub(crate) use storage::{padded, split_entry, Change, Nodes, Subtree};
pub(crate) use worker::{Plain, Worker};
