//! Algebras of residues whose update multiplies and adds.
//!
//! Any modulus from 1 to `u32::MAX` works, even ones included; those up to 2^30 run on vector
//! instructions. Values and updates are reduced on entry, so a tree holds and returns residues.

mod affine;
mod kernels;
mod residues;
mod rows;
mod sums;

pub use affine::Affine;
pub use sums::{Moments, MomentsSummary, Sum, SumSummary};
