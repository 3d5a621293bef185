//! What one row means: an interval, or nothing.

use super::cells::Cells;
use super::convention::Fault;
use super::moment::{ordinary, Moment, Quirk};
use crate::profile::notation::Clock;
use crate::profile::notes::Notes;
use crate::profile::options::{Absent, Options};
use crate::profile::records::{Role, Row};
use crate::profile::time::{local, DAY, HOUR};
use rangefold::profile::{Axis, Fixed, Span};

const NO_START: &str = "the start is missing; pass --no-start skip to leave out such rows, or --no-start open to count them from the start of the window";

/// How the second column gives the end.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exclusive,
    Inclusive,
    Duration,
}

pub struct Interval {
    pub span: Span,
    pub weight: Fixed,
}

/// A fault, and the role of its cell.
pub type RowFault = (Role, Fault);

/// How many rows, or times, needed a decision.
#[derive(Default)]
struct Counts {
    no_end: usize,
    no_end_time: usize,
    skipped_end: usize,
    throughout: usize,
    next_day: usize,
    no_duration: usize,
    open_start: usize,
    skipped_start: usize,
    neither: usize,
    repeated: usize,
    skipped: usize,
}

/// Which of the optional columns the file has.
#[derive(Clone, Copy)]
struct InUse {
    start_clock: bool,
    end_clock: bool,
    weight: bool,
    /// Whether the end takes its date from the start's own column.
    one_date: bool,
}

pub struct Rows<'a> {
    pub cells: Cells<'a>,
    in_use: InUse,
    ending: Ending,
    no_start: Option<Absent>,
    no_end: Option<Absent>,
    counts: Counts,
    /// Whether [`usual`](Self::usual) is worth trying.
    may_be_usual: bool,
}

impl<'a> Rows<'a> {
    pub fn new(cells: Cells<'a>, ending: Ending, [no_start, no_end]: [Option<Absent>; 2]) -> Self {
        let columns = &cells.layout.columns;
        let has = |role: Role| columns[role].is_some();
        let in_use = InUse {
            start_clock: has(Role::StartClock),
            end_clock: has(Role::EndClock),
            weight: has(Role::Weight),
            one_date: has(Role::EndClock) && columns[Role::End] == columns[Role::Start],
        };
        let Options { time_format, epoch, null, .. } = cells.options;
        let may_be_usual = matches!(cells.axis, Axis::Time(_))
            && ending == Ending::Exclusive
            && !(in_use.start_clock || in_use.end_clock || in_use.weight)
            && time_format.is_none()
            && epoch.is_none()
            && null.is_empty();
        Self { cells, in_use, ending, no_start, no_end, counts: Counts::default(), may_be_usual }
    }

    /// What [`read`](Self::read) would give, in half the time, for the commonest row: two ordinary
    /// times in order, which settle nothing and need no note.
    #[inline(always)]
    pub fn usual(&mut self, row: &Row) -> Option<Interval> {
        if !self.may_be_usual {
            return None;
        }
        let (cell, zone) = (row.cell(Role::Start), self.cells.options.zone());
        // A file whose starts are in another form is not asked again and again.
        let start = ordinary(cell, zone);
        self.may_be_usual =
            start.is_some() || cell.as_bytes().get(4).is_none_or(|&byte| byte == b'-');
        let (start, first_offset) = start?;
        let (end, offset) = ordinary(row.cell(Role::End), zone).filter(|&(end, _)| start <= end)?;
        for offset in [first_offset, offset].into_iter().filter(|&offset| offset != 0) {
            self.cells.evidence.signs.offset = offset;
        }
        Some(Interval { span: Span::Closed(start.into(), end.into()), weight: 1.into() })
    }

