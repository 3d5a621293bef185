//! Tells from a file's first lines how it is delimited, where its rows start, and its columns.

use super::dates::{resembles_date, Written};
use super::records::{Dialect, Record, Records};
use crate::profile::decimal::{Decimal, Mark};
use anyhow::{bail, ensure, Result};
use std::cmp::Reverse;
use std::str::FromStr;

/// How many records are looked at. A header must be among them.
const SAMPLE: usize = 2000;

#[derive(Clone)]
pub enum Column {
    Named(String),
    /// From 0.
    Numbered(usize),
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<usize>() {
            Ok(0) => Err("columns are numbered from 1"),
            Ok(number) => Ok(Self::Numbered(number - 1)),
            Err(_) => Ok(Self::Named(text.to_owned())),
        }
    }
}

/// The start, the end or duration, the weight and the group.
pub type Roles<T> = [Option<T>; 4];

#[derive(Clone)]
pub struct Layout {
    pub dialect: Dialect,
    pub is_bed: bool,
    /// The records before the first row.
    pub skipped: usize,
    pub columns: Roles<usize>,
    /// Empty without a header.
    pub names: Vec<String>,
    /// Whether most starts are dates, as against numbers. `None` if none is either.
    pub has_dates: Option<bool>,
}

impl Layout {
    /// `wanted` has only the columns that the user named.
    pub fn find(head: &[u8], file_name: &str, wanted: Roles<Column>) -> Result<Self> {
        ensure!(!head.trim_ascii().is_empty(), "the file is empty");
        let lowercase = file_name.to_lowercase();
        let stem = lowercase.trim_end_matches(".gz").trim_end_matches(".bgz");
        let named_bed = [".bed", ".bedgraph", ".bg"].iter().any(|suffix| stem.ends_with(suffix));
        let may_be_bed = named_bed || wanted[..2].iter().all(Option::is_none);
        let [start, end, weight, group] = wanted.clone();
        let default = |name: &str| Some(Column::Named(name.to_owned()));
        let wanted_in_table = [start.or(default("start")), end.or(default("end")), weight, group];

        let samples = [b'\t', b';', b',', b'|']
            .map(|delimiter| Sample::new(head, Dialect { delimiter, quoting: true }));
        let tables = samples.iter().filter_map(|sample| sample.table(&wanted_in_table));
        let table = tables.min_by_key(|&(rows, _)| Reverse(rows)).map(|(_, layout)| layout);
        let layout = match table {
            Some(table) if named_bed || table.has_bed_header() => Some(table.into_bed()),
            None if may_be_bed => [b'\t', b' '].into_iter().find_map(|delimiter| {
                Sample::new(head, Dialect { delimiter, quoting: false }).bed(&wanted, named_bed)
            }),
            table => table,
        };
        let Some(layout) = layout else { bail!(missing_columns(&samples, &wanted_in_table)) };
        ensure!(
            !layout.is_bed || wanted[3].is_none() || layout.columns[3] == Some(0),
            "BED is grouped by chromosome, so --by cannot name another column"
        );
        for (column, wanted) in layout.columns.iter().zip(&wanted_in_table) {
            if let (Some(column), Some(Column::Named(name))) = (column, wanted) {
                let twin = layout.names.iter().skip(column + 1).any(|other| same_name(other, name));
                ensure!(!twin, "two columns are named {name:?}; choose one by its number");
            }
        }
        Ok(layout)
    }

    fn has_bed_header(&self) -> bool {
        let names_chromosome = |first: &String| {
            ["chrom", "chr", "chromosome"].iter().any(|name| same_name(first, name))
        };
        self.dialect.delimiter == b'\t'
            && self.columns[3].is_none_or(|group| group == 0)
            && self.names.first().is_some_and(names_chromosome)
    }

    fn into_bed(mut self) -> Self {
        self.columns[3].get_or_insert(0);
        Self { is_bed: true, ..self }
    }

