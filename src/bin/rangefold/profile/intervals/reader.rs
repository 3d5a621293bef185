//! Reads all the rows of a file: those with an unsettled cell wait for the rest, and bad ones are
//! skipped or refused.

use super::convention::Fault;
use super::rows::{Interval, RowFault, Rows};
use crate::profile::notation::Mark;
use crate::profile::notes::{quoted, Notes};
use crate::profile::records::{Batch, File, Row, WEIGHT};
use anyhow::{bail, Result};

const BAD_ROWS_SHOWN: usize = 5;

/// Gives `take` each interval, and returns the names of the groups by number.
pub fn read_all(
    file: File,
    rows: &mut Rows,
    skip_bad: bool,
    notes: &mut Notes,
    take: impl FnMut(&Row, Interval),
) -> Result<Vec<String>> {
    let mut reader = Reader {
        name: file.name.clone(),
        rows,
        skip_bad,
        take,
        waiting: Batch::default(),
        bad: 0,
        first_bad: Vec::new(),
    };
    let names = file.read(notes, |batch| reader.read(batch))?;
    reader.settle()?;
    let Reader { rows, bad, first_bad, .. } = reader;
    rows.note(notes);
    notes.count(bad, "bad row", "skipped");
    first_bad.iter().for_each(|row| notes.add(format_args!("skipped {row}")));
    Ok(names)
}

struct Reader<'a, 'b, F> {
    name: String,
    rows: &'a mut Rows<'b>,
    skip_bad: bool,
    take: F,
    waiting: Batch,
    bad: usize,
    first_bad: Vec<String>,
}

impl<F: FnMut(&Row, Interval)> Reader<'_, '_, F> {
    fn read(&mut self, batch: &Batch) -> Result<()> {
        for row in batch.iter() {
            if row.misshapen().is_some() {
                self.reject(&row, None)?;
                continue;
            }
            match self.interval(&row) {
                Ok(Some(interval)) => (self.take)(&row, interval),
                Ok(None) => {}
                Err((_, Fault::Unsettled(_))) => {
                    self.waiting
                        .push(row.line, row.group, |role, text| text.push_str(row.cell(role)));
                }
                Err(fault) => self.reject(&row, Some(fault))?,
            }
        }
        Ok(())
    }

    /// Only a row that counts settles anything. With bad rows to skip, one that waits may yet be bad.
    #[inline(always)]
    fn interval(&mut self, row: &Row) -> Result<Option<Interval>, RowFault> {
        let (before, mut is_retry) = (self.rows.cells.evidence, false);
        loop {
            let outcome = self.rows.read(row);
            let waits = matches!(outcome, Err((_, Fault::Unsettled(_))));
            // A later cell of the row may have settled an earlier one.
            if waits
                && self.rows.cells.evidence != before
                && !std::mem::replace(&mut is_retry, true)
            {
                continue;
            }
            if !matches!(outcome, Ok(Some(_))) && (self.skip_bad || !waits) {
                self.rows.cells.evidence = before;
            }
            return outcome;
        }
    }

    /// Reads the rows that have waited, for as long as that settles more.
    fn settle(&mut self) -> Result<()> {
        loop {
            let waiting = std::mem::take(&mut self.waiting);
            self.read(&waiting)?;
            let cells = &mut self.rows.cells;
            if self.waiting.len() < waiting.len() {
                continue;
            } else if cells.layout.has_commas() && cells.evidence.mark.settled.is_none() {
                // Where commas divide the cells and nothing said otherwise, they do not mark decimals too.
                cells.evidence.mark.settled = Some(Mark::Point);
                continue;
            }
            let Some(row) = waiting.iter().next() else { return Ok(()) };
            let fault = self.interval(&row).err();
            bail!(self.describe(&row, fault));
        }
    }

    fn reject(&mut self, row: &Row, fault: Option<RowFault>) -> Result<()> {
        if !self.skip_bad {
            bail!(self.describe(row, fault));
        }
        self.bad += 1;
        if self.first_bad.len() < BAD_ROWS_SHOWN {
            self.first_bad.push(self.describe(row, fault));
        }
        Ok(())
    }

    fn describe(&self, row: &Row, fault: Option<RowFault>) -> String {
        let cause = match fault {
            Some((role, fault)) => {
                let column = self.rows.cells.layout.describe(role);
                let cell = row.cell(role);
                let is_word = role != WEIGHT
                    && !self.rows.cells.is_null(cell)
                    && !cell.contains(char::is_numeric);
                let hint = if is_word {
                    "; if it stands for a missing value, pass it to --null"
                } else {
                    ""
                };
                format!("{column}: {}: {}{hint}", quoted(cell), fault.cause())
            }
            None => row.misshapen().unwrap_or_default().to_owned(),
        };
        format!("{}:{}: {cause}", self.name, row.line)
    }
}
