//! A whole input at once, on the ranks of its additions' ends.

use super::format::{self, QUERY};
use super::prefixes::Prefixes;
use super::weights::{weigh, Query};
use super::{pair_spread, residue, PRIME};
use crate::problems::input::{room_for, Reader};
use crate::problems::levels::{Levels, LOOKAHEAD};
use crate::problems::ranks::rank;
use crate::problems::InputError;
use crate::simd::{dispatch, Cpu, LargeVec, Reuse};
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
    solve_from(&mut Reader::new(input))
}

fn solve_from(reader: &mut Reader) -> Result<Vec<i64>, InputError> {
    let _reuse = Reuse::begin();
    let size = reader.size()?;
    let room = room_for(reader.count()?);
    let (mut ranks, mut operations) =
        (LargeVec::with_capacity(room), LargeVec::with_capacity(room));
    while reader.next_operation()? {
        let (range, amount) = format::read(reader, size)?;
        ranks.push([range.start, range.end]);
        let ends = [residue(range.start as i64), residue(range.end as i64)];
        operations.push(Operation { ends, amount });
    }
    let mut queries = replay(ranks, operations);
    weigh(&mut queries);
    Ok(queries.iter().map(|query| query.spread.into()).collect())
}

fn replay(mut ranks: LargeVec<[u64; 2]>, operations: LargeVec<Operation>) -> LargeVec<Query> {
    let operations = &operations[..];
    let count = rank(ranks.as_flattened_mut(), move |end| operations[end / 2].amount != QUERY);
    let mut tree = Prefixes(Levels::new(count + 1));
    let ranks = &ranks[..];
    let mut queries = LargeVec::with_capacity(operations.len());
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
            let (len, [sum, squares]) =
                (PRIME.sub(end, start), tree.between([first, last], [start, end]));
            queries.push(Query { len, spread: pair_spread(len, sum, squares) });
        }
        queries
    })
}
