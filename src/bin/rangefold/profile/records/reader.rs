//! Reads a text a record at a time, in one dialect.

use super::dialect::Dialect;
use super::record::Record;
use super::text::END;
use anyhow::{bail, Result};
use csv::ReaderBuilder;
use std::io::Read;

pub struct Records<R> {
    reader: csv::Reader<R>,
    dialect: Dialect,
}

impl<R: Read> Records<R> {
    pub fn new(text: R, dialect: Dialect, quoting: bool) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).quoting(quoting).buffer_capacity(1 << 16);
        match dialect {
            Dialect::Delimited(delimiter) => builder.delimiter(delimiter),
            Dialect::Spaced => builder.delimiter(b' ').comment(Some(b';')),
            // No text has this byte, so a line stays whole.
            Dialect::Ruled(_) => builder.delimiter(1).quoting(false),
            Dialect::Bed => builder.delimiter(b'\t').quoting(false),
        };
        Self { reader: builder.from_reader(text), dialect }
    }

    /// False at the end of the text. `record` is the one that was read last.
    pub fn read(&mut self, record: &mut Record) -> Result<bool> {
        if !self.reader.read_byte_record(&mut record.cells)? || record.cells.as_slice() == END {
            return Ok(false);
        }
        let (text, last) = (record.cells.as_slice(), self.reader.position().line() - 1);
        let is_next_line = last == record.lines[1] + 1;
        let inner = if is_next_line { 0 } else { memchr::memchr_iter(b'\n', text).count() };
        let first = last.saturating_sub(inner as u64);
        if text.strip_suffix(b"\n").is_some_and(|text| text.ends_with(END)) {
            bail!(
                "line {}: a quote opens and is never closed; if it is plain text, pass --no-quotes",
                first + 1
            );
        }
        if let Some(cells) = self.dialect.recut(&record.cells) {
            record.cells = cells;
        }
        record.lines = [first.max(1), last];
        Ok(true)
    }
}
