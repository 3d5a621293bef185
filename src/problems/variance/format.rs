//! The input: `n m`, then m operations.

use super::{residue, span};
use crate::problems::input::Reader;
use crate::problems::{indexes, valid_indexes, InputError};
use std::hint::select_unpredictable;
use std::ops::Range;

/// Stands for a query among the amounts, which are residues.
pub(super) const QUERY: u32 = u32::MAX;

/// An operation's indexes from 0, and what it adds.
type Operation = (Range<u64>, u32);

#[inline(always)]
pub(super) fn read(reader: &mut Reader, size: u64) -> Result<Operation, InputError> {
    match reader.skim(|numbers| decode(numbers, size)) {
        Some(operation) => Ok(operation),
        None => read_with_care(reader, size),
    }
}

#[inline(always)]
fn decode([kind, first, last, amount]: [i64; 4], size: u64) -> Option<(Operation, usize)> {
    let (range, add) = (valid_indexes(first, last, size)?, kind == 1);
    let amount = select_unpredictable(add, residue(amount), QUERY);
    let asked = select_unpredictable(add, 0..0, range.clone());
    ((1..=2).contains(&kind) && span(&asked).is_ok())
        .then_some(((range, amount), 3 + usize::from(add)))
}

#[cold]
fn read_with_care(reader: &mut Reader, size: u64) -> Result<Operation, InputError> {
    let kind = reader.number()?;
    if !(1..=2).contains(&kind) {
        return Err(reader.unknown_operation(kind, "1 or 2"));
    }
    let positions = reader.positions()?;
    let range = reader.accept(indexes(positions, size))?;
    let amount = match kind {
        1 => residue(reader.number()?),
        _ => reader.accept(span(&range).map(|_| QUERY))?,
    };
    Ok((range, amount))
}
