#![doc = include_str!("../README.md")]

mod algebra;
pub mod calendar;
#[doc = include_str!("../docs/guide.md")]
pub mod guide {}
pub mod int;
pub mod modular;
mod modulus;
pub mod problems;
mod simd;
mod tree;
mod tuned;

pub use algebra::{laws, Algebra, FillOnly, Summarize};
pub use tree::{DenseTree, Error, ErrorKind, Iter, Run, SparseTree};

#[cfg(test)]
mod tests;
