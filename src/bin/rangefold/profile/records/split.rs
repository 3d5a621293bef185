//! Sorts a file's records into rows and the rest, and picks out the cells that have a role.

use super::batch::{Batch, Origin};
use super::bed;
use super::compression::Stream;
use super::dialect::Dialect;
use super::filter::{first_failed, near_miss, Filtered};
use super::layout::Layout;
use super::names::{Names, SEPARATOR};
use super::reader::Records;
use super::record::Record;
use crate::profile::doubts::{note_cut_names, IdleTests, JobSteps};
use crate::profile::notes::Notes;
use crate::profile::options::Test;
use anyhow::{bail, ensure, Result};
use encoding_rs::UTF_8;
use rangefold::profile::front::quoted;
use std::ops::Range;

/// What is known of a file only at its end.
pub struct Findings {
    /// The names and tags that the rows' numbers stand for.
    pub groups: Vec<String>,
    pub tags: Vec<String>,
    pub filtered: Filtered,
    pub idle: IdleTests,
}

pub struct Splitter {
    layout: Layout,
    records: Records<Stream>,
    last_column: usize,
    tests: Vec<Test>,
    filtered: Filtered,
    idle: IdleTests,
    job_steps: Option<JobSteps>,
    /// A note on the first cell that nearly matches a test.
    near_miss: Option<String>,
    groups: Names,
    tags: Names,
    /// The records that have a line end in a cell, and the lines of the first.
    long_records: (usize, [u64; 2]),
    /// The track lines of other kinds, and of bedGraph.
    tracks: [usize; 2],
}

impl Splitter {
    pub fn new(layout: Layout, text: Stream, tests: Vec<Test>) -> Self {
        Self {
            records: Records::new(text, layout.dialect.clone(), layout.quoting, layout.encoding),
            last_column: layout.columns.all().copied().max().unwrap_or_default(),
            idle: IdleTests::new(&tests),
            job_steps: JobSteps::under(&layout.names),
            tests,
            filtered: Filtered::default(),
            near_miss: None,
            groups: Names::new(layout.columns.groups.clone(), layout.is_bed),
            tags: Names::new(Vec::from_iter(layout.columns.tag), layout.is_bed),
            layout,
            long_records: (0, [0; 2]),
            tracks: [0; 2],
        }
    }

    /// Sends the rows in batches, until `send` wants no more.
    pub fn run(mut self, send: impl Fn(Batch) -> bool) -> Result<Self> {
        let (mut record, mut batch, mut skipped) = (Record::default(), Batch::default(), 0);
        while self.records.read(&mut record)? {
            let [line, last] = record.lines;
            if line < last {
                let (count, first) = self.long_records;
                self.long_records = (count + 1, if count == 0 { record.lines } else { first });
            }
            if skipped < self.layout.skipped || self.layout.is_aside(&record) {
                skipped += 1;
                if self.layout.is_bed && bed::track(&record).is_some() {
                    self.tracks[usize::from(bed::is_graph_track(&record))] += 1;
                    ensure!(self.tracks.contains(&0), "line {line}: found tracks of bedGraph and of another kind; expected one kind in a file");
                }
                continue;
            }
            match self.layout.header_again(&record) {
                Some(true) => {}
                Some(false) => bail!("line {line}: another header has its columns in another order; expected the same as the first"),
                None => self.pack(&record, &mut batch),
            }
            if batch.is_full() && !send(std::mem::take(&mut batch)) {
                break;
            }
        }
        send(batch);
        Ok(self)
    }

    fn pack(&mut self, record: &Record, batch: &mut Batch) {
        let (line, columns) = (record.lines[0], &self.layout.columns);
        if self.near_miss.is_none() {
            self.near_miss = near_miss(&self.tests, &columns.tested, record);
        }
        let misshapen = self.misshapen(record);
        // In a row that is too long, the cell tested may be another column's.
        let can_test = misshapen.is_none() || record.len() < self.layout.width;
        let failed = first_failed(&self.tests, &columns.tested, record).filter(|_| can_test);
        self.idle.see(&self.tests, failed, |test| record.cell(columns.tested[test]));
        if let Some(test) = failed {
            return self.filtered.reject(test, &record.cell(columns.tested[test]));
        }
        if let Some(cause) = misshapen {
            return batch.push_misshapen(line, &cause);
        }
        self.filtered.kept += 1;
        if let Some(steps) = &mut self.job_steps {
            steps.see(&record.cell(steps.column));
        }
        let origin =
            Origin { line, group: self.groups.number(record), tag: self.tags.number(record) };
        batch.push(origin, |role, text| {
            if let Some(column) = columns[role] {
                text.push_str(&record.cell(column));
            }
        });
    }

    fn misshapen(&self, record: &Record) -> Option<String> {
        let (layout, len, width) = (&self.layout, record.len(), self.layout.width);
        if len <= self.last_column {
            Some(format!(
                "{} is missing: the row ends after column {len}",
                layout.describe_column(self.last_column)
            ))
        } else if layout.dialect == Dialect::Spaced && len != width {
            Some(format!("the row has {len} cells, where {width} were expected; between spaces, a cell cannot be empty or hold a space"))
        } else if !layout.names.is_empty() && !layout.is_bed && !record.is_blank_from(width) {
            Some(format!("the row has {len} cells, but the header {width}; a cell that holds the delimiter needs quotes"))
        } else {
            None
        }
    }

    pub fn finish(self, notes: &mut Notes) -> Findings {
        let (count, [first, last]) = self.long_records;
        notes.count(count, "row", format_args!("with a quoted cell that runs over several lines, first at line {first} (to line {last}); if those lines are rows, pass --no-quotes"));
        self.near_miss.iter().for_each(|note| notes.add(note));
        let Layout { names, columns, .. } = &self.layout;
        let has_chromosomes = names.first().is_some_and(|name| bed::names_chromosome(name));
        notes.add_if(
            has_chromosomes && !columns.groups.contains(&0),
            "the rows of all chromosomes were added together; to keep them apart, pass --by 1 first",
        );
        let tracks = self.tracks[0] + self.tracks[1];
        notes.add_if(tracks > 1, format_args!("{tracks} tracks were added together"));
        notes.add_if(
            self.records.encoding != UTF_8,
            "the file is not UTF-8, so it was read as Windows-1252; for another encoding, pass --encoding",
        );
        let [groups, tags] =
            [self.groups, self.tags].map(|names| names.decode(self.records.encoding));
        if let Some(name) =
            groups.iter().chain(&tags).find(|name| name.contains(char::REPLACEMENT_CHARACTER))
        {
            notes.add(format_args!(
                "the name {} has lost characters; the file may need another --encoding",
                quoted(name)
            ));
        }
        self.job_steps.iter().for_each(|steps| steps.note(notes));
        if let Dialect::Ruled(runs) = &self.layout.dialect {
            let grouped =
                groups.iter().flat_map(|names| names.split(SEPARATOR).zip(&columns.groups));
            let tagged = tags.iter().map(String::as_str).zip(columns.tag.iter().cycle());
            let width = |column: usize| runs.get(column).map_or(usize::MAX, Range::len);
            note_cut_names(
                grouped.chain(tagged).map(|(name, &column)| (name, width(column))),
                notes,
            );
        }
        Findings { groups, tags, filtered: self.filtered, idle: self.idle }
    }
}
