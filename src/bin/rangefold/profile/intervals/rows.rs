//! From the cells of a row to what the library's rules take. They make the interval.

use super::cells::Cells;
use super::convention::{Fault, SKIP_BAD};
use super::signs::Marks;
use crate::profile::notation::plain_iso;
use crate::profile::notes::Notes;
use crate::profile::options::Options;
use crate::profile::records::{Role, Row};
use rangefold::profile::front::time::local;
use rangefold::profile::front::{Clock, End, Ending, Flaw, Moment, Rules};
use rangefold::profile::{Axis, Fixed, Note, Span};

/// Its span and its weight.
pub type Interval = (Span, Fixed);

/// A fault, and the role of its cell.
pub type RowFault = (Role, Fault);

pub struct Rows<'a> {
    pub cells: Cells<'a>,
    pub rules: Rules,
    /// How many open rows have a date for their end.
    no_end_time: usize,
    /// Whether [`usual`](Self::usual) is worth trying.
    may_be_usual: bool,
}

impl<'a> Rows<'a> {
    pub fn new(cells: Cells<'a>, rules: Rules) -> Self {
        let Options { time_format, epoch, null, .. } = cells.options;
        let lacks = |role: Role| cells.layout.columns[role].is_none();
        let may_be_usual = matches!(cells.axis, Axis::Time(_))
            && rules.ending() == Ending::Exclusive
            && [Role::StartClock, Role::EndClock, Role::Weight].into_iter().all(lacks)
            && time_format.is_none()
            && epoch.is_none()
            && null.is_empty();
        Self { cells, rules, no_end_time: 0, may_be_usual }
    }

    /// What [`read`](Self::read) would give, in half the time, for the commonest row: two ordinary
    /// times in order, which settle nothing and need no note.
    #[inline(always)]
    pub fn usual(&mut self, row: &Row) -> Option<Interval> {
        if !self.may_be_usual {
            return None;
        }
        let cell = row.cell(Role::Start);
        let start = self.ordinary(cell);
        // A file whose starts are in another form is not asked again and again.
        self.may_be_usual =
            start.is_some() || cell.as_bytes().get(4).is_none_or(|&byte| byte == b'-');
        let (start, first_offset) = start?;
        let (end, offset) = self.ordinary(row.cell(Role::End)).filter(|&(end, _)| start <= end)?;
        self.cells.marks = Marks::default();
        [first_offset, offset].into_iter().for_each(|offset| self.cells.marks.see_offset(offset));
        Some(((start..end).into(), 1.into()))
    }

    /// The position of a time in ISO 8601 that needs no rule, and its offset.
    #[inline(always)]
    fn ordinary(&self, cell: &str) -> Option<(i64, Option<i64>)> {
        let (on_clock, offset) = plain_iso(cell)?;
        Some((Moment::ordinary(on_clock, offset, self.cells.options.zone())?, offset))
    }

    /// `None` for a row that is left out.
    #[inline(always)]
    pub fn read(&mut self, row: &Row) -> Result<Option<Interval>, RowFault> {
        self.cells.marks = Marks::default();
        // Every cell is read before any fault counts, since one may settle another.
        let (start, end) = (self.start(row), self.end(row));
        let weight = self.cell(row, Role::Weight).map(|cell| self.cells.weight(cell));
        let weight = weight.map(|weight| weight.map_err(|fault| (Role::Weight, fault)));
        let (start, end) = match (start, end) {
            (Ok(start), Ok(end)) => (start, self.in_roster(row, start, end)),
            (start, end) => {
                return Err(gravest([start.err(), end.err(), weight.and_then(Result::err)]))
            }
        };
        let interval =
            self.rules.read(start, &end, weight, |flaw| blame(&self.cells, row, flaw))?;
        if let (Some((Span::NoEnd(_), _)), Some(clock)) = (interval, self.cell(row, Role::EndClock))
        {
            self.no_end_time +=
                usize::from(self.cells.is_null(clock) && !self.cells.is_null(row.cell(Role::End)));
        }
        Ok(interval)
    }

