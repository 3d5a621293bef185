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

/// The nodes that the next operations name, as far as they are buffered; then 0. Nothing is checked.
#[inline(always)]
pub(super) fn next_nodes<const N: usize>(reader: &Reader) -> [u64; N] {
    let (mut nodes, mut found, mut at) = ([0; N], 0, 0);
    while let (Some(slot), Some(&[kind, node])) =
        (nodes.get_mut(found), reader.upcoming().get(at..at + 2))
    {
        *slot = node as u64;
        found += usize::from(kind != 3);
        // The three kinds of operation have 4, 2 and 1 numbers.
        at += 8 >> kind.clamp(1, 3);
    }
    nodes
}
