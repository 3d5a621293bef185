//! A file's first records as one dialect reads them, and the layout that they suggest.

use super::bed;
use super::columns::{same_name, Role, Roles, Wanted};
use super::dialect::Dialect;
use super::filter::first_failed;
use super::layout::{resembles_data, Layout};
use super::reader::Records;
use super::record::Record;
use crate::profile::notation::{is_null, kind_under, Kind, Packed, Written};
use crate::profile::options::{Column, Options};
use std::cmp::Reverse;

/// How many records are looked at. A header must be among them.
pub const SAMPLE: usize = 2000;

pub struct Sample<'a> {
    options: &'a Options,
    dialect: Dialect,
    records: Vec<Record>,
}

pub struct Candidate {
    pub layout: Layout,
    /// How many of the wanted cells can be read. The wrong dialect leaves fewer.
    pub support: usize,
}

impl<'a> Sample<'a> {
    pub fn new(head: &[u8], dialect: Dialect, options: &'a Options) -> Self {
        let mut reader = Records::new(head, dialect.clone(), !options.no_quotes);
        let mut record = Record::default();
        let records =
            std::iter::from_fn(|| reader.read(&mut record).ok()?.then(|| record.tight_copy()));
        Self { options, dialect, records: records.take(SAMPLE).collect() }
    }

    fn kind(&self, cell: &str) -> Option<Kind> {
        kind_under(self.options.time_format.as_ref(), cell)
    }

    /// If this dialect has the wanted columns.
    pub fn table(&self, wanted: &Wanted) -> Option<Candidate> {
        if wanted.names().next().is_none() {
            return self.numbered_table(wanted);
        }
        // A comment that lists the columns is the header only if there is no other.
        [false, true].into_iter().find_map(|commented| {
            let mut headers = self
                .records
                .iter()
                .enumerate()
                .filter(|(_, record)| record.cell(0).starts_with('#') == commented);
            headers.find_map(|(index, header)| self.candidate(index + 1, Some(header), wanted))
        })
    }

    fn numbered_table(&self, wanted: &Wanted) -> Option<Candidate> {
        let columns = wanted.find(&[])?;
        let (start, end) = (columns[Role::Start]?, columns[Role::End]?);
        let is_wide = |record: &Record| {
            let first = record.cell(0);
            record.len() > start.max(end) && first != "#" && !first.starts_with("# ")
        };
        let is_good = |record: &Record| is_wide(record) && self.kind(&record.cell(start)).is_some();
        let good = self.records.iter().position(is_good)?;
        // Bad rows just above the first good one are errors, not titles.
        let is_row = |record: &&Record| {
            let cells = [start, end].map(|column| record.cell(column));
            is_wide(record)
                && (cells.iter().any(|cell| resembles_data(cell))
                    || cells
                        .iter()
                        .all(|cell| !cell.is_empty() && is_null(cell, &self.options.null)))
        };
        let first = good - self.records[..good].iter().rev().take_while(is_row).count();
        let header = self.records[..first].iter().rfind(|record| !record.is_rule());
        self.candidate(
            first,
            header.filter(|header| header.len() == self.records[first].len()),
            wanted,
        )
    }

    /// Whether every record starts with three numbers, which may as well be a start, an end and a weight.
    pub fn is_all_numbers(&self) -> bool {
        self.records
            .iter()
            .all(|record| record.is_bed_row() && self.kind(&record.cell(0)).is_some())
    }

    pub fn has_graph_track(&self) -> bool {
        self.records.iter().any(bed::is_graph_track)
    }