    /// `None` for a row that is left out.
    #[inline(always)]
    pub fn read(&mut self, row: &Row) -> Result<Option<Interval>, RowFault> {
        // Every cell is read before any fault counts: one may settle another, and a bad one comes
        // before one that is unsettled.
        let in_use = self.in_use;
        let start = match row.cell(Role::Start) {
            "-infinity" => Ok(None),
            cell => self.cells.moment(cell, in_use.start_clock.then(|| row.cell(Role::StartClock))),
        };
        let end_clock = in_use.end_clock.then(|| row.cell(Role::EndClock));
        let known_start = start.as_ref().ok().copied().flatten();
        let mut end = self.end(known_start, row.cell(Role::End), end_clock);
        let undated = matches!(end, Err(Fault::Bad(_))).then(|| self.undated_end(row)).flatten();
        if let Some(clock) = &undated {
            end = match known_start {
                Some(start) => {
                    start.at_clock(clock.clone(), 0, self.cells.options.zone()).map(Some)
                }
                None if start.is_ok() && self.no_start == Some(Absent::Open) => end,
                // What becomes of the row depends on its start alone.
                None => Ok(Some(0.into())),
            };
        }
        let weight =
            if in_use.weight { self.cells.weight(row.cell(Role::Weight)) } else { Ok(1.into()) };
        let (start, mut end) = match (start, end, &weight) {
            (Ok(start), Ok(end), _) => (start, end),
            (Err(fault @ Fault::Bad(_)), ..) => return Err((Role::Start, fault)),
            (Err(fault @ Fault::BadSecond(_)), ..) => return Err((Role::StartClock, fault)),
            (_, Err(fault @ Fault::Bad(_)), _) => return Err((Role::End, fault)),
            (_, Err(fault @ Fault::BadSecond(_)), _) => return Err((Role::EndClock, fault)),
            (.., Err(Fault::Bad(cause))) => return Err((Role::Weight, Fault::Bad(cause.clone()))),
            (Err(fault), ..) => return Err((Role::Start, fault)),
            (_, Err(fault), _) => return Err((Role::End, fault)),
        };

        let counts = &mut self.counts;
        let span = match (start, end) {
            (Some(start), Some(same_day)) => match self.closed(start, same_day) {
                Ok(span) => span,
                Err(fault) => {
                    let next_day = self.next_day(row, [start, same_day], undated);
                    let next_day =
                        next_day.unwrap_or(Err(fault)).map_err(|fault| (Role::End, fault))?;
                    self.counts.next_day += usize::from(weight.is_ok());
                    end = Some(next_day);
                    Span::Closed(start.at, next_day.at)
                }
            },
            (Some(start), None) if self.ending == Ending::Duration => {
                // Its weight may well be missing too.
                self.count(Span::NoDuration(start.at), [Some(start), None]);
                let weight = i64::from(!in_use.weight).into();
                return Ok(Some(Interval { span: Span::NoDuration(start.at), weight }));
            }
            (Some(_), None) if self.no_end == Some(Absent::Skip) => {
                return Ok(leave_out(&mut counts.skipped_end));
            }
            (Some(start), None) => {
                let has_date = in_use.end_clock && !self.cells.is_null(row.cell(Role::End));
                counts.no_end_time += usize::from(has_date && weight.is_ok());
                Span::NoEnd(start.at)
            }
            (None, None)
                if [self.no_start, self.no_end] == [Some(Absent::Open); 2]
                    && self.ending != Ending::Duration =>
            {
                Span::Throughout
            }
            (None, None) => return Ok(leave_out(&mut counts.neither)),
            (None, Some(end)) => match self.no_start {
                Some(Absent::Open) if self.ending != Ending::Duration => Span::NoStart(end.at),
                Some(_) => return Ok(leave_out(&mut counts.skipped_start)),
                None => {
                    let is_second =
                        in_use.start_clock && self.cells.is_null(row.cell(Role::StartClock));
                    return Err((
                        if is_second { Role::StartClock } else { Role::Start },
                        NO_START.into(),
                    ));
                }
            },
        };
        let weight = weight.map_err(|fault| (Role::Weight, fault))?;
        self.count(span, [start, end]);
        Ok(Some(Interval { span, weight }))
    }

    #[inline(always)]
    fn end(
        &mut self,
        start: Option<Moment>,
        cell: &str,
        second: Option<&str>,
    ) -> Result<Option<Moment>, Fault> {
        match self.ending {
            Ending::Exclusive => self.cells.moment(cell, second),
            Ending::Inclusive => {
                self.cells.moment(cell, second)?.map(|last| self.cells.past(last)).transpose()
            }
            Ending::Duration if self.cells.is_null(cell) => Ok(None),
            Ending::Duration => self.cells.after(start.unwrap_or(0.into()), cell).map(Some),
        }
    }

    /// The end's time of day, if it has no date.
    #[cold]
    fn undated_end(&self, row: &Row) -> Option<Clock> {
        let may_lack_date = self.ending == Ending::Exclusive
            && !self.in_use.end_clock
            && matches!(self.cells.axis, Axis::Time(_));
        may_lack_date.then(|| self.cells.undated(row.cell(Role::Start), row.cell(Role::End)))?
    }

