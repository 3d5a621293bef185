//! The input: `n m`, then m operations.

use super::{residue, span};
use crate::problems::input::Reader;
use crate::problems::{indexes, InputError};
use std::ops::Range;

/// Gives `take` each operation's indexes from 0, and what it adds: nothing, if it is a query.
#[inline(always)]
pub(super) fn read(
    reader: &mut Reader,
    size: u64,
    mut take: impl FnMut(Range<u64>, Option<u32>),
) -> Result<(), InputError> {
    reader.operations(|reader, kind| {
        if !(1..=2).contains(&kind) {
            return Err(reader.unknown_operation(kind, "1 or 2"));
        }
        let positions = reader.positions()?;
        let range = reader.accept(indexes(positions, size))?;
        if kind == 1 {
            take(range, Some(residue(reader.number()?)));
        } else {
            reader.accept(span(&range))?;
            take(range, None);
        }
        Ok(())
    })
}
