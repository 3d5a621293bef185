//! A whole input at once, on the ranks of its additions' ends.

use super::format::{self, QUERY};
use super::prefixes::Prefixes;
use super::weights::{sweep, weights, Sweep};
use super::{pair_spread, PRIME};
use crate::problems::input::{room_for, Reader};
use crate::problems::levels::{Levels, LOOKAHEAD};
use crate::problems::ranks::rank;
use crate::problems::InputError;
use crate::simd::{dispatch, Cpu, LargeVec};
use std::io::Read;

#[derive(Clone, Copy)]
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
    let room = room_for(reader.count()?);
    let (mut ranks, mut operations) =
        (LargeVec::with_capacity(room), LargeVec::with_capacity(room));
    reader.operations(|reader| {
        let (range, amount) = format::read(reader, size)?;
        ranks.push([range.start, range.end]);
        let ends = [PRIME.reduce(range.start), PRIME.reduce(range.end)];
        operations.push(Operation { ends, amount });
        Ok(())
    })?;
    let (spans, spreads) = replay(ranks, operations);
    let weights = weights(&sweep(Sweep::START, &spans));
    Ok(spreads
        .iter()
        .zip(weights)
        .map(|(&spread, weight)| PRIME.mul(spread, weight).into())
        .collect())
}

/// The span of each query, and the spread of its pairs.
fn replay(
    mut ranks: LargeVec<[u64; 2]>,
    operations: LargeVec<Operation>,
) -> (LargeVec<u32>, LargeVec<u32>) {
    let count = rank(ranks.as_flattened_mut(), |end| operations[end / 2].amount != QUERY);
    let mut tree = Prefixes(Levels::new(count + 1));
    let [mut spans, mut spreads] = [operations.len(); 2].map(LargeVec::with_capacity);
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
            let (span, [sum, squares]) =
                (PRIME.sub(end, start), tree.between([first, last], [start, end]));
            spans.push(span);
            spreads.push(pair_spread(span, sum, squares));
        }
        (spans, spreads)
    })
}
