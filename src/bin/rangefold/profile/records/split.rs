//! Sorts a file's records into rows and the rest, and picks out the cells that have a role.

use super::batch::Batch;
use super::bed;
use super::columns::GROUP;
use super::compression::Stream;
use super::dialect::{Dialect, Record, Records};
use super::layout::Layout;
use super::names::Names;
use crate::profile::notes::{quoted, Notes};
use anyhow::{bail, ensure, Result};
use encoding_rs::UTF_8;

pub struct Splitter {
    layout: Layout,
    records: Records<Stream>,
    /// The role of the last column in use.
    last_role: usize,
    names: Names,
    /// The records that have a line end in a cell, and the lines of the first.
    long_records: (usize, [u64; 2]),
    /// The track lines of other kinds, and of bedGraph.
    tracks: [usize; 2],
}

impl Splitter {
    pub fn new(layout: Layout, text: Stream) -> Self {
        let records = Records::new(text, layout.dialect.clone(), layout.quoting, layout.encoding);
        let last_role =
            (0..layout.columns.len()).max_by_key(|&role| layout.columns[role]).unwrap_or_default();
        Self {
            layout,
            records,
            last_role,
            names: Names::default(),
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
        if let Some(cause) = self.misshapen(record) {
            return batch.push_misshapen(line, &cause);
        }
        let group = columns[GROUP].map_or(0, |column| match record.bytes(column) {
            // BED has no quoting, but R writes it so.
            [b'"', name @ .., b'"'] if self.layout.is_bed => self.names.number(name),
            name => self.names.number(name),
        });
        batch.push(line, group, |role, text| {
            if let Some(column) = columns[role] {
                text.push_str(&record.cell(column));
            }
        });
    }

    fn misshapen(&self, record: &Record) -> Option<String> {
        let (layout, len, width) = (&self.layout, record.len(), self.layout.width);
        if Some(len) <= layout.columns[self.last_role] {
            Some(format!(
                "{} is missing: the row ends after column {len}",
                layout.describe(self.last_role)
            ))
        } else if layout.dialect == Dialect::Spaced && len != width {
            Some(format!("the row has {len} cells, where {width} were expected; between spaces, a cell cannot be empty or hold a space"))
        } else if !layout.names.is_empty() && !layout.is_bed && !record.is_blank_from(width) {
            Some(format!("the row has {len} cells, but the header {width}; a cell that holds the delimiter needs quotes"))
        } else {
            None
        }
    }

    /// The names of the groups, by number.
    pub fn finish(self, notes: &mut Notes) -> Vec<String> {
        let (count, [first, last]) = self.long_records;
        notes.count(count, "row", format_args!("with a quoted cell that runs over several lines, first at line {first} (to line {last}); if those lines are rows, pass --no-quotes"));
        let tracks = self.tracks[0] + self.tracks[1];
        notes.add_if(tracks > 1, format_args!("{tracks} tracks were added together"));
        notes.add_if(
            self.records.encoding != UTF_8,
            "the file is not UTF-8, so it was read as Windows-1252; for another encoding, pass --encoding",
        );
        let names = self.names.decode(self.records.encoding);
        if let Some(name) = names.iter().find(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
            notes.add(format_args!(
                "the name {} has lost characters; the file may need another --encoding",
                quoted(name)
            ));
        }
        names
    }
}
