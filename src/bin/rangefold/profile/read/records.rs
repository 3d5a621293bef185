//! The records of a text, each with its line.

use super::text::{decode, END};
use anyhow::{bail, Result};
use csv::{ByteRecord, ReaderBuilder};
use std::borrow::Cow;
use std::io::Read;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    pub quoting: bool,
}

#[derive(Clone, Default)]
pub struct Record {
    cells: ByteRecord,
    last_line: u64,
}

impl Record {
    pub fn line(&self) -> u64 {
        self.last_line
            .saturating_sub(memchr::memchr_iter(b'\n', self.cells.as_slice()).count() as u64)
            .max(1)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn bytes(&self, column: usize) -> Option<&[u8]> {
        self.cells.get(column)
    }

    /// Without the spaces round it, or the quotes that those hid from the CSV reader.
    pub fn cell(&self, column: usize) -> Cow<'_, str> {
        trimmed(self.bytes(column).unwrap_or_default())
    }

    pub fn is_blank_from(&self, column: usize) -> bool {
        (column..self.len()).all(|column| self.cell(column).is_empty())
    }
}

pub fn trimmed(cell: &[u8]) -> Cow<'_, str> {
    fn trim(text: &str) -> &str {
        text.trim_matches(|c: char| {
            c.is_whitespace() || matches!(c, '"' | '\u{1a}' | '\u{feff}' | '\u{200b}')
        })
    }
    match decode(cell) {
        Cow::Borrowed(text) => trim(text).into(),
        Cow::Owned(text) => trim(&text).to_owned().into(),
    }
}

pub struct Records<R> {
    reader: csv::Reader<R>,
    /// Where spaces delimit, a run of them is one delimiter.
    spaced: bool,
}

impl<R: Read> Records<R> {
    pub fn new(text: R, Dialect { delimiter, quoting }: Dialect) -> Self {
        let mut builder = ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .quoting(quoting)
            .buffer_capacity(1 << 16);
        Self { reader: builder.from_reader(text), spaced: delimiter == b' ' }
    }

    /// False at the end of the text.
    pub fn read(&mut self, record: &mut Record) -> Result<bool> {
        if !self.reader.read_byte_record(&mut record.cells)? {
            return Ok(false);
        }
        record.last_line = self.reader.position().line() - 1;
        if record.cells.as_slice().strip_suffix(b"\n").is_some_and(|text| text.ends_with(END)) {
            bail!("line {}: a quote opens and is never closed", record.line() + 1);
        }
        if self.spaced {
            record.cells = record.cells.iter().filter(|cell| !cell.is_empty()).collect();
        }
        Ok(record.cells.as_slice() != END)
    }
}
