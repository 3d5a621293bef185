#![doc = include_str!("../README.md")]

mod algebra;
pub mod problems;
mod simd;
mod tree;

pub use algebra::{int, modular, Algebra, FillOnly, Summarize};
pub use tree::{DenseTree, Error, ErrorKind, Iter, Run, SparseTree};
