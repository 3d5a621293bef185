//! Turns a file's records into intervals, and says where one is wrong.

use super::cells::{is_open, Cells, Fault, Moment};
use super::layout::Layout;
use super::notes::Notes;
use super::records::{trimmed, Record, Records};
use super::text::Stream;
use super::Weight;
use anyhow::{bail, Context, Result};
use std::sync::mpsc::sync_channel;

pub struct Row<'a> {
    pub line: u64,
    pub start: i64,
    /// `None` if it is still open.
    pub end: Option<i64>,
    pub weight: Option<Weight>,
    pub group: &'a [u8],
}

/// How the second column gives the end.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exclusive,
    Inclusive,
    Duration,
}

/// The lengths of a row's four cells, or why it has no such cells.
type Shape = Result<[u32; 4], Box<str>>;

/// The cells that matter of many rows, packed end to end.
#[derive(Default)]
struct Batch {
    text: Vec<u8>,
    /// Each with its line.
    rows: Vec<(u64, Shape)>,
}

impl Batch {
    const ROWS: usize = 4096;

    fn push(&mut self, line: u64, cells: [&[u8]; 4]) {
        cells.iter().for_each(|cell| self.text.extend_from_slice(cell));
        self.rows.push((line, Ok(cells.map(|cell| cell.len() as u32))));
    }

    fn iter(&self) -> impl Iterator<Item = (u64, Result<[&[u8]; 4], &str>)> {
        let mut text = &self.text[..];
        self.rows.iter().map(move |(line, shape)| {
            let cells = shape
                .as_ref()
                .map(|lens| lens.map(|len| text.split_off(..len as usize).unwrap_or_default()));
            (*line, cells.map_err(|cause| &**cause))
        })
    }
}

pub struct Rows<'a> {
    pub name: &'a str,
    pub layout: &'a Layout,
    pub cells: &'a mut Cells,
    pub notes: &'a mut Notes,
    pub ending: Ending,
    pub skip_bad: bool,
}