    /// If the file has such a column.
    #[inline(always)]
    fn cell<'r>(&self, row: &Row<'r>, role: Role) -> Option<&'r str> {
        self.cells.layout.columns[role].map(|_| row.cell(role))
    }

    #[inline(always)]
    fn start(&mut self, row: &Row) -> Result<Option<Moment>, RowFault> {
        match row.cell(Role::Start) {
            "-infinity" => Ok(None),
            cell => self.cells.moment(cell, self.cell(row, Role::StartClock)),
        }
        .map_err(|fault| in_either([Role::Start, Role::StartClock], fault))
    }

    #[inline(always)]
    fn end(&mut self, row: &Row) -> Result<End, RowFault> {
        let cell = row.cell(Role::End);
        match self.rules.ending() {
            _ if self.cells.is_infinity(cell) => Ok(End::Never),
            Ending::Duration => self.cells.length(cell),
            _ => match self.cells.moment(cell, self.cell(row, Role::EndClock)) {
                Ok(moment) => Ok(moment.map_or(End::Missing, End::At)),
                Err(fault @ Fault::Bad(_)) => self.undated_end(row).map(End::Clock).ok_or(fault),
                Err(fault) => Err(fault),
            },
        }
        .map_err(|fault| in_either([Role::End, Role::EndClock], fault))
    }

    /// The end's time of day, if it has no date.
    #[cold]
    fn undated_end(&mut self, row: &Row) -> Option<Clock> {
        let may_lack_date = self.rules.ending() == Ending::Exclusive
            && self.cell(row, Role::EndClock).is_none()
            && matches!(self.cells.axis, Axis::Time(_));
        let clock = may_lack_date
            .then(|| self.cells.undated(row.cell(Role::Start), row.cell(Role::End)))?;
        clock.inspect(|clock| self.cells.see_zone(clock, 0))
    }

    /// An end that takes its date from the start's column has none of its own.
    #[inline(always)]
    fn in_roster(&self, row: &Row, start: Option<Moment>, end: End) -> End {
        let columns = &self.cells.layout.columns;
        let is_roster = columns[Role::EndClock].is_some()
            && columns[Role::End] == columns[Role::Start]
            && self.rules.ending() == Ending::Exclusive;
        match (&self.cells.axis, start, &end) {
            (Axis::Time(zone), Some(start), End::At(same_day))
                if is_roster && !same_day.is_marker() && same_day.at() < start.at() =>
            {
                let time = local(same_day.digits(), zone).time().duration_since(Default::default());
                let counted =
                    Clock { time: time.as_micros() as i64, is_stated: true, ..Clock::default() };
                End::Clock(
                    self.cells
                        .undated(row.cell(Role::End), row.cell(Role::EndClock))
                        .unwrap_or(counted),
                )
            }
            _ => end,
        }
    }

    pub fn note(&self, notes: &mut Notes) {
        for note in self.rules.notes() {
            match note {
                Note::OpenEnds(_) => {
                    notes.add(note);
                    notes.count(
                        self.no_end_time,
                        "row",
                        "among those with a date but no time for its end",
                    );
                }
                Note::SkippedBlanks(_) if self.rules.ending() != Ending::Duration => {
                    notes.add(format_args!(
                    "{note}; to count such rows throughout, pass --no-start open and --no-end open"
                ))
                }
                _ => notes.pass_on([&note]),
            }
        }
        self.cells.note(notes);
    }
}

fn in_either([first, second]: [Role; 2], fault: Fault) -> RowFault {
    (if matches!(fault, Fault::BadSecond(_)) { second } else { first }, fault)
}

/// The first bad cell comes before any that is only unsettled.
#[cold]
fn gravest(faults: [Option<RowFault>; 3]) -> RowFault {
    let faults = faults.into_iter().flatten();
    faults.min_by_key(|(_, fault)| matches!(fault, Fault::Unsettled(_))).expect("one has failed")
}

/// Finds the cell in which a flaw of the whole row shows.
#[cold]
fn blame(cells: &Cells, row: &Row, flaw: Flaw) -> RowFault {
    let has = |role: Role| cells.layout.columns[role].is_some();
    match (&flaw, &cells.axis) {
        (Flaw::NoStart, _)
            if has(Role::StartClock) && cells.is_null(row.cell(Role::StartClock)) =>
        {
            (Role::StartClock, flaw.into())
        }
        (Flaw::NoStart | Flaw::RegionWithoutStart, _) => (Role::Start, flaw.into()),
        (Flaw::NegativeWeight, _) => (Role::Weight, flaw.into()),
        (Flaw::Reversed(both), axis @ Axis::Time(_)) if has(Role::EndClock) => {
            let [start, end] = both.map(|position| axis.show(position));
            (
                Role::End,
                Fault::Bad(format!("{flaw}: at {end}, and not after {start}{SKIP_BAD}").into()),
            )
        }
        _ => (Role::End, flaw.into()),
    }
}
