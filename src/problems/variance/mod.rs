//! Ynoi2009 rprsvq: range addition, and the sum of the variances of a range's subsequences.

mod format;
mod harmonic;
mod model;
mod montgomery;
mod prefixes;
mod solver;
mod weights;

pub use model::SubsequenceVariance;
pub use solver::solve;

use super::OperationError;
use crate::modulus::Modulus;
use std::ops::Range;

const PRIME: Modulus = Modulus::new(998_244_353);

#[inline(always)]
fn residue(amount: i64) -> u32 {
    match u32::try_from(amount) {
        Ok(small) if small < PRIME.get() => small,
        _ => amount.rem_euclid(PRIME.get().into()) as u32,
    }
}

/// The length of a query's range, if it can be answered.
#[inline(always)]
fn span(range: &Range<u64>) -> Result<u32, OperationError> {
    let len = range.end - range.start;
    if len < PRIME.get().into() {
        Ok(len as u32)
    } else {
        Err(OperationError::SpanTooLong { len })
    }
}

/// The sum of `(a - b)²` over all pairs of `len` values.
#[inline(always)]
fn pair_spread(len: u32, sum: u32, squares: u32) -> u32 {
    let [len, sum, squares, p] = [len, sum, squares, PRIME.get()].map(u64::from);
    ((len * squares + sum * (p - sum)) % p) as u32
}

#[cfg(test)]
mod tests;
