#![doc = include_str!("../README.md")]

mod algebra;
pub mod calendar;
#[doc = include_str!("../docs/guide.md")]
pub mod guide {}
pub mod problems;
mod simd;
mod tree;

pub use algebra::{int, laws, modular, Algebra, FillOnly, Summarize};
pub use tree::{DenseTree, Error, ErrorKind, Iter, Run, SparseTree};
