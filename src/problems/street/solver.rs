//! A whole input at once, on a dense tree: of every position if events are many, else of ranks.

use super::energy::{Cell, Energy};
use super::format::{self, Event, Kind};
use crate::problems::input::Reader;
use crate::problems::peak::{Peak, SPREAD};
use crate::problems::ranks::rank;
use crate::problems::{InputError, OperationError};
use crate::simd::{dispatch, Cpu};
use crate::DenseTree;
use std::io::Read;

/// Added to a flagged energy, so that one maximum prefers it to every other.
const FLAG: i64 = SPREAD as i64 / 2;
/// No energy passes the sum of the values' magnitudes. Below this, none can be taken for a flag,
/// and any two stored values differ by less than the tree allows.
const TAME: u64 = FLAG as u64 / 2;

/// Once there is an event for this many positions, a tree of them all is worth its memory.
const POSITIONS_PER_EVENT: u64 = 16;
const BATCH: usize = 1024;

#[derive(Default)]
struct Solver {
    size: u64,
    /// The events that are not yet applied.
    kinds: Vec<Kind>,
    ranges: Vec<[u64; 2]>,
    values: Vec<i64>,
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
    format::read(input, |size| Solver { size, ..Solver::default() }, Solver::take, Solver::finish)
}

fn cell(stored: i64) -> Cell {
    let flagged = stored > FLAG / 2;
    Cell { energy: stored - FLAG * i64::from(flagged), flagged }
}

impl Solver {
    #[inline(always)]
    fn take(&mut self, reader: &mut Reader, event: Event) {
        self.kinds.push(event.kind);
        self.ranges.push([event.range.start, event.range.end]);
        self.values.push(event.value);
        self.magnitude = self.magnitude.saturating_add(event.value.unsigned_abs());
        let waiting = self.kinds.len();
        if self.magnitude >= TAME {
            self.wild_lines.push(reader.line());
        } else if waiting >= BATCH
            && (self.tree.is_some() || self.size / POSITIONS_PER_EVENT <= waiting as u64)
        {
            self.apply_tame();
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
            for (index, (kind, value)) in kinds.drain(..).zip(values.drain(..)).enumerate() {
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
            ranges.clear();
        });
    }

    fn apply_wild(&mut self) -> Result<(), InputError> {
        let stored = |index| self.tree.as_ref().map_or(0, |tree| tree.get(index));
        let cells = (0..self.size as usize).map(stored).map(cell);
        let mut tree = DenseTree::from_values(Energy, cells);
        for (index, (kind, &value)) in self.kinds.iter().zip(&self.values).enumerate() {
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