    /// In a roster, an end that has no date of its own, and an earlier clock, is on the next day.
    #[cold]
    fn next_day(
        &self,
        row: &Row,
        [start, end]: [Moment; 2],
        undated: Option<Clock>,
    ) -> Option<Result<Moment, Fault>> {
        let Axis::Time(zone) = &self.cells.axis else { return None };
        let in_one_date = || {
            let on_clock = local(end.at.digits, zone).time().duration_since(Default::default());
            let counted =
                Clock { time: on_clock.as_micros() as i64, is_stated: true, ..Clock::default() };
            self.cells.undated(row.cell(Role::End), row.cell(Role::EndClock)).unwrap_or(counted)
        };
        let clock = undated.or_else(|| self.in_use.one_date.then(in_one_date))?;
        // Then its clock may well be the later, and only the move has put the start after it.
        let has_moved =
            start.quirk == Some(Quirk::Skipped) && start.at.digits - end.at.digits <= HOUR;
        (self.ending == Ending::Exclusive && !has_moved).then(|| start.at_clock(clock, 1, zone))
    }

    #[inline(always)]
    fn closed(&self, start: Moment, end: Moment) -> Result<Span, Fault> {
        let is_in_order = |end: Fixed| match self.ending {
            Ending::Inclusive => start.at.is_before(end),
            _ => !end.is_before(start.at),
        };
        let end = match (&self.cells.axis, end.quirk) {
            (Axis::Clock, _) if end.at.digits - start.at.digits > DAY => {
                return Err("with no date, an interval cannot last more than 24 hours".into());
            }
            _ if is_in_order(end.at) => end.at,
            (Axis::Clock, _) if self.ending != Ending::Duration => (end.at.digits + DAY).into(),
            (_, Some(Quirk::Repeated(second))) if is_in_order(second.into()) => second.into(),
            (axis, _) if start.quirk == Some(Quirk::Skipped) => {
                let moved = axis.show(start.at.digits);
                return Err(Fault::Bad(format!("the interval ends before it starts: a clock change skips its start, which moved to {moved}; check --tz").into()));
            }
            (axis @ Axis::Time(_), _) if self.in_use.end_clock => {
                let [start, end] = [start, end].map(|moment| axis.show(moment.at.digits));
                return Err(Fault::Bad(
                    format!("the interval ends before it starts: at {end}, and not after {start}")
                        .into(),
                ));
            }
            _ => return Err("the interval ends before it starts".into()),
        };
        Ok(Span::Closed(start.at, end))
    }

    #[inline(always)]
    fn count(&mut self, span: Span, moments: [Option<Moment>; 2]) {
        let counts = &mut self.counts;
        match span {
            Span::NoEnd(_) => counts.no_end += 1,
            Span::NoDuration(_) => counts.no_duration += 1,
            Span::NoStart(_) => counts.open_start += 1,
            Span::Throughout => counts.throughout += 1,
            Span::Closed(..) => {}
        }
        for moment in moments.into_iter().flatten() {
            counts.repeated += usize::from(matches!(moment.quirk, Some(Quirk::Repeated(_))));
            counts.skipped += usize::from(moment.quirk == Some(Quirk::Skipped));
        }
    }

    pub fn note(&self, notes: &mut Notes) {
        let counts = &self.counts;
        let open = match self.no_end {
            None => "with no end: still open, so counted to the end of the window; to leave out such rows, pass --no-end skip",
            Some(_) => "with no end: still open, so counted to the end of the window",
        };
        let neither = match self.ending {
            Ending::Duration => "with neither start nor end: skipped",
            _ => "with neither start nor end: skipped; to count such rows throughout, pass --no-start open and --no-end open",
        };
        for (count, what) in [
            (counts.no_end, open),
            (counts.no_end_time, "among those with a date but no time for its end"),
            (counts.skipped_end, "with no end: skipped"),
            (counts.no_duration, "with no duration: nothing was added"),
            (counts.open_start, "with no start: counted from the start of the window"),
            (counts.skipped_start, "with no start: skipped"),
            (counts.neither, neither),
            (counts.throughout, "with neither start nor end: counted throughout the window"),
            (counts.next_day, "whose end has an earlier time of day than the start, and no date of its own: taken to be on the next day"),
        ] {
            notes.count(count, "row", what);
        }
        notes.count(counts.repeated, "local time", "that a clock change repeats: the first occurrence was taken, unless that put an end before its start");
        notes.count(counts.skipped, "local time", "that a clock change skips: moved forward");
        self.cells.note(notes);
    }
}

fn leave_out(count: &mut usize) -> Option<Interval> {
    *count += 1;
    None
}
