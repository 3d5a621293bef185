#![doc = include_str!("../README.md")]

mod algebra;
pub mod calendar;
#[doc = include_str!("../docs/guide.md")]
pub mod guide {
    #[doc = include_str!("../docs/recipes.md")]
    pub mod recipes {}
}
pub mod int;
pub mod load;
pub mod modular;
mod modulus;
pub mod problems;
#[cfg(feature = "profile")]
pub mod profile;
mod rank;
mod simd;
mod tree;
mod tuned;

pub use algebra::{laws, monoid, Algebra, FillOnly, Monoid, Summarize};
pub use rank::RankTree;
pub use tree::{DenseTree, Error, ErrorKind, Iter, Run, SparseIter, SparseTree};

#[cfg(test)]
mod tests;
