//! The cells of one line, or of several that quotes hold together.

use crate::profile::notation::is_number;
use csv::ByteRecord;
use encoding_rs::UTF_8;
use std::borrow::Cow;

#[derive(Default)]
pub struct Record {
    pub cells: ByteRecord,
    /// The lines that it starts and ends on.
    pub lines: [u64; 2],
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
        match UTF_8.decode_without_bom_handling(self.bytes(column)).0 {
            Cow::Borrowed(text) => trim(text).into(),
            Cow::Owned(text) => trim(&text).to_owned().into(),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    /// The first of `columns` whose bytes are not UTF-8.
    #[inline(always)]
    pub fn undecodable<'a>(&self, mut columns: impl Iterator<Item = &'a usize>) -> Option<usize> {
        if self.cells.as_slice().is_ascii() {
            return None;
        }
        columns.find(|&&column| str::from_utf8(self.bytes(column)).is_err()).copied()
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

/// Whether `cells` start with a name and two numbers.
pub fn is_bed_row(cells: &ByteRecord) -> bool {
    let is_number = |cell: &[u8]| {
        !cell.is_empty() && cell.iter().all(u8::is_ascii_digit)
            || is_number(trim(&String::from_utf8_lossy(cell)))
    };
    cells.len() >= 3 && !cells[0].is_empty() && is_number(&cells[1]) && is_number(&cells[2])
}
