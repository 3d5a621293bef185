//! Reads all the rows of a file: those with an unsettled cell wait for the rest, and bad ones are
//! skipped or refused.

use super::cells::Evidence;
use super::convention::Fault;
use super::rows::{Interval, RowFault, Rows};
use crate::profile::notation::Mark;
use crate::profile::notes::Notes;
use crate::profile::records::{Batch, File, Findings, Origin, Role, Row};
use anyhow::{bail, Result};
use rangefold::profile::front::quoted;

const BAD_ROWS_SHOWN: usize = 5;

pub struct Reader<'a> {
    pub name: String,
    pub rows: Rows<'a>,
    /// What its own cells showed, before any default.
    pub shown: Evidence,
    skip_bad: bool,
    waiting: Batch,
    bad: usize,
    first_bad: Vec<String>,
    notes: Notes,
}

impl<'a> Reader<'a> {
    pub fn new(name: String, rows: Rows<'a>, skip_bad: bool) -> Self {
        Self {
            name,
            shown: rows.cells.evidence,
            rows,
            skip_bad,
            waiting: Batch::default(),
            bad: 0,
            first_bad: Vec::new(),
            notes: Notes::default(),
        }
    }

    /// Gives `take` each interval, but for those that nothing in `file` settles.
    pub fn read_file(
        &mut self,
        file: File,
        mut take: impl FnMut(Origin, Interval),
    ) -> Result<Findings> {
        let mut notes = Notes::default();
        let findings = file.read(&mut notes, |batch| self.read(batch, &mut take))?;
        self.notes = notes;
        self.settle(&mut take)?;
        let cells = &mut self.rows.cells;
        let mark = cells.evidence.mark;
        if cells.layout.has_commas() {
            // Where commas divide the cells and nothing said otherwise, they do not mark decimals too.
            cells.evidence.mark.settled.get_or_insert(Mark::Point);
            self.settle(&mut take)?;
        }
        self.shown = self.rows.cells.evidence;
        self.shown.mark = mark;
        Ok(findings)
    }

    /// Gives `take` the rest. What the file left open is settled as in the `others`, where they agree.
    pub fn finish(
        &mut self,
        others: &[Evidence],
        mut take: impl FnMut(Origin, Interval),
    ) -> Result<Notes> {
        let evidence = &mut self.rows.cells.evidence;
        evidence.order.follow(others.iter().map(|other| other.order));
        evidence.mark.follow(others.iter().map(|other| other.mark));
        self.settle(&mut take)?;
        if let Some(row) = std::mem::take(&mut self.waiting).iter().next() {
            let fault = self.interval(&row).err();
            bail!(self.describe(&row, fault));
        }
        let mut notes = std::mem::take(&mut self.notes);
        self.rows.note(&mut notes);
        notes.count(self.bad, "bad row", "skipped");
        self.first_bad.iter().for_each(|row| notes.add(format_args!("skipped {row}")));
        Ok(notes)
    }

    fn read(&mut self, batch: &Batch, take: &mut impl FnMut(Origin, Interval)) -> Result<()> {
        for row in batch.iter() {
            if row.misshapen().is_some() {
                self.reject(&row, None)?;
                continue;
            }
            if let Some(interval) = self.rows.usual(&row) {
                take(row.origin, interval);
                continue;
            }
            match self.interval(&row) {
                Ok(Some(interval)) => take(row.origin, interval),
                Ok(None) => {}
                Err((_, Fault::Unsettled(_))) => {
                    self.waiting.push(row.origin, |role, text| text.push_str(row.cell(role)));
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
    fn settle(&mut self, take: &mut impl FnMut(Origin, Interval)) -> Result<()> {
        loop {
            let waiting = std::mem::take(&mut self.waiting);
            self.read(&waiting, take)?;
            if self.waiting.len() == waiting.len() {
                return Ok(());
            }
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
                let is_word = role != Role::Weight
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
        format!("{}:{}: {cause}", self.name, row.origin.line)
    }
}
