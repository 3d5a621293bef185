//! A stray quotation mark opens a cell that swallows the rows after it, up to the next such mark.

use super::columns::Role;
use super::dialect::Dialect;
use super::layout::{resembles_data, Layout};
use super::record::Record;
use crate::profile::notation::{is_null, kind_under, TimeFormat};
use crate::profile::notes::{Lines, Notes};
use crate::profile::options::Options;

pub struct Quotes {
    format: Option<TimeFormat>,
    nulls: Vec<String>,
    /// The records of several lines, which begin and end with a row as a stray mark leaves them; and
    /// the others in which some lines look like rows.
    strays: Lines,
    some_rows: Lines,
}

impl Quotes {
    /// Unless the options trust them.
    pub fn new(file: &str, options: &Options) -> Option<Self> {
        let (format, nulls) = (options.time_format.clone(), options.null.clone());
        (!options.quotes).then(|| Self {
            format,
            nulls,
            strays: Lines::of(file),
            some_rows: Lines::of(file),
        })
    }

    /// Sees a record of several lines.
    pub fn see(&mut self, record: &Record, layout: &Layout) {
        let delimiter =
            if let Dialect::Delimited(byte) = layout.dialect { byte.into() } else { ' ' };
        let cells = Vec::from_iter(record.cells.iter().map(String::from_utf8_lossy));
        let text = cells.join(&delimiter.to_string());
        let is_row = |line: &str| {
            let cells = Vec::from_iter(
                line.split(delimiter).filter(|cell| delimiter != ' ' || !cell.is_empty()),
            );
            let cell =
                |role: Role| Some(cells.get(layout.columns[role]?)?.trim_matches([' ', '"']));
            cell(Role::Start).is_some_and(|start| {
                layout.kind.is_some() && kind_under(self.format.as_ref(), start) == layout.kind
            }) && cell(Role::End)
                .is_some_and(|end| resembles_data(end) || is_null(end, &self.nulls))
        };
        let rows = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()).map(is_row));
        match rows.iter().filter(|&&is_row| is_row).count() {
            0 | 1 => {}
            _ if rows[0] && rows[rows.len() - 1] => self.strays.see(record.lines[0]),
            _ => self.some_rows.see(record.lines[0]),
        }
    }

    pub fn finish(&self, notes: &mut Notes) {
        const REMEDY: &str =
            "pass --no-quotes if they are rows, or --quotes if they are the cell's text";
        notes.refuse(
            &self.strays,
            "a quoted cell runs over lines that would be read as rows",
            REMEDY,
        );
        let place = self.some_rows.place();
        notes.count(self.some_rows.count, "row", format_args!("with a quoted cell of several lines, some of which look like rows, first at {place}; {REMEDY}"));
    }
}