    /// Whether `record` was never meant as a row.
    pub fn is_aside(&self, record: &Record) -> bool {
        let is_comment = record.cell(0).starts_with(['#', '`'])
            && !resembles_data(&record.cell(self.columns[0].unwrap_or_default()));
        record.is_blank_from(0)
            || is_comment && record.len() < self.names.len().max(2)
            || self.is_bed && is_bed_aside(record)
    }

    pub fn describe(&self, column: usize) -> String {
        self.names
            .get(column)
            .map_or_else(|| format!("column {}", column + 1), |name| format!("column {name:?}"))
    }
}

fn is_bed_aside(record: &Record) -> bool {
    let first = record.cell(0);
    first.starts_with('#') || matches!(first.split(' ').next(), Some("track" | "browser"))
}

fn same_name(header: &str, wanted: &str) -> bool {
    let plain = |name: &str| name.trim().trim_start_matches(['#', ' ']).to_lowercase();
    plain(header) == plain(wanted)
}

/// `Some(true)` for a date, and `Some(false)` for a number.
fn is_date(cell: &str) -> Option<bool> {
    let is_number =
        [Mark::Point, Mark::Comma].into_iter().any(|mark| Decimal::parse(cell, mark).is_some());
    if is_number {
        Some(false)
    } else {
        resembles_date(cell).then_some(true)
    }
}

/// Whether `cell` may be a number or a date, however badly written.
fn resembles_data(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit()) || is_date(cell).is_some()
}

/// The first records, as one dialect reads them.
struct Sample {
    dialect: Dialect,
    records: Vec<Record>,
}

impl Sample {
    fn new(head: &[u8], dialect: Dialect) -> Self {
        let (mut reader, mut record) = (Records::new(head, dialect), Record::default());
        let records = std::iter::from_fn(|| reader.read(&mut record).ok()?.then(|| record.clone()));
        Self { dialect, records: records.take(SAMPLE).collect() }
    }

    /// The layout, if this dialect has the wanted columns, and how well the rows bear it out.
    fn table(&self, wanted: &Roles<Column>) -> Option<(usize, Layout)> {
        let is_comment = |record: &Record| record.cell(0).starts_with('#');
        if let [Some(Column::Numbered(start)), Some(Column::Numbered(end)), ..] = *wanted {
            if !wanted.iter().any(|column| matches!(column, Some(Column::Named(_)))) {
                let is_wide = |record: &Record| {
                    record.len() > start.max(end) && !record.cell(0).starts_with("# ")
                };
                let good = self
                    .records
                    .iter()
                    .position(|record| is_wide(record) && is_date(&record.cell(start)).is_some())?;
                // Bad rows just above the first good one are errors, not titles.
                let is_bad_row = |record: &&Record| {
                    is_wide(record)
                        && [start, end].iter().any(|&column| resembles_data(&record.cell(column)))
                };
                let first = good - self.records[..good].iter().rev().take_while(is_bad_row).count();
                let header = self.records[..first]
                    .last()
                    .filter(|header| header.len() == self.records[first].len());
                return self.layout(first, header, wanted);
            }
        }
        // A comment that lists the columns is the header only if there is no other.
        [false, true].into_iter().find_map(|commented| {
            let mut headers = self
                .records
                .iter()
                .enumerate()
                .filter(|(_, record)| is_comment(record) == commented);
            headers.find_map(|(index, header)| self.layout(index + 1, Some(header), wanted))
        })
    }

    fn bed(&self, wanted: &Roles<Column>, named_bed: bool) -> Option<Layout> {
        // Nothing but numbers could as well be starts, ends and weights.
        if !named_bed && self.records.iter().all(|record| is_date(&record.cell(0)).is_some()) {
            return None;
        }
        let is_row = |record: &Record| {
            is_date(&record.cell(1)) == Some(false) && is_date(&record.cell(2)) == Some(false)
        };
        let mut records = self
            .records
            .iter()
            .enumerate()
            .filter(|(_, record)| !record.is_blank_from(0) && !is_bed_aside(record));
        let (first, _) = records
            .find(|(_, record)| !same_name(&record.cell(1), "chromStart"))
            .filter(|(_, record)| is_row(record))?;
        let header = self.records[..first].last().filter(|header| {
            header.len() == self.records[first].len()
                && header.cell(1).to_lowercase().ends_with("start")
        });
        let [start, end, weight, group] = wanted.clone();
        let wanted =
            [start.or(Some(Column::Numbered(1))), end.or(Some(Column::Numbered(2))), weight, group];
        Some(self.layout(first, header, &wanted)?.1.into_bed())
    }

