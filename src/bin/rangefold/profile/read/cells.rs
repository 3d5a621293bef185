//! What one cell means, under the conventions that the options or the file have settled.

use super::dates::{plain_rfc3339, stopwatch, DateOrder, Day, Written};
use super::records::trimmed;
use super::Weight;
use crate::profile::axis::{instant, local, Axis, DAY, SECOND};
use crate::profile::decimal::{Decimal, Mark};
use crate::profile::options::{Epoch, Options};
use jiff::civil::{Date, Time};
use jiff::tz::{AmbiguousOffset, Offset};
use jiff::Span;

const OUT_OF_RANGE: &str =
    "it is past the end of the axis: signed 64-bit integers, or the years up to 9999";

#[derive(Clone, Copy)]
pub enum Fault {
    Bad(&'static str),
    /// It has two readings and nothing so far settles which, or it is at odds with another cell.
    Unsettled(&'static str),
}

/// One of two ways to write something, settled by an option or the first cell that fits only one.
struct Convention<T> {
    settled: Option<T>,
    /// Whether an option settled it.
    given: bool,
    ways: [T; 2],
    unsettled: &'static str,
    conflict: &'static str,
}

impl<T: Copy> Convention<T> {
    fn read<V: PartialEq>(
        &mut self,
        reading: impl Fn(T) -> Option<V>,
        expected: &'static str,
    ) -> Result<V, Fault> {
        if let Some(value) = self.settled.and_then(&reading) {
            return Ok(value);
        }
        match self.ways.map(reading) {
            [None, None] => Err(Fault::Bad(expected)),
            _ if self.given => Err(Fault::Bad(self.conflict)),
            // Either cell could be the wrong one, so neither may be skipped.
            _ if self.settled.is_some() => Err(Fault::Unsettled(self.conflict)),
            [Some(a), Some(b)] if a != b => Err(Fault::Unsettled(self.unsettled)),
            [Some(value), Some(_)] => Ok(value),
            [Some(value), None] => Ok(self.settle(0, value)),
            [None, Some(value)] => Ok(self.settle(1, value)),
        }
    }

    fn settle<V>(&mut self, way: usize, value: V) -> V {
        self.settled = Some(self.ways[way]);
        value
    }
}

/// A position as written, which a clock change can make two of.
#[derive(Clone, Copy)]
pub struct Moment {
    pub first: i64,
    pub second: i64,
    /// The clocks went forward over it, and it moved with them.
    pub skipped: bool,
}

impl From<i64> for Moment {
    fn from(position: i64) -> Self {
        Self { first: position, second: position, skipped: false }
    }
}

pub enum Duration {
    Exact(i64),
    /// Its days and months are the zone's.
    Calendar(Span),
}

pub struct Cells {
    pub axis: Axis,
    epoch: Option<Epoch>,
    mark: Convention<Mark>,
    order: Convention<DateOrder>,
    dotted_order: DateOrder,
    pub rounded: bool,
}

impl Cells {
    pub fn new(axis: Axis, options: &Options) -> Self {
        let mark = Convention {
            settled: options.decimal,
given: options.decimal.is_some(),
            ways: [Mark::Point, Mark::Comma],
            unsettled: "cannot tell whether that separates thousands or decimals; pass --decimal point or comma",
            conflict: "its decimal mark is not the one that --decimal, or another cell, settled",
        };
        let order = Convention {
            settled: options.date_order,
            given: options.date_order.is_some(),
            ways: [DateOrder::Mdy, DateOrder::Dmy],
            unsettled:
                "cannot tell whether the day or the month comes first; pass --date-order mdy or dmy",
            conflict:
                "its day and month are not in the order that --date-order, or another cell, settled",
        };
        Self {
            axis,
            epoch: options.epoch,
            mark,
            order,
            dotted_order: options.date_order.unwrap_or(DateOrder::Dmy),
            rounded: false,
        }
    }

    /// Where commas divide the cells and nothing said otherwise, they do not mark decimals too.
    pub fn default_to_point(&mut self) {
        self.mark.settled.get_or_insert(Mark::Point);
    }

    fn number(&mut self, text: &str, expected: &'static str) -> Result<Decimal, Fault> {
        match text.parse::<i64>() {
            Ok(integer) => Ok(Decimal { digits: integer.into(), places: 0 }),
            Err(_) => self.mark.read(|mark| Decimal::parse(text, mark), expected),
        }
    }

    fn integer(&mut self, text: &str) -> Result<i64, Fault> {
        const EXPECTED: &str = "expected an integer that fits in 64 bits; for Unix times with a fraction, pass --epoch";
        self.number(text, "expected an integer, as in the other rows")?
            .integer()
            .ok_or(Fault::Bad(EXPECTED))
    }

    pub fn weight(&mut self, cell: &[u8]) -> Result<Weight, Fault> {
        let exact = self.number(&trimmed(cell), "expected a number")?;
        let fitting = |places: i32| {
            Some(Weight { digits: exact.round(places)?.try_into().ok()?, places: places as u8 })
        };
        let weight = (0..=exact.places.clamp(0, 38)).rev().find_map(fitting);
        let weight = weight.ok_or(Fault::Bad(
            "it overflows the level, which must fit in a signed 64-bit integer",
        ))?;
        self.rounded |= i32::from(weight.places) < exact.places;
        Ok(weight)
    }

    pub fn moment(&mut self, cell: &[u8]) -> Result<Moment, Fault> {
        if let (Axis::Time(_), Some(written)) = (&self.axis, plain_rfc3339(cell)) {
            return self.place(written);
        }
        let text = trimmed(cell);
        if let Axis::Integers = self.axis {
            return self.integer(&text).map(Moment::from);
        }
        match (self.epoch.map(|epoch| (epoch, self.number(&text, ""))), &text) {
            (Some((epoch, Ok(number))), _) => {
                on_calendar(number.floor(epoch.places())).map(Moment::from)
            }
            (Some((_, Err(fault @ Fault::Unsettled(_)))), _) => Err(fault),
            (_, text) => self.place(Written::parse(text).map_err(Fault::Bad)?),
        }
    }

    #[inline]
    fn place(&mut self, Written { day, clock, offset }: Written) -> Result<Moment, Fault> {
        const NO_SUCH_DATE: &str = "the calendar has no such date";
        let date = match day {
            Day::Unordered { dotted: false, .. } => {
                self.order.read(|order| day.date(order), NO_SUCH_DATE)?
            }
            Day::Unordered { .. } => day
                .date(self.dotted_order)
                .ok_or(Fault::Bad("expected day.month.year, unless --date-order says otherwise"))?,
            Day::Known(_) => day.date(DateOrder::Dmy).ok_or(Fault::Bad(NO_SUCH_DATE))?,
        };
        let on_clock =
            date.duration_since(jiff::civil::date(1970, 1, 1)).as_secs() * SECOND + clock;
        let at = |offset: i64| on_calendar(Some((on_clock - offset).into()));
        let (Axis::Time(zone), None) = (&self.axis, offset) else {
            return at(offset.unwrap_or(0)).map(Moment::from);
        };
        let at = |offset: Offset| at(i64::from(offset.seconds()) * SECOND);
        match zone.to_ambiguous_timestamp(Offset::UTC.to_datetime(instant(on_clock))).offset() {
            AmbiguousOffset::Unambiguous { offset } => at(offset).map(Moment::from),
            AmbiguousOffset::Gap { before, .. } => {
                Ok(Moment { skipped: true, ..at(before)?.into() })
            }
            AmbiguousOffset::Fold { before, after } => {
                Ok(Moment { first: at(before)?, second: at(after)?, skipped: false })
            }
        }
    }

    pub fn duration(&mut self, cell: &[u8]) -> Result<Duration, Fault> {
        const EXPECTED: &str = "expected seconds, or a duration such as 1:30:00 or 90m";
        let text = trimmed(cell);
        if let Axis::Integers = self.axis {
            return self.integer(&text).map(Duration::Exact);
        }
        match self.number(&text, EXPECTED) {
            Ok(seconds) => seconds
                .floor(6)
                .and_then(|micros| micros.try_into().ok())
                .map(Duration::Exact)
                .ok_or(Fault::Bad(OUT_OF_RANGE)),
            Err(Fault::Bad(_)) if text.matches(':').count() == 1 => Err(Fault::Bad(
                "cannot tell hours:minutes from minutes:seconds; expected all three, as in 1:30:00",
            )),
            Err(fault @ Fault::Bad(_)) => stopwatch(&text)
                .map(Duration::Exact)
                .or_else(|| text.parse().ok().map(Duration::Calendar))
                .ok_or(fault),
            Err(unsettled) => Err(unsettled),
        }
    }

    pub fn after(&self, start: i64, duration: Duration) -> Result<i64, Fault> {
        match (duration, &self.axis) {
            (Duration::Exact(len), Axis::Time(_)) => {
                on_calendar(Some(i128::from(start) + i128::from(len)))
            }
            (Duration::Calendar(span), Axis::Time(zone)) => on_calendar(
                local(start, zone)
                    .checked_add(span)
                    .ok()
                    .map(|end| end.timestamp().as_microsecond().into()),
            ),
            (Duration::Exact(len), Axis::Integers) => {
                start.checked_add(len).ok_or(Fault::Bad(OUT_OF_RANGE))
            }
            (Duration::Calendar(_), Axis::Integers) => Err(Fault::Bad("expected an integer")),
        }
    }

    /// Where the day, or the integer, that holds `last` ends.
    pub fn past(&self, last: i64) -> Result<i64, Fault> {
        let Axis::Time(zone) = &self.axis else {
            return last.checked_add(1).ok_or(Fault::Bad(OUT_OF_RANGE));
        };
        let midnight = |day: Date| zone.to_timestamp(day.to_datetime(Time::MIN));
        let end = zone.to_datetime(instant(last)).date().tomorrow().and_then(midnight);
        // Past `LAST_SHOWN` no window can tell the difference.
        Ok(end.map_or(last + DAY, |end| end.as_microsecond().max(last + 1)))
    }
}

fn on_calendar(position: Option<i128>) -> Result<i64, Fault> {
    // The years that RFC 3339 has.
    const CALENDAR: std::ops::Range<i64> = -719_528 * DAY..2_932_899 * DAY;
    position
        .and_then(|position| position.try_into().ok())
        .filter(|position| CALENDAR.contains(position))
        .ok_or(Fault::Bad(OUT_OF_RANGE))
}

/// Whether an end, or a duration, says that the interval is still open.
pub fn is_open(cell: &[u8]) -> bool {
    !cell.first().is_some_and(u8::is_ascii_digit)
        && ["", "NA", "N/A", "NULL", "NaT", "\\N"]
            .iter()
            .any(|word| trimmed(cell).eq_ignore_ascii_case(word))
}
