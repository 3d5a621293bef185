//! Reads all the rows of a file: those with an unsettled cell wait for the rest, and bad ones are
//! skipped or refused.

use super::cells::Evidence;
use super::convention::{missing, Fault};
use super::rows::{Interval, RowFault, Rows};
use super::signs::Signs;
use super::suspects::Suspects;
use crate::profile::notation::{Mark, Packed, Written};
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
    pub signs: Signs,
    pub suspects: Suspects,
    pub notes: Notes,
    /// How many rows lack a start, and an end; and where the first of each is.
    missing: [(usize, String); 2],
    skip_bad: bool,
    waiting: Batch,
    bad: usize,
    first_bad: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(name: String, rows: Rows<'a>, skip_bad: bool) -> Self {
        Self {
            signs: Signs::of(&name),
            suspects: Suspects::default(),
            missing: Default::default(),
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
    ) -> Result<()> {
        let evidence = &mut self.rows.cells.evidence;
        evidence.order.follow(others.iter().map(|other| other.order));
        evidence.mark.follow(others.iter().map(|other| other.mark));
        self.settle(&mut take)?;
        self.signs.packed = self.rows.cells.evidence.packed;
        for (side, (count, place)) in self.missing.iter().enumerate().filter(|(_, rows)| rows.0 > 0)
        {
            let [cause, remedy] = missing(side == 1);
            self.notes.refuse_at(place.clone(), *count, cause, remedy);
        }
        if let Some(row) = std::mem::take(&mut self.waiting).iter().next() {
            let fault = self.interval(&row).err();
            bail!(self.describe(&row, fault));
        }
        let notes = &mut self.notes;
        self.rows.note(notes);
        notes.count(self.bad, "bad row", "skipped");
        self.first_bad.iter().for_each(|row| notes.add(format_args!("skipped {row}")));
        Ok(())
    }

    pub fn read(&mut self, batch: &Batch, take: &mut impl FnMut(Origin, Interval)) -> Result<()> {
        for row in batch.iter() {
            if row.misshapen().is_some() {
                self.reject(&row, None)?;
                continue;
            }
            if let Some(interval) = self.rows.usual(&row) {
                self.accept(&row, interval, take);
                continue;
            }
            match self.interval(&row) {
                Ok(Some(interval)) => self.accept(&row, interval, take),
                Ok(None) => {}
                Err((_, Fault::Unsettled(_))) => self.waiting.push_row(&row),
                Err((role, Fault::Missing { is_end })) if is_end || !self.skip_bad => {
                    self.signs.see(&self.rows.cells.marks, row.origin.line);
                    if self.missing[usize::from(is_end)].0 == 0 {
                        self.missing[usize::from(is_end)].1 = self.place(&row, role);
                    }
                    self.missing[usize::from(is_end)].0 += 1;
                }
                Err(fault) => self.reject(&row, Some(fault))?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn accept(&mut self, row: &Row, interval: Interval, take: &mut impl FnMut(Origin, Interval)) {
        self.signs.see(&self.rows.cells.marks, row.origin.line);
        self.suspects.see(interval.0, row, &self.rows.cells.axis, &self.name);
        take(row.origin, interval);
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
            let counts = matches!(outcome, Ok(Some(_)) | Err((_, Fault::Missing { is_end: true })));
            if !counts && (self.skip_bad || !waits) {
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

    fn place(&self, row: &Row, role: Role) -> String {
        let column = self.rows.cells.layout.describe(role);
        format!("{}:{}: {column}: {}", self.name, row.origin.line, quoted(row.cell(role)))
    }

    fn describe(&self, row: &Row, fault: Option<RowFault>) -> String {
        let Some((role, fault)) = fault else {
            return format!(
                "{}:{}: {}",
                self.name,
                row.origin.line,
                row.misshapen().unwrap_or_default()
            );
        };
        let (cells, cell) = (&self.rows.cells, row.cell(role));
        let may_have_year_first =
            || Written::parse(cell).is_ok_and(|date| date.year_first.flatten().is_some());
        let packed = Packed::ANY.see(row.cell(Role::Start)).see(cell).formats();
        let hint = match role {
            Role::Weight => "",
            _ if !cells.is_null(cell) && !cell.contains(char::is_numeric) => {
                "; if it stands for a missing value, pass it to --null"
            }
            _ if cells.options.time_format.is_some() || cells.options.epoch.is_some() => "",
            _ if cells.options.date_order.is_none() && may_have_year_first() => {
                "; but if the year comes first, pass --date-order ymd"
            }
            _ if !packed.is_empty() && !cells.layout.is_bed => &format!(
                "; but these look like dates, and if they are, pass --time-format {}",
                packed.join(" or ")
            ),
            _ => "",
        };
        format!("{}: {}{hint}", self.place(row, role), fault.cause())
    }
}
