//! What one row of a table means: an interval, or nothing.

use super::column::{Column, TOO_LARGE};
use jiff::tz::TimeZone;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rangefold::profile::{Axis, Decimal, Fixed, Local, Span};

const WEIGHT_PLACES: i32 = 38;

/// What becomes of a row that lacks a start, or an end.
#[derive(Clone, Copy, PartialEq)]
pub enum Absent {
    Error,
    Skip,
    Open,
}

impl Absent {
    pub fn parse(argument: &str, text: &str) -> PyResult<Self> {
        match text {
            "error" => Ok(Self::Error),
            "skip" => Ok(Self::Skip),
            "open" => Ok(Self::Open),
            _ => Err(PyValueError::new_err(format!(
                r#"{argument} is {text:?}; expected "error", "skip" or "open""#
            ))),
        }
    }
}

/// What a user is told of, in the order of [`EVENTS`].
#[derive(Clone, Copy)]
enum Event {
    OpenEnd,
    SkippedEnd,
    NoDuration,
    OpenStart,
    SkippedStart,
    Neither,
    Throughout,
    RepeatedTime,
    SkippedTime,
    Rounded,
}

const EVENTS: [(&str, &str); 10] = [
    ("row", "with no end: still open, so counted to the end of the window"),
    ("row", "with no end: skipped"),
    ("row", "with no duration: nothing was added"),
    ("row", "with no start: counted from the start of the window"),
    ("row", "with no start: skipped"),
    ("row", r#"with neither start nor end: skipped; to count such rows throughout, pass no_start="open" and no_end="open""#),
    ("row", "with neither start nor end: counted throughout the window"),
    ("local time", "that a clock change repeats: the first occurrence was taken, unless that put an end before its start"),
    ("local time", "that a clock change skips: moved forward"),
    ("number", "with more digits than 64 bits can hold: rounded"),
];

/// Reads cells onto an axis.
pub struct Reader<'a> {
    axis: &'a Axis,
    /// Then a clock's time is the instant itself.
    is_utc: bool,
    counts: [usize; EVENTS.len()],
}

/// The columns of some intervals, and what to do about gaps in them.
pub struct Rows<'a> {
    pub starts: Column<'a>,
    /// Or the durations.
    pub ends: Column<'a>,
    pub are_durations: bool,
    pub weights: Option<Column<'a>>,
    pub no_start: Absent,
    pub no_end: Absent,
}

#[cold]
pub fn bad(column: &Column, row: usize, cause: &str) -> PyErr {
    PyValueError::new_err(format!("row {row}, column '{}': {cause}", column.name))
}

impl<'a> Reader<'a> {
    pub fn new(axis: &'a Axis) -> Self {
        Self { axis, is_utc: *axis == Axis::Time(TimeZone::UTC), counts: Default::default() }
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let seen = self.counts.into_iter().zip(EVENTS).filter(|&(count, _)| count > 0);
        seen.map(|(count, (noun, what))| {
            format!("{count} {noun}{} {what}", if count == 1 { "" } else { "s" })
        })
    }

    fn count<T>(&mut self, event: Event, outcome: T) -> T {
        self.counts[event as usize] += 1;
        outcome
    }