impl Rows<'_> {
    /// Gives `take` each row. Those with an unsettled cell wait for the rest of the file, and come last.
    pub fn read(mut self, text: Stream, mut take: impl FnMut(Row)) -> Result<()> {
        let (name, layout, mut waiting) = (self.name, self.layout, Batch::default());
        // One thread splits the text while this one interprets it. On an error it is left behind,
        // since it may be waiting on a pipe.
        let (sender, batches) = sync_channel(4);
        let splitter = {
            let layout = layout.clone();
            std::thread::spawn(move || split(text, &layout, |batch| sender.send(batch).is_ok()))
        };
        for batch in batches {
            self.interpret(&batch, Some(&mut waiting), &mut take)?;
        }
        splitter
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            .with_context(|| name.to_owned())?;
        if layout.dialect.delimiter == b',' {
            self.cells.default_to_point();
        }
        self.interpret(&waiting, None, &mut take)
    }

    fn interpret(
        &mut self,
        batch: &Batch,
        mut waiting: Option<&mut Batch>,
        take: &mut impl FnMut(Row),
    ) -> Result<()> {
        for (line, cells) in batch.iter() {
            let (cells, role, fault) = match cells.map(|cells| (cells, self.row(line, cells))) {
                Ok((_, Ok(row))) => {
                    take(row);
                    continue;
                }
                Ok((cells, Err((role, fault)))) => (cells, role, fault),
                Err(cause) => {
                    self.reject(line, true, || cause.to_owned())?;
                    continue;
                }
            };
            match (fault, &mut waiting) {
                (Fault::Unsettled(_), Some(waiting)) => waiting.push(line, cells),
                (Fault::Bad(cause) | Fault::Unsettled(cause), _) => {
                    let layout = self.layout;
                    let column = || layout.describe(layout.columns[role].unwrap_or_default());
                    let value = || trimmed(cells[role]).chars().take(60).collect::<String>();
                    self.reject(line, matches!(fault, Fault::Bad(_)), || {
                        format!("{}: {:?}: {cause}", column(), value())
                    })?;
                }
            }
        }
        Ok(())
    }

    fn reject(&mut self, line: u64, skippable: bool, cause: impl FnOnce() -> String) -> Result<()> {
        let message = || format!("{}:{line}: {}", self.name, cause());
        if !(self.skip_bad && skippable) {
            bail!(message());
        }
        self.notes.bad_row(message);
        Ok(())
    }

    /// An error comes with the role of its cell.
    #[inline]
    fn row<'a>(
        &mut self,
        line: u64,
        [start, end, weight, group]: [&'a [u8]; 4],
    ) -> Result<Row<'a>, (usize, Fault)> {
        // Every cell is read before any fault counts, since one of them may settle another.
        let start = self.cells.moment(start);
        let weight = self.layout.columns[2].map(|_| self.cells.weight(weight)).transpose();
        let end = (!is_open(end)).then(|| self.end(start.ok(), end)).transpose();
        let (start, end, weight) = (
            start.map_err(|fault| (0, fault))?,
            end.map_err(|fault| (1, fault))?,
            weight.map_err(|fault| (2, fault))?,
        );

        let inclusive = i64::from(self.ending == Ending::Inclusive);
        let chosen = end.map(|end| {
            let chosen =
                [end.first, end.second].into_iter().find(|&end| end - inclusive >= start.first);
            chosen.ok_or((1, Fault::Bad("the interval ends before it starts")))
        });
        let row = Row { line, start: start.first, end: chosen.transpose()?, weight, group };
        self.notes.open += u64::from(end.is_none());
        for moment in end.into_iter().chain([start]) {
            self.notes.repeated += u64::from(moment.first != moment.second);
            self.notes.skipped += u64::from(moment.skipped);
        }
        Ok(row)
    }

    #[inline]
    fn end(&mut self, start: Option<Moment>, cell: &[u8]) -> Result<Moment, Fault> {
        match self.ending {
            Ending::Exclusive => self.cells.moment(cell),
            Ending::Inclusive => self
                .cells
                .moment(cell)
                .and_then(|last| self.cells.past(last.first))
                .map(Moment::from),
            Ending::Duration => self
                .cells
                .duration(cell)
                .and_then(|len| self.cells.after(start.map_or(0, |start| start.first), len))
                .map(Moment::from),
        }
    }
}

/// Sends the rows of `text` in batches, until `send` wants no more.
fn split(text: Stream, layout: &Layout, send: impl Fn(Batch) -> bool) -> Result<()> {
    let (mut records, mut record, mut batch) =
        (Records::new(text, layout.dialect), Record::default(), Batch::default());
    let needed = layout.columns.into_iter().flatten().max().unwrap_or_default();
    let widest =
        if layout.names.is_empty() || layout.is_bed { usize::MAX } else { layout.names.len() };
    for _ in 0..layout.skipped {
        records.read(&mut record)?;
    }
    while records.read(&mut record)? {
        if layout.is_aside(&record) {
            continue;
        } else if record.len() <= needed {
            let cause = format!(
                "{} is missing: the row has only {} cells",
                layout.describe(needed),
                record.len()
            );
            batch.rows.push((record.line(), Err(cause.into())));
        } else if !record.is_blank_from(widest) {
            let cause = format!("the row has {} cells, but the header {widest}; a cell that holds the delimiter needs quotes", record.len());
            batch.rows.push((record.line(), Err(cause.into())));
        } else {
            batch.push(
                record.line(),
                layout.columns.map(|column| {
                    column.and_then(|column| record.bytes(column)).unwrap_or_default()
                }),
            );
        }
        if (batch.rows.len() == Batch::ROWS || batch.text.len() > 1 << 20)
            && !send(std::mem::take(&mut batch))
        {
            return Ok(());
        }
    }
    send(batch);
    Ok(())
}
