//! The input: `m`, then m operations.

use crate::problems::input::Reader;
use crate::problems::{InputError, OperationError};
use std::io::Read;

pub(super) enum Operation {
    Attach { parent: u64, len: u64, count: u64 },
    Prune { node: u64 },
    Query,
}

#[inline(always)]
pub(super) fn read(source: impl Read, mut take: impl FnMut(Operation) -> Result<(), OperationError>) -> Result<(), InputError> {
    Reader::new(source)?.operations(|reader, kind| {
        let operation = match kind {
            1 => Operation::Attach { parent: reader.natural("x")?, len: reader.natural("l")?, count: reader.natural("k")? },
            2 => Operation::Prune { node: reader.natural("x")? },
            3 => Operation::Query,
            _ => return Err(reader.unknown_operation(kind, "1, 2 or 3")),
        };
        reader.accept(take(operation))
    })
}
