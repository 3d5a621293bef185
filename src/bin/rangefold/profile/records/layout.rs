//! How a file is cut into cells, where its rows start, and which columns have which roles.

use super::bed;
use super::columns::{same_name, Role, Roles};
use super::dialect::Dialect;
use super::record::Record;
use crate::profile::notation::Kind;
use rangefold::profile::front::quoted;

#[derive(Clone)]
pub struct Layout {
    pub(super) dialect: Dialect,
    pub(super) quoting: bool,
    /// The records before the first row.
    pub(super) skipped: usize,
    /// The cells of the header, or else of the first row.
    pub(super) width: usize,
    pub columns: Roles<usize>,
    /// Empty without a header.
    pub names: Vec<String>,
    /// What most starts and ends are. `None` if none is anything known.
    pub kind: Option<Kind>,
    /// Beside times of day alone: the other columns that have dates.
    pub dated: Vec<usize>,
    pub is_bed: bool,
    /// Whether it is bedGraph, whose numbers have decimal points.
    pub is_graph: bool,
    /// Whether it is in the Standard Workload Format, where -1 is a missing value.
    pub is_workload: bool,
    /// The Unix time from which its seconds count.
    pub origin: i64,
}

impl Layout {
    pub fn has_commas(&self) -> bool {
        self.dialect == Dialect::Delimited(b',')
    }

    /// The header's name for the column that has `role`.
    pub fn name(&self, role: Role) -> Option<&str> {
        self.names.get(self.columns[role]?).map(String::as_str)
    }

    pub fn describe(&self, role: Role) -> String {
        self.describe_column(self.columns[role].unwrap_or_default())
    }

    pub fn describe_column(&self, column: usize) -> String {
        let name = self.names.get(column).map(|name| quoted(name));
        format!("column {}", name.unwrap_or_else(|| (column + 1).to_string()))
    }

    /// Whether `record` was never meant as a row.
    pub(super) fn is_aside(&self, record: &Record) -> bool {
        let start = self.columns[Role::Start].unwrap_or_default();
        let begins_with =
            |column, test: fn(&u8) -> bool| record.bytes(column).first().is_some_and(test);
        if begins_with(start, u8::is_ascii_digit) && begins_with(0, u8::is_ascii_digit) {
            return false;
        }
        let is_comment = || match self.dialect {
            Dialect::Delimited(_) | Dialect::Bed => {
                !resembles_data(&record.cell(start)) && record.len() < self.names.len().max(2)
            }
            Dialect::Spaced | Dialect::Ruled(_) => {
                !record.cell(0).chars().nth(1).is_some_and(char::is_alphanumeric)
                    || !resembles_data(&record.cell(start))
            }
        };
        record.is_blank_from(0)
            || record.is_rule()
            || record.is_row_count()
            || record.cell(0).starts_with(['#', ';', '`']) && is_comment()
            || self.is_bed && bed::is_aside(record)
    }

    /// Where files were joined, `Some(true)` for the same header again, and `Some(false)` for one
    /// that has the columns in use in other places.
    pub(super) fn header_again(&self, record: &Record) -> Option<bool> {
        if record.bytes(self.columns[Role::Start]?).first().is_some_and(u8::is_ascii_digit) {
            return None;
        }
        let mut in_place = true;
        for &column in self.columns.all() {
            let name = self.names.get(column)?;
            record.cells().find(|cell| same_name(cell, name))?;
            in_place &= same_name(&record.cell(column), name);
        }
        Some(in_place)
    }
}

pub const NOT_UTF8: &str = "it is not UTF-8";
pub const ENCODING: &str = "pass --encoding with the file's own, which is most likely windows-1252";

/// Whether `cell` may be a number or a date, however badly written.
pub fn resembles_data(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit()) || Kind::of(cell).is_some()
}
