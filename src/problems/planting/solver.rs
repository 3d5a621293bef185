//! A whole input at once: its history of changes is replayed on the ranks of their depths.

use super::history::{Change, History, NEVER};
use crate::problems::input::Reader;
use crate::problems::levels::LOOKAHEAD;
use crate::problems::peak::{Peak, SPREAD};
use crate::problems::ranks::rank;
use crate::problems::{InputError, MAX_SIZE};
use crate::simd::{dispatch, Cpu, Isa, Reuse};
use std::io::Read;

/// Answers the queries of a whole input: `m`, then m operations. Takes O(m log m).
///
/// # Errors
///
/// If the input cannot be read, is malformed, or has an operation that
/// [`ChainTree`](super::ChainTree) refuses.
///
/// # Examples
///
/// ```
/// let input = "4\n1 1 3 2\n3\n2 5\n3\n";
/// assert_eq!(rangefold::problems::planting::solve(input.as_bytes()), Ok(vec![2, 1]));
/// ```
pub fn solve(input: impl Read) -> Result<Vec<i64>, InputError> {
    solve_from(Reader::new(input))
}

fn solve_from(reader: Reader) -> Result<Vec<i64>, InputError> {
    let _reuse = Reuse::begin();
    let (history, mut ranges) = History::read(reader)?;
    // The count rises only where a range starts, so the other depths need no place in the tree.
    let tree = Peak::zeros(rank(ranges.as_flattened_mut(), |end| end % 2 == 0));
    let mut widths = vec![0; history.queries as usize + 1];
    let (changes, ranges, into) = (&history.changes[..], &ranges[..], &mut widths[..]);
    dispatch!(Cpu::detect(), |isa| replay(isa, tree, changes, ranges, into));
    widths.pop();
    // A query that no change precedes has the answer of the one before.
    for query in 1..widths.len() {
        widths[query] = if widths[query] == 0 { widths[query - 1] } else { widths[query] };
    }
    Ok(widths)
}

/// Each change answers the next query, so that no branch waits on where the queries fall.
#[inline(always)]
fn replay(
    isa: impl Isa,
    mut tree: Peak,
    changes: &[Change],
    ranges: &[[u64; 2]],
    widths: &mut [i64],
) {
    // No depth holds more nodes than there are labels.
    const { assert!(2 * MAX_SIZE < SPREAD) };
    let undone = (0u64..).zip(changes).filter(|(_, change)| change.undone != NEVER);
    let mut undoings =
        Vec::from_iter(undone.map(|(time, change)| u64::from(change.undone) << 32 | time));
    undoings.sort_unstable();
    let mut undoings = undoings.into_iter().peekable();
    for (time, change) in changes.iter().enumerate() {
        if let Some(&later) = ranges.get(time + LOOKAHEAD) {
            tree.expect_range(later);
        }
        tree.add(isa, ranges[time], change.count);
        while let Some(undoing) = undoings.next_if(|undoing| undoing >> 32 == time as u64) {
            let earlier = undoing as u32 as usize;
            tree.add(isa, ranges[earlier], -changes[earlier].count);
        }
        widths[change.earlier_queries as usize] = tree.max;
    }
}