    fn layout(
        &self,
        skipped: usize,
        header: Option<&Record>,
        wanted: &Roles<Column>,
    ) -> Option<(usize, Layout)> {
        let names = header.map_or_else(Vec::new, cells);
        let mut columns = [None; 4];
        for (column, wanted) in columns.iter_mut().zip(wanted) {
            *column = match wanted {
                Some(Column::Named(wanted)) => {
                    Some(names.iter().position(|name| same_name(name, wanted))?)
                }
                Some(Column::Numbered(column)) => Some(*column),
                None => None,
            };
        }
        let start = columns[0]?;
        let kinds: Vec<bool> = self.records[skipped..]
            .iter()
            .filter_map(|record| is_date(&record.cell(start)))
            .collect();
        let has_dates = (!kinds.is_empty())
            .then(|| 2 * kinds.iter().filter(|&&is_date| is_date).count() >= kinds.len());
        Some((
            self.support(skipped, &columns),
            Layout { dialect: self.dialect, is_bed: false, skipped, columns, names, has_dates },
        ))
    }

    /// How many of the wanted cells are there and can be read. The wrong delimiter leaves fewer.
    fn support(&self, skipped: usize, columns: &Roles<usize>) -> usize {
        let is_readable = |cell: &str| {
            is_date(cell).is_some_and(|is_date| !is_date || Written::parse(cell).is_ok())
        };
        let in_record = |record: &Record| {
            columns[..3]
                .iter()
                .flatten()
                .filter(|&&column| is_readable(&record.cell(column)))
                .count()
        };
        self.records[skipped..].iter().map(in_record).sum()
    }

    /// The first record of the width that holds the most cells, and how many that is.
    fn likely_header(&self) -> Option<(usize, &Record)> {
        let cells_at = |width: usize| {
            (width - 1) * self.records.iter().filter(|record| record.len() == width).count()
        };
        let candidates = self.records.iter().take(50).filter(|record| !record.is_blank_from(1));
        candidates
            .map(|record| (cells_at(record.len()), record))
            .min_by_key(|&(cells, _)| Reverse(cells))
    }
}

fn cells(record: &Record) -> Vec<String> {
    (0..record.len()).map(|column| record.cell(column).into_owned()).collect()
}

fn missing_columns(samples: &[Sample], wanted: &Roles<Column>) -> String {
    let header =
        samples.iter().filter_map(Sample::likely_header).min_by_key(|&(cells, _)| Reverse(cells));
    let Some(names) = header.map(|(_, header)| cells(header)) else {
        return "found no columns: expected cells separated by commas, semicolons, tabs or bars"
            .to_owned();
    };
    let missing = wanted.iter().flatten().filter_map(|column| match column {
        Column::Named(wanted) => (!names.iter().any(|name| same_name(name, wanted)))
            .then(|| format!("no column is named {wanted:?}")),
        Column::Numbered(column) => {
            (*column >= names.len()).then(|| format!("there is no column {}", column + 1))
        }
    });
    let cause = missing
        .reduce(|all, next| format!("{all}, and {next}"))
        .unwrap_or_else(|| "no row has a number or a date in those columns".to_owned());
    let listed: Vec<String> = names
        .iter()
        .zip(1..)
        .map(|(name, number)| format!("{number} {:?}", name.chars().take(40).collect::<String>()))
        .collect();
    format!(
        "{cause}; the columns are {}; options such as --start and --end take a name or a number",
        listed.join(", ")
    )
}
