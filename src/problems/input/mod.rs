//! Reads an input's integers as a stream, and says on which line something is wrong.

mod chunks;
mod clean;
mod lenient;

use super::{check_size, InputError, OperationError};
use crate::simd::{dispatch, Cpu};
use chunks::Chunks;
use clean::Ends;
use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;

const MAX_OPERATIONS: u64 = 100_000_000;

/// The most items that a header alone makes room for, since the rest of the input may not be there.
pub(super) const ROOM: usize = 1 << 17;

/// The room to start with for `count` items. Doubled, it comes to just that many, so a vector makes
/// its last copy when it is half full.
pub(super) fn room_for(count: usize) -> usize {
    count.div_ceil(count.div_ceil(ROOM).next_power_of_two())
}

/// Returns every integer of `input`, which may be written in any form that the solvers accept.
///
/// # Errors
///
/// If the input cannot be read, or holds anything else.
///
/// # Examples
///
/// ```
/// let input = "\u{feff}3 +07\r\n\u{2212}1";
/// assert_eq!(rangefold::problems::read_integers(input.as_bytes()), Ok(vec![3, 7, -1]));
/// ```
pub fn read_integers(input: impl Read) -> Result<Vec<i64>, InputError> {
    let (mut reader, mut integers) = (Reader::new(input), Vec::new());
    while reader.refill()? {
        integers.extend_from_slice(&reader.numbers);
    }
    Ok(integers)
}