    /// If the first row is one of BED, or there are none. `is_named` tells that the file's name says BED.
    pub fn bed(&self, wanted: &Wanted, is_named: bool) -> Option<Layout> {
        let is_header = |record: &Record| record.cell(1).to_lowercase().ends_with("start");
        let is_bed_header = |record: &Record| {
            is_header(record) && (is_named || same_name(&record.cell(1), "chromStart"))
        };
        let is_preamble = |record: &&Record| {
            record.is_blank_from(0) || bed::is_aside(record) || is_bed_header(record)
        };
        let first = self.records.iter().take_while(is_preamble).count();
        let row = self.records.get(first);
        if row.is_some_and(|row| !row.is_bed_row()) {
            return None;
        }
        let header = self.records[..first]
            .last()
            .filter(|header| is_header(header) && row.is_none_or(|row| row.len() == header.len()));
        let wanted = wanted.with_defaults(Column::Numbered(1), Column::Numbered(2));
        Some(self.candidate(first, header, &wanted)?.layout)
    }

    fn candidate(
        &self,
        skipped: usize,
        header: Option<&Record>,
        wanted: &Wanted,
    ) -> Option<Candidate> {
        let names: Vec<String> =
            header.iter().flat_map(|header| header.cells()).map(Into::into).collect();
        let (columns, rows) = (wanted.find(&names)?, &self.records[skipped..]);
        let is_kept =
            |row: &&Record| first_failed(&self.options.tests, &columns.tested, row).is_none();
        let kept: Vec<_> = rows.iter().filter(is_kept).collect();
        let layout = Layout {
            dialect: self.dialect.clone(),
            quoting: !self.options.no_quotes,
            skipped,
            width: header.or(rows.first()).map_or(0, Record::len),
            kind: [Role::Start, Role::End]
                .iter()
                .find_map(|&role| self.usual_kind(&kept, columns[role]?)),
            columns: columns.clone(),
            names,
            dated: Vec::new(),
            is_bed: false,
            is_graph: false,
            is_workload: false,
            origin: 0,
        };
        Some(Candidate {
            layout,
            support: rows.iter().map(|row| self.support(row, &columns)).sum(),
        })
    }

    /// The columns that have mostly dates.
    pub fn dated(&self, layout: &Layout) -> Vec<usize> {
        let rows = self.records[layout.skipped..]
            .iter()
            .filter(|row| !layout.is_aside(row) && layout.header_again(row).is_none());
        let is_date = |cell: &str| {
            Written::parse(cell).is_ok() || !Packed::ANY.see(cell).formats().is_empty()
        };
        let has_dates = |&column: &usize| {
            let cells = rows.clone().map(|row| row.cell(column));
            let (dates, others): (Vec<_>, _) = cells
                .filter(|cell| !is_null(cell, &self.options.null))
                .partition(|cell| is_date(cell));
            dates.len() > others.len()
        };
        (0..layout.width).filter(has_dates).collect()
    }

    fn usual_kind(&self, rows: &[&Record], column: usize) -> Option<Kind> {
        let cells = rows
            .iter()
            .map(|row| row.cell(column))
            .filter(|cell| !is_null(cell, &self.options.null));
        let kinds: Vec<Kind> = cells.filter_map(|cell| self.kind(&cell)).collect();
        let count = |kind: &Kind| kinds.iter().filter(|found| *found == kind).count();
        [Kind::Number, Kind::Clock, Kind::Date]
            .into_iter()
            .filter(|kind| count(kind) > 0)
            .max_by_key(count)
    }

    fn support(&self, row: &Record, columns: &Roles<usize>) -> usize {
        let is_readable = |cell: &str| match self.kind(cell) {
            Some(Kind::Date) => self.options.time_format.is_some() || Written::parse(cell).is_ok(),
            kind => kind.is_some(),
        };
        Role::ALL
            .into_iter()
            .filter_map(|role| columns[role])
            .filter(|&column| is_readable(&row.cell(column)))
            .count()
    }

    /// The first record of the width that holds the most cells, after how many that is.
    pub fn likely_header(&self) -> Option<(usize, Vec<String>)> {
        let cells_at = |width: usize| {
            (width - 1) * self.records.iter().filter(|record| record.len() == width).count()
        };
        let candidates = self.records.iter().take(50).filter(|record| !record.is_blank_from(1));
        let header = candidates.min_by_key(|record| Reverse(cells_at(record.len())))?;
        Some((cells_at(header.len()), header.cells().map(Into::into).collect()))
    }
}
