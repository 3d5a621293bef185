//! A whole input at once: the changes to the census are recorded, then replayed on ranks.

use super::format::{self, Operation};
use super::groups::{Census, Groups, Hint};
use crate::problems::input::{room_for, Reader};
use crate::problems::peak::{Peak, SPREAD};
use crate::problems::ranks::rank;
use crate::problems::{InputError, MAX_SIZE};
use crate::simd::{dispatch, Cpu, LargeVec, Short};
use std::io::Read;

struct Record {
    depths: LargeVec<u64>,
    /// Each change: its two ends as indexes into `depths`, and what it adds.
    ranges: LargeVec<[u32; 2]>,
    counts: LargeVec<i64>,
    /// How many changes come before each query.
    queries: LargeVec<u32>,
}

impl Census for Record {
    type Mark = u32;

    #[inline(always)]
    fn mark(&mut self, depth: u64) -> u32 {
        self.depths.push(depth);
        self.depths.len() as u32 - 1
    }

    #[inline(always)]
    fn add(&mut self, depths: [u32; 2], count: i64) {
        self.ranges.push(depths);
        self.counts.push(count);
    }
}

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
    solve_from(Reader::new(input)?)
}

fn solve_from(reader: Reader) -> Result<Vec<i64>, InputError> {
    let Record { mut depths, mut ranges, mut counts, queries } = record(reader)?;
    let len = rank(&mut depths, |_| true);
    for end in ranges.as_flattened_mut() {
        *end = depths[*end as usize] as u32;
    }
    drop(depths);
    let peaks = &mut counts[..];
    dispatch!(Cpu::detect(), |isa| replay(isa, len, &ranges, peaks));
    Ok(queries.iter().map(|&changes| counts[changes as usize - 1]).collect())
}

fn record(mut reader: Reader) -> Result<Record, InputError> {
    // The root has records too.
    let room = room_for(reader.count()? + 2);
    let record = Record {
        depths: LargeVec::with_capacity(2 * room),
        ranges: LargeVec::with_capacity(room),
        counts: LargeVec::with_capacity(room),
        queries: LargeVec::with_capacity(room),
    };
    let mut tree = Groups::new(record, room);
    let mut hints = [Hint::default(); 32].into_iter();
    reader.operations(|reader| {
        let outcome = match format::read(reader)? {
            Operation::Attach { parent, len, count } => {
                tree.attach(parent, hints.next().unwrap_or_default(), len, count).map(drop)
            }
            Operation::Prune { node } => tree.prune(node, hints.next().unwrap_or_default()),
            Operation::Query => {
                tree.census.queries.push(tree.census.counts.len() as u32);
                Ok(())
            }
        };
        if hints.len() == 0 {
            hints = tree.foresee(format::next_nodes(reader)).into_iter();
        }
        reader.accept(outcome)
    })?;
    Ok(tree.census)
}

/// Each count gives way to the peak after it, so that no branch waits on where the queries fall.
#[inline(always)]
fn replay(isa: impl Short, len: usize, ranges: &[[u32; 2]], counts: &mut [i64]) {
    // No depth holds more nodes than there are labels.
    const { assert!(2 * MAX_SIZE < SPREAD) };
    let mut tree = Peak::zeros(len);
    for (index, count) in counts.iter_mut().enumerate() {
        let [first, last] = tree.elements(ranges, index);
        tree.add(isa, first, last, *count);
        *count = tree.max;
    }
}
