//! The input: `n q`, then q events.

use crate::problems::input::Reader;
use crate::problems::{indexes, InputError};
use std::io::Read;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Hit,
    Query,
    Add,
}

pub(super) struct Event {
    pub(super) kind: Kind,
    /// Indexes from 0. A hit has one.
    pub(super) range: Range<u64>,
    /// A query has 0.
    pub(super) value: i64,
}

/// Makes a state of n with `begin`, gives it each event with `take`, and ends it with `finish`.
#[inline(always)]
pub(super) fn read<S, T>(
    source: impl Read,
    begin: impl FnOnce(u64) -> S,
    mut take: impl FnMut(&mut S, &mut Reader, Event),
    finish: impl FnOnce(S) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let mut reader = Reader::new(source)?;
    let size = reader.size()?;
    let mut state = begin(size);
    let outcome = reader.operations(|reader, kind| {
        let (kind, positions) = match kind {
            1 => (Kind::Hit, reader.natural("x").map(|position| position..=position)?),
            2 => (Kind::Query, reader.positions()?),
            3 => (Kind::Add, reader.positions()?),
            _ => return Err(reader.unknown_operation(kind, "1, 2 or 3")),
        };
        let range = reader.accept(indexes(positions, size))?;
        let value = if kind == Kind::Query { 0 } else { reader.number()? };
        take(&mut state, reader, Event { kind, range, value });
        Ok(())
    });
    outcome.and_then(|()| finish(state)).map_err(|error| {
        if size == 0 || reader.second_line_len() != Some(size) {
            return error;
        }
        let hint =
            "the second line holds n numbers, so this looks like Luogu P4970, whose rules differ";
        InputError::new(error.line(), format_args!("{} ({hint})", error.cause()))
    })
}
