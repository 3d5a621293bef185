//! A whole input at once, on a dense tree: of every position if events are many, else of ranks.

use super::backlog::{Backlog, Events};
use super::energy::Cell;
use super::format;
use super::tame::Tame;
use super::wild::Wild;
use crate::problems::input::{room_for, Reader, ROOM};
use crate::problems::ranks::rank;
use crate::problems::InputError;
use std::io::Read;

/// With no more positions than this for each event promised, a tree of them all is no larger than
/// one of the events' ends.
const POSITIONS_PER_EVENT: u64 = 2;
/// A promise is cheap, so that tree waits for an event to each so many positions, past `ROOM`.
const POSITIONS_PER_EVENT_SEEN: usize = 8;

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
    solve_from(&mut Reader::new(input))
}

fn solve_from(reader: &mut Reader) -> Result<Vec<i64>, InputError> {
    let size = reader.size()?;
    answers(reader, size).map_err(|error| format::with_hint(error, reader, size))
}

fn answers(reader: &mut Reader, size: u64) -> Result<Vec<i64>, InputError> {
    let count = reader.count()?;
    let due = match size <= POSITIONS_PER_EVENT * count as u64 {
        true => (size as usize).saturating_sub(ROOM) / POSITIONS_PER_EVENT_SEEN,
        false => usize::MAX,
    };
    let mut events = Events::new(reader, size);
    let (mut backlog, mut answers) =
        (Backlog::new(due.min(count)), Vec::with_capacity(room_for(count)));
    backlog.extend(&mut events, due);

    // A tree of every position takes the events as they are read, for as long as they are tame.
    let mut tame =
        (backlog.ranges.len() == due && events.are_tame()).then(|| Tame::new(size as usize));
    if let Some(tree) = &mut tame {
        backlog.apply_tame(tree, &mut answers);
        backlog = Backlog::new(0);
        tree.apply(
            #[inline(always)]
            || match events.next()? {
                event if events.are_tame() => Some(event),
                event => {
                    backlog.push(event, &events);
                    None
                }
            },
            &mut answers,
        );
    }
    backlog.extend(&mut events, usize::MAX);

    let len = match tame {
        Some(_) => size as usize,
        None => rank(backlog.ranges.as_flattened_mut(), |_| true),
    };
    if !events.are_tame() {
        let cell = |index| tame.as_ref().map_or(Cell::default(), |tame| tame.get(index));
        // An overflow is found only now, but came before any other fault.
        backlog.apply_wild(Wild::new((0..len).map(cell)), &mut answers)?;
    } else if tame.is_none() {
        backlog.apply_tame(&mut Tame::new(len), &mut answers);
    }
    events.fault.map_or(Ok(answers), Err)
}
