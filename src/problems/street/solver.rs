//! A whole input at once, on a dense tree of the stretches between its events' ends.

use super::energy::{Cell, Energy};
use super::format::{self, Kind};
use crate::algebra::Algebra;
use crate::problems::peak::Peak;
use crate::problems::ranks::{elements, rank};
use crate::problems::{InputError, OperationError};
use crate::simd::{dispatch, Isa, Portable};
use crate::tree::nodes::{Change, General};
use crate::tree::walk::Dense;
use std::io::Read;
use std::iter::repeat_n;

/// Added to a flagged energy, so that one maximum prefers it to every other.
const FLAG: i64 = 1 << 62;
/// No energy passes the sum of the values' magnitudes. Below this, none can be taken for a flag.
const TAME: u64 = FLAG as u64 / 2;

#[derive(Default)]
struct Events {
    kinds: Vec<Kind>,
    ranges: Vec<[u64; 2]>,
    values: Vec<i64>,
    magnitude: u64,
    /// The lines of the last events: those that may overflow, since `magnitude` is past `TAME`.
    wild_lines: Vec<u64>,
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
    format::read(
        input,
        |size| (size, Events::default()),
        |(_, events), reader, event| {
            events.kinds.push(event.kind);
            events.ranges.push([event.range.start, event.range.end]);
            events.values.push(event.value);
            events.magnitude = events.magnitude.saturating_add(event.value.unsigned_abs());
            if events.magnitude >= TAME {
                events.wild_lines.push(reader.line());
            }
            Ok(())
        },
        |(size, mut events)| {
            let ends = events.ranges.as_flattened_mut();
            let len = if size <= ends.len() as u64 { size as usize } else { rank(ends).len() };
            if events.magnitude >= TAME {
                return answer_wild(&events, len);
            }
            let tree = Dense::new(Peak, repeat_n(0, len));
            Ok(dispatch!(tree.cpu, |isa| answer_tame(isa, &events, tree)))
        },
    )
}

#[inline(always)]
fn answer_tame(isa: impl Isa, events: &Events, mut tree: Dense<Peak>) -> Vec<i64> {
    let energy = |stored: i64| if stored > FLAG / 2 { stored - FLAG } else { stored };
    let mut answers = Vec::new();
    for (index, (kind, &value)) in events.kinds.iter().zip(&events.values).enumerate() {
        let (first, last) = elements(&tree, &events.ranges, index);
        let amount = match kind {
            Kind::Query => {
                answers.push(energy(tree.fold_with(isa, first, last)));
                continue;
            }
            Kind::Hit => {
                let stored = tree.value(first);
                value - energy(stored) + FLAG - stored
            }
            Kind::Add => value,
        };
        tree.apply_with(isa, first, last, &amount);
    }
    answers
}

fn answer_wild(events: &Events, len: usize) -> Result<Vec<i64>, InputError> {
    let mut tree = Dense::new(General::<_, 8, 8>(Energy), repeat_n(Cell::default(), len));
    let mut answers = Vec::new();
    for (index, (kind, &value)) in events.kinds.iter().zip(&events.values).enumerate() {
        let (first, last) = elements(&tree, &events.ranges, index);
        let stretch = tree.fold_with(Portable, first, last);
        let change = match kind {
            Kind::Query => {
                answers.push(stretch.best().energy);
                continue;
            }
            Kind::Hit => stretch.best().hit(value).map(Change::Fill),
            Kind::Add => Energy
                .fits(&value, &stretch)
                .then_some(Change::Update(value))
                .ok_or(OperationError::Overflow),
        };
        let line = || events.wild_lines[index + events.wild_lines.len() - events.kinds.len()];
        tree.apply_with(
            Portable,
            first,
            last,
            &change.map_err(|error| InputError::new(line(), error))?,
        );
    }
    Ok(answers)
}