pub(super) struct Reader<'a> {
    chunks: Chunks<'a>,
    /// The numbers of the present chunk, and how many have been taken.
    numbers: Vec<i64>,
    taken: usize,
    /// What is wrong with the text after those numbers.
    fault: Option<InputError>,
    /// The line of each of those numbers, if the chunk is not clean. Otherwise `ends` tells.
    lines: Vec<u64>,
    ends: Ends,
    /// The lines on which the present chunk starts and ends.
    first_line: u64,
    last_line: u64,
    /// How many numbers the first two lines that have any hold, and how many of those have ended.
    head: [u64; 2],
    head_lines: usize,
    /// The operation being read, from 1, and how many the header promised.
    operation: u64,
    operations: u64,
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: impl Read + 'a) -> Self {
        Self {
            chunks: Chunks::new(Box::new(source)),
            numbers: Vec::new(),
            taken: 0,
            fault: None,
            lines: Vec::new(),
            ends: Ends::default(),
            first_line: 1,
            last_line: 1,
            head: [0; 2],
            head_lines: 0,
            operation: 0,
            operations: 0,
        }
    }

    #[inline(always)]
    pub(super) fn number(&mut self) -> Result<i64, InputError> {
        if self.taken == self.numbers.len() && !self.refill()? {
            return Err(self.ended_early());
        }
        self.taken += 1;
        Ok(self.numbers[self.taken - 1])
    }

    /// Reads a number that cannot be negative.
    #[inline(always)]
    pub(super) fn natural(&mut self, name: &str) -> Result<u64, InputError> {
        let number = self.number()?;
        u64::try_from(number)
            .map_err(|_| self.error(format_args!("{name} is {number}; it cannot be negative")))
    }

    /// Reads n, the number of positions.
    pub(super) fn size(&mut self) -> Result<u64, InputError> {
        let size = self.natural("n")?;
        self.accept(check_size(size))
    }

    #[inline(always)]
    pub(super) fn positions(&mut self) -> Result<RangeInclusive<u64>, InputError> {
        Ok(self.natural("l")?..=self.natural("r")?)
    }

    /// Reads the count of operations, which ends the header.
    pub(super) fn count(&mut self) -> Result<usize, InputError> {
        let count = self.natural("the operation count")?;
        if count > MAX_OPERATIONS {
            return Err(
                self.error(format_args!("the operation count is {count}; the limit is 10^8"))
            );
        }
        self.operations = count;
        Ok(count as usize)
    }

    /// Offers `decode` the next four numbers, if they are at hand, and takes as many as it used.
    ///
    /// Kinds of operation come in no order, so a format decodes the usual ones with no branch on
    /// their kind. It reads the rest a number at a time, which finds the one to blame.
    #[inline(always)]
    pub(super) fn skim<T>(
        &mut self,
        decode: impl FnOnce([i64; 4]) -> Option<(T, usize)>,
    ) -> Option<T> {
        let (operation, used) = decode(*self.numbers[self.taken..].first_chunk()?)?;
        self.taken += used;
        Some(operation)
    }

    /// Moves on to the next operation that the header promised. After the last, reads the end.
    #[inline(always)]
    pub(super) fn next_operation(&mut self) -> Result<bool, InputError> {
        if self.operation == self.operations {
            return self.end().map(|()| false);
        }
        self.operation += 1;
        Ok(true)
    }

    #[cold]
    fn end(&mut self) -> Result<(), InputError> {
        if self.taken == self.numbers.len() && !self.refill()? {
            return Ok(());
        }
        let (extra, count) = (self.number()?, self.operations);
        Err(self.error(format_args!(
            "found {extra} after the last operation; the header promised {count}"
        )))
    }

    /// Blames the last number read, if the operation that it ends was refused.
    #[inline(always)]
    pub(super) fn accept<T>(&self, outcome: Result<T, OperationError>) -> Result<T, InputError> {
        outcome.map_err(|error| self.error(error))
    }

    #[cold]
    pub(super) fn unknown_operation(&self, kind: i64, known: &str) -> InputError {
        self.error(format_args!("unknown operation {kind}; expected {known}"))
    }

    /// The line of the last number read.
    #[inline(always)]
    pub(super) fn line(&self) -> u64 {
        match self.lines.get(self.taken - 1) {
            Some(&line) => line,
            None => self.first_line + u64::from(self.ends.lines_before(self.taken - 1)),
        }
    }

    /// How many numbers the second line holds, if that is all it holds. This reads on to its end.
    pub(super) fn second_line_len(&mut self) -> Option<u64> {
        while self.head_lines < 2 && self.advance().ok()? {}
        Some(self.head[1])
    }

    #[cold]
    fn error(&self, cause: impl Display) -> InputError {
        InputError::new(self.line(), cause)
    }

    #[cold]
    fn ended_early(&self) -> InputError {
        let cause = match (self.head[0], self.operation) {
            (0, _) => "the input is empty; expected a header and then the operations".to_owned(),
            (_, 0) => "the input ends inside the header; expected the operation count".to_owned(),
            (_, operation) => format!(
                "the input ends before operation {operation} of {} is complete",
                self.operations
            ),
        };
        InputError::new(self.last_line, cause)
    }

    /// Moves on to the next chunk that has numbers. False at the end of the input.
    #[inline(never)]
    fn refill(&mut self) -> Result<bool, InputError> {
        while self.advance()? && self.numbers.is_empty() {}
        Ok(!self.numbers.is_empty())
    }

    fn advance(&mut self) -> Result<bool, InputError> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        self.lines.clear();
        (self.taken, self.first_line) = (0, self.last_line);
        let in_head = self.head_lines < 2;
        if !self.chunks.advance(in_head).map_err(|cause| InputError::new(self.last_line, cause))? {
            self.numbers.clear();
            return Ok(false);
        }
        let (text, ends, numbers) = (self.chunks.placed(), &mut self.ends, &mut self.numbers);
        if let Some(line_ends) = dispatch!(Cpu::detect(), |isa| ends.scan(isa, text, numbers)) {
            self.last_line += u64::from(line_ends);
        } else {
            self.numbers.clear();
            (self.last_line, self.fault) =
                lenient::scan(self.chunks.text(), self.first_line, |number, line| {
                    self.numbers.push(number);
                    self.lines.push(line);
                });
        }
        if in_head {
            self.head[self.head_lines] += self.numbers.len() as u64;
            self.head_lines +=
                usize::from(self.last_line > self.first_line && self.head[self.head_lines] > 0);
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests;
