//! A whole input at once, on the ranks of its additions' ends.

use super::prefixes::Prefixes;
use super::weights::{sweep, weights, Sweep};
use super::{format, pair_spread, PRIME};
use crate::problems::input::Reader;
use crate::problems::levels::{Levels, LOOKAHEAD};
use crate::problems::ranks::rank;
use crate::problems::InputError;
use crate::simd::{dispatch, Cpu};
use std::io::Read;

/// Stands for a query among the amounts, which are residues.
const QUERY: u32 = u32::MAX;

struct Operation {
    /// The residues of its range's ends.
    ends: [u32; 2],
    amount: u32,
}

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
    solve_from(&mut Reader::new(input)?)
}

fn solve_from(reader: &mut Reader) -> Result<Vec<i64>, InputError> {
    let size = reader.size()?;
    let (mut ranks, mut operations) = (Vec::new(), Vec::new());
    format::read(reader, size, |range, amount| {
        ranks.push([range.start, range.end]);
        let ends = [PRIME.reduce(range.start), PRIME.reduce(range.end)];
        operations.push(Operation { ends, amount: amount.unwrap_or(QUERY) });
    })?;
    let (spans, spreads) = replay(ranks, operations);
    let weights = weights(&sweep(Sweep::START, &spans));
    Ok(spreads
        .into_iter()
        .zip(weights)
        .map(|(spread, weight)| PRIME.mul(spread, weight).into())
        .collect())
}

/// The span of each query, and the spread of its pairs.
fn replay(mut ranks: Vec<[u64; 2]>, operations: Vec<Operation>) -> (Vec<u32>, Vec<u32>) {
    let count = rank(ranks.as_flattened_mut(), |end| operations[end / 2].amount != QUERY);
    let mut tree = Prefixes(Levels::new(count + 1));
    let (mut spans, mut spreads) = (Vec::new(), Vec::new());
    dispatch!(Cpu::detect(), |isa| {
        for (index, &Operation { ends: [start, end], amount }) in operations.iter().enumerate() {
            if let Some(&[first, last]) = ranks.get(index + LOOKAHEAD) {
                tree.0.expect_visit(first as usize);
                tree.0.expect_visit(last as usize);
            }
            let (first, last) = (ranks[index][0] as usize, ranks[index][1] as usize);
            if amount != QUERY {
                tree.add_from(isa, first, start, amount);
                tree.add_from(isa, last, end, PRIME.sub(0, amount));
                continue;
            }
            let (before, all) = (tree.before(first, start), tree.before(last, end));
            let span = PRIME.sub(end, start);
            spans.push(span);
            spreads.push(pair_spread(
                span,
                PRIME.sub(all[0], before[0]),
                PRIME.sub(all[1], before[1]),
            ));
        }
        (spans, spreads)
    })
}
