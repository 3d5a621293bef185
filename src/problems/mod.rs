//! Three contest problems.
//!
//! Each module has a type that answers one operation at a time, on the library's trees, and a faster
//! `solve` for a whole input. That has trees of its own: it knows every position beforehand and asks
//! only one kind of question, so it can do without most of what the public trees promise.
//!
//! As in the statements, positions start at 1 and ranges include both ends.

mod error;
mod input;
mod levels;
mod output;
mod peak;
pub mod planting;
mod radix;
mod ranks;
pub mod street;
pub mod variance;

pub use error::{InputError, OperationError};
pub use input::read_integers;
pub use output::write_answers;

use std::ops::{Range, RangeInclusive};

/// The most positions, and the largest label.
const MAX_SIZE: u64 = 1_000_000_000_000_000_000;

fn check_size(size: u64) -> Result<u64, OperationError> {
    if size <= MAX_SIZE {
        Ok(size)
    } else {
        Err(OperationError::TooManyPositions { size })
    }
}

/// As [`indexes`], for numbers as they were read, and with no word on what is wrong.
#[inline(always)]
fn valid_indexes(first: i64, last: i64, size: u64) -> Option<Range<u64>> {
    let (start, end) = ((first as u64).wrapping_sub(1), last as u64);
    (start < end && end <= size).then_some(start..end)
}

/// Turns positions among `1..=size` into indexes from 0.
#[inline(always)]
fn indexes(positions: RangeInclusive<u64>, size: u64) -> Result<Range<u64>, OperationError> {
    let (first, last) = positions.into_inner();
    match [first, last].into_iter().find(|position| position.wrapping_sub(1) >= size) {
        Some(position) => Err(OperationError::OutOfRange { position, size }),
        None if first > last => Err(OperationError::Reversed { first, last }),
        None => Ok(first - 1..last),
    }
}
