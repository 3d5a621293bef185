//! A whole input at once: the changes to the census are recorded, then replayed on ranks.

use super::format::{self, Operation};
use super::groups::{Census, Groups, Hint};
use crate::problems::input::Reader;
use crate::problems::peak::{Peak, SPREAD};
use crate::problems::ranks::rank;
use crate::problems::{InputError, MAX_SIZE};
use crate::simd::memory::large_vec;
use crate::simd::{dispatch, Cpu, Short};
use std::io::Read;
use std::ops::Range;

/// Memory costs nothing until it is touched, and growing by copies would touch it twice.
const ROOM: usize = 1 << 17;

struct Record {
    depths: Vec<u64>,
    /// Each change: its two ends as indexes into `depths`, and what it adds.
    ranges: Vec<[u32; 2]>,
    counts: Vec<i64>,
    /// How many changes come before each query.
    queries: Vec<u32>,
}

impl Census for Record {
    type Mark = u32;

    #[inline(always)]
    fn mark(&mut self, depth: u64) -> u32 {
        self.depths.push(depth);
        self.depths.len() as u32 - 1
    }

    #[inline(always)]
    fn add(&mut self, depths: Range<u32>, count: i64) {
        self.ranges.push([depths.start, depths.end]);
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
    let mut record = record(reader)?;
    let len = rank(&mut record.depths, |_| true);
    let ranks = std::mem::take(&mut record.depths);
    for end in record.ranges.as_flattened_mut() {
        *end = ranks[*end as usize] as u32;
    }
    drop(ranks);
    Ok(dispatch!(Cpu::detect(), |isa| replay(isa, len, record)))
}

fn record(mut reader: Reader) -> Result<Record, InputError> {
    let record = Record {
        depths: large_vec(2 * ROOM),
        ranges: large_vec(ROOM),
        counts: large_vec(ROOM),
        queries: large_vec(ROOM),
    };
    let mut tree = Groups::new(record, ROOM);
    let mut hints = [Hint::default(); 32].into_iter();
    reader.operations(|reader, kind| {
        let outcome = match format::read(reader, kind)? {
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

#[inline(always)]
fn replay(isa: impl Short, len: usize, record: Record) -> Vec<i64> {
    // No depth holds more nodes than there are labels.
    const { assert!(2 * MAX_SIZE < SPREAD) };
    let mut tree = Peak::zeros(len);
    // Each count gives way to the peak after it, so that no branch waits on where the queries fall.
    let mut peaks = record.counts;
    for (index, count) in peaks.iter_mut().enumerate() {
        let [first, last] = tree.elements(&record.ranges, index);
        tree.add(isa, first, last, *count);
        *count = tree.max;
    }
    record.queries.iter().map(|&changes| peaks[changes as usize - 1]).collect()
}
