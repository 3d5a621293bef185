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

impl FromPyObject<'_, '_> for Absent {
    type Error = PyErr;

    fn extract(choice: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(match choice.extract()? {
            "skip" => Self::Skip,
            "open" => Self::Open,
            _ => Self::Error,
        })
    }
}

/// What a user is told of.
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

const WORDS: [(Event, &str, &str); 10] = [
    (Event::OpenEnd, "row", "with no end: still open, so counted to the end of the window"),
    (Event::SkippedEnd, "row", "with no end: skipped"),
    (Event::NoDuration, "row", "with no duration: nothing was added"),
    (Event::OpenStart, "row", "with no start: counted from the start of the window"),
    (Event::SkippedStart, "row", "with no start: skipped"),
    (Event::Neither, "row", r#"with neither start nor end: skipped; to count such rows throughout, pass no_start="open" and no_end="open""#),
    (Event::Throughout, "row", "with neither start nor end: counted throughout the window"),
    (Event::RepeatedTime, "local time", "that a clock change repeats: the first occurrence was taken, unless that put an end before its start"),
    (Event::SkippedTime, "local time", "that a clock change skips: moved forward"),
    (Event::Rounded, "number", "with more digits than 64 bits can hold: rounded"),
];

const NO_END: &str = r#"the end is missing; pass no_end="open" if such rows still go on, or no_end="skip" to leave them out"#;
const NO_START: &str = r#"the start is missing; pass no_start="open" if such rows began earlier, or no_start="skip" to leave them out"#;
const NO_START_OF_DURATION: &str = r#"the start is missing, and a duration needs one; pass no_start="skip" to leave such rows out"#;
const OFF_CALENDAR: &str = "it is out of range: expected the years 0 to 9999";

/// Reads cells onto an axis.
pub struct Reader<'a> {
    axis: &'a Axis,
    /// Then a clock's time is the instant itself.
    is_utc: bool,
    counts: [usize; WORDS.len()],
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
        let counts = self.counts;
        WORDS.into_iter().filter_map(move |(event, noun, what)| match counts[event as usize] {
            0 => None,
            1 => Some(format!("1 {noun} {what}")),
            count => Some(format!("{count} {noun}s {what}")),
        })
    }

    fn count(&mut self, event: Event) {
        self.counts[event as usize] += 1;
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
                self.count(Event::RepeatedTime);
                start.filter(|start| first < start.digits).map_or(first, |_| second)
            }
            Local::Skipped(at) => {
                self.count(Event::SkippedTime);
                at
            }
        };
        self.on_calendar(at).map(Some)
    }

    #[inline(always)]
    fn on_calendar(&self, at: i64) -> Result<Fixed, &'static str> {
        self.axis.limits().contains(&at).then(|| at.into()).ok_or(OFF_CALENDAR)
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
            (Some(_), Some(_)) => return Err(self.reversed(rows, row)),
            (Some(start), None) if *are_durations => {
                (Event::NoDuration, Some(Span::NoDuration(start)))
            }
            (Some(start), None) if is_open(no_end) => (Event::OpenEnd, Some(Span::NoEnd(start))),
            (Some(_), None) if *no_end == Absent::Skip => (Event::SkippedEnd, None),
            (Some(_), None) => return Err(bad(ends, row, NO_END)),
            (None, Some(end)) if is_open(no_start) => (Event::OpenStart, Some(Span::NoStart(end))),
            (None, Some(_)) if *no_start != Absent::Error => (Event::SkippedStart, None),
            (None, Some(_)) if *are_durations => {
                return Err(bad(starts, row, NO_START_OF_DURATION))
            }
            (None, Some(_)) => return Err(bad(starts, row, NO_START)),
            (None, None) if is_open(no_start) && is_open(no_end) => {
                (Event::Throughout, Some(Span::Throughout))
            }
            (None, None) => (Event::Neither, None),
        };
        self.count(event);
        Ok(span)
    }

    #[cold]
    fn reversed(&self, Rows { starts, ends, .. }: &Rows, row: usize) -> PyErr {
        let mut cause = "the interval ends before it starts".to_owned();
        if let (Axis::Time(zone), Some(time), false) =
            (self.axis, starts.micros(row), starts.is_aware)
        {
            if let Local::Skipped(at) = Local::new(time, zone) {
                cause += &format!(
                    ", since a clock change skips its start, which moved to {}",
                    self.axis.show(at)
                );
            }
        }
        bad(ends, row, &cause)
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
