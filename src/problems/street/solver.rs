//! A whole input at once, on a dense tree: of every position if events are many, else of ranks.

use super::energy::{Cell, Energy};
use super::format::{self, Event, Kind};
use crate::problems::input::{room_for, Reader, ROOM};
use crate::problems::peak::{Peak, SPREAD};
use crate::problems::ranks::rank;
use crate::problems::{InputError, OperationError};
use crate::simd::{dispatch, Cpu, LargeVec};
use crate::DenseTree;
use std::io::Read;

/// Added to a flagged energy, so that one maximum prefers it to every other.
const FLAG: i64 = SPREAD as i64 / 2;
/// No energy passes the sum of the values' magnitudes. Below this, none can be taken for a flag,
/// and any two stored values differ by less than the tree allows.
const TAME: u64 = FLAG as u64 / 2;

/// With no more positions than this for each event promised, a tree of them all is no larger than
/// one of the events' ends.
const POSITIONS_PER_EVENT: u64 = 2;
/// A promise is cheap, so that tree waits for an event to each so many positions, past `ROOM`.
const POSITIONS_PER_EVENT_SEEN: usize = 8;
const BATCH: usize = 1024;

struct Solver {
    size: u64,
    /// The events that are not yet applied, and how many of them make that worth while.
    kinds: LargeVec<Kind>,
    ranges: LargeVec<[u64; 2]>,
    values: LargeVec<i64>,
    due: usize,
    magnitude: u64,
    /// The lines of the last events: those that may overflow, since `magnitude` is past `TAME`.
    wild_lines: Vec<u64>,
    tree: Option<Peak>,
    answers: Vec<i64>,
}

/// Answers the queries of a whole input: `n q`, then q events. Takes O(q log q), whatever n is.
///
/// # Errors
///
/// If the input cannot be read, is malformed, or has an event that [`Street`](super::Street) refuses.
///
/// # Examples
///
/// ```
/// let input = "5 3\n3 1 5 10\n1 3 15\n2 1 5\n";
/// assert_eq!(rangefold::problems::street::solve(input.as_bytes()), Ok(vec![5]));
/// ```
pub fn solve(input: impl Read) -> Result<Vec<i64>, InputError> {
    solve_from(&mut Reader::new(input)?)
}

fn solve_from(reader: &mut Reader) -> Result<Vec<i64>, InputError> {
    let size = reader.size()?;
    Solver::run(reader, size).map_err(|error| format::with_hint(error, reader, size))
}

fn cell(stored: i64) -> Cell {
    let flagged = stored > FLAG / 2;
    Cell { energy: stored - FLAG * i64::from(flagged), flagged }
}

impl Solver {
    fn run(reader: &mut Reader, size: u64) -> Result<Vec<i64>, InputError> {
        let mut solver = Self::new(size, reader.count()?);
        reader.operations(|reader| {
            format::read(reader, size).map(|event| solver.take(reader, event))
        })?;
        solver.finish()
    }

    fn new(size: u64, count: usize) -> Self {
        let due = if size <= POSITIONS_PER_EVENT * count as u64 {
            BATCH.max((size as usize).saturating_sub(ROOM) / POSITIONS_PER_EVENT_SEEN)
        } else {
            usize::MAX
        };
        let room = room_for(due.min(count));
        Self {
            size,
            kinds: LargeVec::with_capacity(room),
            ranges: LargeVec::with_capacity(room),
            values: LargeVec::with_capacity(room),
            due,
            magnitude: 0,
            wild_lines: Vec::new(),
            tree: None,
            answers: Vec::with_capacity(room_for(count)),
        }
    }

    #[inline(always)]
    fn take(&mut self, reader: &mut Reader, event: Event) {
        self.kinds.push(event.kind);
        self.ranges.push([event.range.start, event.range.end]);
        self.values.push(event.value);
        self.magnitude = self.magnitude.saturating_add(event.value.unsigned_abs());
        if self.magnitude >= TAME {
            self.wild_lines.push(reader.line());
        } else if self.kinds.len() >= self.due {
            self.apply_tame();
            self.due = BATCH;
        }
    }

    fn finish(mut self) -> Result<Vec<i64>, InputError> {
        if self.tree.is_none() {
            self.size = rank(self.ranges.as_flattened_mut(), |_| true) as u64;
        }
        if self.magnitude < TAME {
            self.apply_tame();
        } else {
            self.apply_wild()?;
        }
        Ok(self.answers)
    }

    fn apply_tame(&mut self) {
        let Self { size, kinds, ranges, values, tree, answers, .. } = self;
        let tree = tree.get_or_insert_with(|| Peak::zeros(*size as usize));
        dispatch!(Cpu::detect(), |isa| {
            for (index, (kind, &value)) in kinds.iter().zip(values.iter()).enumerate() {
                let [first, last] = tree.elements(ranges, index);
                match kind {
                    Kind::Query => answers.push(cell(tree.fold(isa, first, last)).energy),
                    Kind::Add => tree.add(isa, first, last, value),
                    Kind::Hit => {
                        let stored = tree.get(first);
                        tree.add_at(isa, first, value - cell(stored).energy + FLAG - stored);
                    }
                }
            }
            kinds.clear();
            ranges.clear();
            values.clear();
        });
    }

    fn apply_wild(&mut self) -> Result<(), InputError> {
        let stored = |index| self.tree.as_ref().map_or(0, |tree| tree.get(index));
        let cells = (0..self.size as usize).map(stored).map(cell);
        let mut tree = DenseTree::from_values(Energy, cells);
        for (index, (kind, &value)) in self.kinds.iter().zip(self.values.iter()).enumerate() {
            let [start, end] = self.ranges[index].map(|end| end as usize);
            let best = || tree.fold(start..end).best();
            let outcome = match kind {
                Kind::Query => {
                    self.answers.push(best().energy);
                    continue;
                }
                Kind::Hit => best().hit(value).map(|cell| tree.set(start, cell)),
                Kind::Add => {
                    tree.try_update(start..end, value).map_err(|_| OperationError::Overflow)
                }
            };
            let line = || self.wild_lines[index + self.wild_lines.len() - self.kinds.len()];
            outcome.map_err(|error| InputError::new(line(), error))?;
        }
        Ok(())
    }
}
