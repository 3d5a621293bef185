//! Sorts a file's records into rows and the rest, and picks out the cells that have a role.

use super::batch::{Batch, Origin};
use super::bed;
use super::compression::Stream;
use super::dialect::Dialect;
use super::filter::{first_failed, near_miss, Filtered};
use super::layout::{Layout, ENCODING, NOT_UTF8};
use super::names::{Names, SEPARATOR};
use super::parts::{Fate, Parts};
use super::quotes::Quotes;
use super::reader::Records;
use super::record::Record;
use crate::profile::doubts::{note_cut_names, IdleTests};
use crate::profile::notes::Notes;
use crate::profile::options::Test;
use anyhow::{bail, ensure, Result};
use rangefold::profile::front::quoted;
use std::ops::Range;

/// What is known of a file only at its end.
pub struct Findings {
    /// The names and tags that the rows' numbers stand for.
    pub groups: Vec<String>,
    pub tags: Vec<String>,
    pub filtered: Filtered,
    pub idle: IdleTests,
    pub parts: Option<Parts>,
}

pub struct Splitter {
    layout: Layout,
    records: Records<Stream>,
    last_column: usize,
    tests: Vec<Test>,
    filtered: Filtered,
    idle: IdleTests,
    parts: Option<Parts>,
    quotes: Option<Quotes>,
    /// A note on the first cell that nearly matches a test.
    near_miss: Option<String>,
    groups: Names,
    tags: Names,
    /// How many rows have a cell in use that is not UTF-8, and the line and column of the first.
    undecodable: (usize, Option<(u64, usize)>),
    /// The track lines of other kinds, and of bedGraph.
    tracks: [usize; 2],
}

impl Splitter {
    pub fn new(
        layout: Layout,
        text: Stream,
        tests: Vec<Test>,
        parts: Option<Parts>,
        quotes: Option<Quotes>,
    ) -> Self {
        Self {
            records: Records::new(text, layout.dialect.clone(), layout.quoting),
            last_column: layout.columns.all().copied().max().unwrap_or_default(),
            idle: IdleTests::new(&tests),
            parts,
            quotes,
            tests,
            filtered: Filtered::default(),
            near_miss: None,
            groups: Names::new(layout.columns.groups.clone(), layout.is_bed),
            tags: Names::new(Vec::from_iter(layout.columns.tag), layout.is_bed),
            layout,
            undecodable: (0, None),
            tracks: [0; 2],
        }
    }

    /// Sends the rows in batches, until `send` wants no more.
    pub fn run(mut self, send: impl Fn(Batch) -> bool) -> Result<Self> {
        let (mut record, mut batch, mut skipped) = (Record::default(), Batch::default(), 0);
        while self.records.read(&mut record)? {
            let [line, last] = record.lines;
            if let Some(quotes) = self.quotes.as_mut().filter(|_| line < last) {
                quotes.see(&record, &self.layout);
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
        // A row that a test leaves out needs no cell but that one.
        let used = failed.map_or(record.undecodable(columns.all()), |test| {
            record.undecodable([&columns.tested[test]].into_iter())
        });
        if let Some(column) = used {
            self.undecodable =
                (self.undecodable.0 + 1, self.undecodable.1.or(Some((line, column))));
            return;
        }
        let passes = failed.is_none() && misshapen.is_none();
        let fate = self.parts.as_mut().map_or(Fate::Kept, |parts| parts.see(record, passes));
        self.idle.see(&self.tests, failed, |test| record.cell(columns.tested[test]));
        if let Some(test) = failed {
            return self.filtered.reject(test, &record.cell(columns.tested[test]));
        }
        if let Some(cause) = misshapen {
            return batch.push_misshapen(line, &cause);
        }
        self.filtered.kept += 1;
        let batch = match (fate, &mut self.parts) {
            (Fate::LeftOut, _) => return,
            (Fate::Held, Some(parts)) => &mut parts.held,
            _ => batch,
        };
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

    pub fn finish(self, file: &str, notes: &mut Notes) -> Findings {
        self.quotes.iter().for_each(|quotes| quotes.finish(notes));
        if let (count, Some((line, column))) = self.undecodable {
            let place = format!("{file}:{line}: {}", self.layout.describe_column(column));
            notes.refuse_at(place, count, NOT_UTF8, ENCODING);
        }
        self.near_miss.iter().for_each(|note| notes.add(note));
        let columns = &self.layout.columns;
        let tracks = self.tracks[0] + self.tracks[1];
        notes.add_if(tracks > 1, format_args!("{tracks} tracks were added together"));
        let [groups, tags] = [self.groups, self.tags].map(Names::decode);
        if let Some(name) =
            groups.iter().chain(&tags).find(|name| name.contains(char::REPLACEMENT_CHARACTER))
        {
            notes.add(format_args!(
                "the name {} has lost characters; the file may need another --encoding",
                quoted(name)
            ));
        }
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
        Findings { groups, tags, filtered: self.filtered, idle: self.idle, parts: self.parts }
    }
}
