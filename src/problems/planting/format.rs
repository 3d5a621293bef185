//! The input: `m`, then m operations.

use crate::problems::input::Reader;
use crate::problems::InputError;

pub(super) enum Operation {
    Attach { parent: u64, len: u64, count: u64 },
    Prune { node: u64 },
    Query,
}

#[inline(always)]
pub(super) fn read(reader: &mut Reader) -> Result<Operation, InputError> {
    match reader.number()? {
        1 => Ok(Operation::Attach {
            parent: reader.natural("x")?,
            len: reader.natural("l")?,
            count: reader.natural("k")?,
        }),
        2 => Ok(Operation::Prune { node: reader.natural("x")? }),
        3 => Ok(Operation::Query),
        other => Err(reader.unknown_operation(other, "1, 2 or 3")),
    }
}