    #[inline(always)]
    fn fixed(&mut self, exact: Decimal, most: i32) -> Result<Fixed, &'static str> {
        if let (Ok(whole), 0) = (i64::try_from(exact.digits), exact.places) {
            return Ok(whole.into());
        }
        let fixed = Fixed::nearest(exact, most).ok_or(TOO_LARGE)?;
        self.counts[Event::Rounded as usize] += usize::from((fixed.places as i32) < exact.places);
        Ok(fixed)
    }

    /// An end has its `start`, and is not put before that by a clock change.
    #[inline(always)]
    pub fn position(
        &mut self,
        column: &Column,
        row: usize,
        start: Option<Fixed>,
        open: f64,
    ) -> Result<Option<Fixed>, &'static str> {
        let Axis::Time(zone) = self.axis else {
            return column
                .number(row, open)?
                .map(|exact| self.fixed(exact, Fixed::PLACES))
                .transpose();
        };
        let Some(time) = column.micros(row) else { return Ok(None) };
        let is_instant = column.is_aware || self.is_utc;
        let at = match if is_instant { Local::Once(time) } else { Local::new(time, zone) } {
            Local::Once(at) => at,
            Local::Twice(at, _) | Local::Skipped(at) if column.has_dates() => at,
            Local::Twice(first, second) => {
                let is_later = start.is_some_and(|start| first < start.digits);
                self.count(Event::RepeatedTime, if is_later { second } else { first })
            }
            Local::Skipped(at) => self.count(Event::SkippedTime, at),
        };
        self.on_calendar(at).map(Some)
    }

    #[inline(always)]
    fn on_calendar(&self, at: i64) -> Result<Fixed, &'static str> {
        self.axis.limits().contains(&at).then(|| at.into()).ok_or(TOO_LARGE)
    }

    /// Where the duration ends.
    #[inline(always)]
    fn after(
        &mut self,
        start: Fixed,
        column: &Column,
        row: usize,
    ) -> Result<Option<Fixed>, &'static str> {
        if let Axis::Time(_) = self.axis {
            return column
                .micros(row)
                .map(|len| self.on_calendar(start.digits.saturating_add(len)))
                .transpose();
        }
        let Some(len) = column.number(row, f64::NAN)? else { return Ok(None) };
        self.fixed(len.plus(start.into()).ok_or(TOO_LARGE)?, Fixed::PLACES).map(Some)
    }

    /// `None` for a row that is left out.
    #[inline(always)]
    pub fn span(&mut self, rows: &Rows, row: usize) -> PyResult<Option<Span>> {
        let Rows { starts, ends, are_durations, no_start, no_end, .. } = rows;
        let start = self
            .position(starts, row, None, f64::NEG_INFINITY)
            .map_err(|cause| bad(starts, row, cause))?;
        let end = match are_durations {
            true => self.after(start.unwrap_or(0.into()), ends, row),
            false => self.position(ends, row, start, f64::INFINITY),
        };
        let is_open = |absent: &Absent| *absent == Absent::Open && !are_durations;
        let (event, span) = match (start, end.map_err(|cause| bad(ends, row, cause))?) {
            (Some(start), Some(end)) if !end.is_before(start) => {
                return Ok(Some(Span::Closed(start, end)))
            }
            (Some(_), Some(_)) => return Err(bad(ends, row, "the interval ends before it starts")),
            (Some(start), None) if *are_durations => {
                (Event::NoDuration, Some(Span::NoDuration(start)))
            }
            (Some(start), None) if is_open(no_end) => (Event::OpenEnd, Some(Span::NoEnd(start))),
            (Some(_), None) if *no_end == Absent::Skip => (Event::SkippedEnd, None),
            (Some(_), None) => {
                return Err(bad(
                    ends,
                    row,
                    r#"the end is missing; pass no_end="open" if such rows still go on, or no_end="skip" to leave them out"#,
                ))
            }
            (None, Some(end)) if is_open(no_start) => (Event::OpenStart, Some(Span::NoStart(end))),
            (None, Some(_)) if *no_start != Absent::Error => (Event::SkippedStart, None),
            (None, Some(_)) => {
                return Err(bad(
                    starts,
                    row,
                    r#"the start is missing; pass no_start="open" if such rows began earlier, or no_start="skip" to leave them out"#,
                ))
            }
            (None, None) if is_open(no_start) && is_open(no_end) => {
                (Event::Throughout, Some(Span::Throughout))
            }
            (None, None) => (Event::Neither, None),
        };
        Ok(self.count(event, span))
    }

    #[inline(always)]
    pub fn weight(&mut self, rows: &Rows, row: usize, span: &Span) -> PyResult<Fixed> {
        let Some(column) = &rows.weights else { return Ok(1.into()) };
        if let Span::NoDuration(_) = span {
            // Its weight may well be missing too.
            return Ok(0.into());
        }
        let exact = column
            .number(row, f64::NAN)
            .and_then(|exact| exact.ok_or("the weight is missing; fill it in, or drop such rows"));
        exact
            .and_then(|exact| self.fixed(exact, WEIGHT_PLACES))
            .map_err(|cause| bad(column, row, cause))
    }
}

pub fn level(text: &str) -> PyResult<Fixed> {
    let fixed = text.parse().ok().and_then(|exact| Fixed::nearest(exact, WEIGHT_PLACES));
    fixed.ok_or_else(|| {
        PyValueError::new_err(format!("{text} is no level: expected a number that fits in 64 bits"))
    })
}
