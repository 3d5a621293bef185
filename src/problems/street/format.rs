//! The input: `n q`, then q events.

use crate::problems::input::Reader;
use crate::problems::{indexes, valid_indexes, InputError};
use std::hint::select_unpredictable;

/// It fills a word, so that an event has no padding, which is slow to copy.
#[derive(Clone, Copy, PartialEq)]
#[repr(u64)]
pub(super) enum Kind {
    Hit = 1,
    Query,
    Add,
}

impl Kind {
    #[inline(always)]
    pub(super) fn numbered(number: i64) -> Option<Self> {
        match number {
            1 => Some(Self::Hit),
            2 => Some(Self::Query),
            3 => Some(Self::Add),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Event {
    pub(super) kind: Kind,
    /// The start and end of its indexes, from 0. A hit has one.
    pub(super) range: [u64; 2],
    /// A query has 0.
    pub(super) value: i64,
}

#[inline(always)]
pub(super) fn read(reader: &mut Reader, size: u64) -> Result<Event, InputError> {
    match reader.skim(|numbers| decode(numbers, size)) {
        Some(event) => Ok(event),
        None => read_with_care(reader, size),
    }
}

#[inline(always)]
fn decode([kind, first, second, third]: [i64; 4], size: u64) -> Option<(Event, usize)> {
    let kind = Kind::numbered(kind)?;
    let (hit, add) = (kind == Kind::Hit, kind == Kind::Add);
    let range = valid_indexes(first, select_unpredictable(hit, first, second), size)?;
    let value = select_unpredictable(hit, second, select_unpredictable(add, third, 0));
    Some((Event { kind, range: [range.start, range.end], value }, 3 + usize::from(add)))
}

#[cold]
fn read_with_care(reader: &mut Reader, size: u64) -> Result<Event, InputError> {
    let number = reader.number()?;
    let kind =
        Kind::numbered(number).ok_or_else(|| reader.unknown_operation(number, "1, 2 or 3"))?;
    let positions = match kind {
        Kind::Hit => reader.natural("x").map(|position| position..=position)?,
        _ => reader.positions()?,
    };
    let range = reader.accept(indexes(positions, size))?;
    let value = if kind == Kind::Query { 0 } else { reader.number()? };
    Ok(Event { kind, range: [range.start, range.end], value })
}

/// Adds to `error` that the input seems to be another problem's, if it does.
pub(super) fn with_hint(error: InputError, reader: &mut Reader, size: u64) -> InputError {
    if size == 0 || reader.second_line_len() != Some(size) {
        return error;
    }
    let hint =
        "the second line holds n numbers, so this looks like Luogu P4970, whose rules differ";
    InputError::new(error.line(), format_args!("{} ({hint})", error.cause()))
}
