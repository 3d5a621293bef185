//! The ways that a line is cut into cells, and the records that they make of a text.

use super::text::END;
use crate::profile::notation::Decimal;
use anyhow::{bail, Result};
use csv::{ByteRecord, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, PartialEq)]
pub enum Dialect {
    Delimited(u8),
    /// Runs of spaces or tabs.
    Spaced,
    /// Each word belongs to the run of dashes that it lies under.
    Ruled(Vec<Range<usize>>),
    /// Tabs, or runs of spaces or tabs where tabs alone do not give a name and two numbers.
    Bed,
}

impl Dialect {
    /// If `line` is two or more runs of dashes.
    pub fn ruled_by(line: &[u8]) -> Option<Self> {
        let is_rule = line.iter().all(|byte| b"- ".contains(byte))
            && line.windows(2).any(|pair| pair == b"--");
        let runs: Vec<_> =
            is_rule.then(|| words(line, str::len).map(|(place, _)| place).collect())?;
        (runs.len() > 1).then_some(Self::Ruled(runs))
    }

    /// Cuts again what the CSV reader made of a line.
    fn recut(&self, cells: &ByteRecord) -> Option<ByteRecord> {
        let spaced = || cells.iter().flat_map(|cell| cell.split(|byte| b" \t".contains(byte)));
        match self {
            Self::Delimited(_) => None,
            // A cell that has a space was quoted.
            Self::Spaced => {
                let parts = cells.iter().flat_map(|cell| cell.split(|&byte| byte == b'\t'));
                Some(parts.filter(|part| !part.is_empty()).collect())
            }
            Self::Ruled(runs) => Some(under(runs, cells.as_slice())),
            Self::Bed if is_bed_row(cells) => None,
            Self::Bed => Some(spaced().filter(|word| !word.is_empty()).collect())
                .filter(|words| is_bed_row(words) || cells.len() < 3),
        }
    }
}

fn is_bed_row(cells: &ByteRecord) -> bool {
    let is_number = |cell: &[u8]| {
        !cell.is_empty() && cell.iter().all(u8::is_ascii_digit)
            || Decimal::is_number(trim(&String::from_utf8_lossy(cell)))
    };
    cells.len() >= 3 && !cells[0].is_empty() && is_number(&cells[1]) && is_number(&cells[2])
}

/// Each word of `line`, after the places that it takes up by some `measure`.
fn words(line: &[u8], measure: fn(&str) -> usize) -> impl Iterator<Item = (Range<usize>, &[u8])> {
    let mut start = 0;
    line.split(|&byte| byte == b' ').filter_map(move |word| {
        let end = start + str::from_utf8(word).map_or(word.len(), measure);
        let place = std::mem::replace(&mut start, end + 1)..end;
        (!word.is_empty()).then_some((place, word))
    })
}

/// A word that is under none of the `runs` goes on from the one before it.
fn under(runs: &[Range<usize>], line: &[u8]) -> ByteRecord {
    let run_of = |place: &Range<usize>| {
        let next = runs.partition_point(|run| run.end <= place.start);
        next.saturating_sub(runs.get(next).is_none_or(|run| place.end <= run.start).into())
    };
    let is_flush = |(place, _): &(Range<usize>, _)| {
        let run = &runs[run_of(place)];
        run.start == place.start || run.end == place.end
    };
    // Programs pad to a count of bytes, of columns on a screen, or of characters.
    let measures = [str::len, UnicodeWidthStr::width, |word: &str| word.chars().count()];
    let fit = |&measure: &fn(&str) -> usize| {
        let mut flush: Vec<_> =
            words(line, measure).filter(is_flush).map(|(place, _)| run_of(&place)).collect();
        flush.dedup();
        flush.len()
    };
    let measure = measures.into_iter().filter(|_| !line.is_ascii()).max_by_key(fit);
    let mut cells = vec![Vec::new(); runs.len()];
    words(line, measure.unwrap_or(str::len))
        .for_each(|(place, word)| cells[run_of(&place)].push(word));
    cells.iter().map(|words| words.join(&b' ')).collect()
}

pub struct Record {
    cells: ByteRecord,
    encoding: &'static Encoding,
    /// The lines that it starts and ends on.
    pub lines: [u64; 2],
}

impl Default for Record {
    fn default() -> Self {
        Self { cells: ByteRecord::new(), encoding: UTF_8, lines: [0; 2] }
    }
}

impl Record {
    /// A clone would keep all the room that the longest record so far has needed.
    pub fn tight_copy(&self) -> Self {
        let mut cells = ByteRecord::with_capacity(self.cells.as_slice().len(), self.len());
        cells.extend(&self.cells);
        Self { cells, ..*self }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn bytes(&self, column: usize) -> &[u8] {
        self.cells.get(column).unwrap_or_default()
    }

    /// Without the spaces round it, or the quotes that those hid from the CSV reader.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> Cow<'_, str> {
        match self.encoding.decode_without_bom_handling(self.bytes(column)).0 {
            Cow::Borrowed(text) => trim(text).into(),
            Cow::Owned(text) => trim(&text).to_owned().into(),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    pub fn is_blank_from(&self, column: usize) -> bool {
        (column..self.len()).all(|column| self.cell(column).is_empty())
    }

    /// Whether it is a line drawn under a header.
    pub fn is_rule(&self) -> bool {
        let line = self.cells.as_slice();
        line.iter().all(|byte| b"-+:= ".contains(byte))
            && self
                .cells
                .iter()
                .any(|cell| cell.windows(2).any(|pair| pair == b"--" || pair == b"=="))
    }

    /// Whether it is the `(12 rows)` that a database's client prints last.
    pub fn is_row_count(&self) -> bool {
        let line = self.cells.as_slice().trim_ascii();
        let words =
            line.strip_prefix(b"(").and_then(|line| line.strip_suffix(b")")).unwrap_or_default();
        let (count, rest) =
            words.split_at(words.iter().take_while(|byte| byte.is_ascii_digit()).count());
        !count.is_empty() && rest.trim_ascii().starts_with(b"row")
    }

    pub fn is_bed_row(&self) -> bool {
        is_bed_row(&self.cells)
    }
}

#[inline(always)]
fn trim(text: &str) -> &str {
    if matches!(text.as_bytes(), [b'0'..=b'9', .., b'0'..=b'9' | b'Z']) {
        return text;
    }
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '"' | '\u{1a}' | '\u{feff}' | '\u{200b}')
    })
}

pub struct Records<R> {
    reader: csv::Reader<R>,
    dialect: Dialect,
    /// The file's: UTF-8, unless some record so far has not been.
    pub encoding: &'static Encoding,
}

impl<R: Read> Records<R> {
    pub fn new(text: R, dialect: Dialect, quoting: bool, encoding: &'static Encoding) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).quoting(quoting).buffer_capacity(1 << 16);
        match dialect {
            Dialect::Delimited(delimiter) => builder.delimiter(delimiter),
            Dialect::Spaced => builder.delimiter(b' ').comment(Some(b';')),
            // No text has this byte, so a line stays whole.
            Dialect::Ruled(_) => builder.delimiter(1).quoting(false),
            Dialect::Bed => builder.delimiter(b'\t').quoting(false),
        };
        Self { reader: builder.from_reader(text), dialect, encoding }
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
        if !text.is_ascii() && record.cells.iter().any(|cell| str::from_utf8(cell).is_err()) {
            self.encoding = WINDOWS_1252;
        }
        if let Some(cells) = self.dialect.recut(&record.cells) {
            record.cells = cells;
        }
        (record.encoding, record.lines) = (self.encoding, [first.max(1), last]);
        Ok(true)
    }
}
