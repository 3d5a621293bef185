//! A whole input at once, on a dense tree of the stretches between its operations' ends.

use super::stretches::Stretches;
use super::weights::{sweep, weights, Sweep};
use super::{format, pair_spread, PRIME};
use crate::problems::input::Reader;
use crate::problems::ranks::{elements, rank};
use crate::problems::InputError;
use crate::simd::{dispatch, Cpu, Isa};
use crate::tree::walk::Dense;
use crate::tuned::dense_of;
use std::io::Read;

/// Stands for a query among the amounts, which are residues.
const QUERY: u32 = u32::MAX;

/// Answers the queries of a whole input: `n m`, then m operations. Takes O(m log m), whatever n is,
/// and one sweep up to the longest span asked.
///
/// # Errors
///
/// If the input cannot be read, is malformed, or has an operation that
/// [`SubsequenceVariance`](super::SubsequenceVariance) refuses.
///
/// # Examples
///
/// ```
/// let input = "4 2\n1 2 4 1\n2 1 3\n";
/// assert_eq!(rangefold::problems::variance::solve(input.as_bytes()), Ok(vec![388_206_138]));
/// ```
pub fn solve(input: impl Read) -> Result<Vec<i64>, InputError> {
    let mut reader = Reader::new(input)?;
    let size = reader.size()?;
    let (mut ranges, mut amounts, mut spans) = (Vec::new(), Vec::new(), Vec::new());
    format::read(&mut reader, size, |range, amount| {
        ranges.push([range.start, range.end]);
        amounts.push(amount.unwrap_or(QUERY));
        if amount.is_none() {
            spans.push((range.end - range.start) as u32);
        }
    })?;

    let cuts = rank(ranges.as_flattened_mut());
    let moments = moments(cuts, &ranges, &amounts);
    let weights = weights(&sweep(Sweep::START, &spans));
    let answers =
        spans.into_iter().zip(moments).zip(weights).map(|((span, [sum, squares]), weight)| {
            PRIME.mul(pair_spread(span, sum, squares), weight).into()
        });
    Ok(answers.collect())
}

/// The sum and the sum of squares for each query.
fn moments(cuts: Vec<u64>, ranges: &[[u64; 2]], amounts: &[u32]) -> Vec<[u32; 2]> {
    dispatch!(Cpu::detect(), |isa| {
        let stretches = cuts.windows(2).map(|pair| (PRIME.reduce(pair[1] - pair[0]), 0));
        let tree = dense_of(Stretches, isa, stretches);
        drop(cuts);
        fold_queries(isa, tree, ranges, amounts)
    })
}

#[inline(always)]
fn fold_queries(
    isa: impl Isa,
    mut tree: Dense<Stretches>,
    ranges: &[[u64; 2]],
    amounts: &[u32],
) -> Vec<[u32; 2]> {
    let mut moments = Vec::new();
    for (index, amount) in amounts.iter().enumerate() {
        let (first, last) = elements(isa, &tree, ranges, index);
        match amount {
            &QUERY => moments.push(tree.fold_with(isa, first, last).1),
            amount => tree.apply_with(isa, first, last, amount),
        }
    }
    moments
}
