//! Names the library in every way that a program can.
#![deny(warnings, missing_docs, dead_code)]

#[macro_use]
#[allow(unused)]
extern crate rangefold;
extern crate rangefold as folds;

/// The library's calls of `vec!` must not come here.
macro_rules! vec {
    ($module:ident $algebra:ident $method:ident) => {
        rangefold::DenseTree::new(::rangefold::$module::$algebra, 3, 2).$method(..)
    };
}

mod layers;
#[path = "elsewhere/own.rs"]
mod own_algebra;
#[cfg(test)]
mod tests;
mod trees;

use rangefold as r;

fn main() {
    let   rangefold = r::SparseTree::new(r::int::Sum, 1 << 40, 1); // Laid out by hand.
    assert_eq!(rangefold.fold(..).sum(), 1 << 40);
    assert_eq!(vec!(int Moments fold).mean(), Some(2.0));
    trees::run();
    layers::run();
    own_algebra::run();
    println!("rangefold::ran");
}
