//! Where a date and a time fall on the axis.

use super::convention::Fault;
use crate::profile::axis::{day_start, instant, local};
use crate::profile::notation::{Clock, Duration, Fixed, Zone, DAY, MINUTE, SECOND};
use jiff::civil::{date, Date};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};
use std::ops::Range;

pub const OUT_OF_RANGE: &str =
    "it is past the end of the axis: signed 64-bit integers, or the years up to 9999";

/// The years that RFC 3339 has.
const CALENDAR: Range<i64> = -719_528 * DAY..2_932_899 * DAY;
/// 0001-01-01, which Go and .NET write for a time that was never set. A zone may move it by seconds.
const ZERO_TIME: i64 = -719_162 * DAY;

/// A position as written.
#[derive(Clone, Copy)]
pub struct Moment {
    pub at: Fixed,
    pub quirk: Option<Quirk>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quirk {
    /// The clocks went back, and showed it again at this position.
    Repeated(i64),
    /// The clocks went forward over it, and it moved with them.
    Skipped,
    /// It was written as 24:00.
    EndsDay,
    ZeroTime,
}

impl<T: Into<Fixed>> From<T> for Moment {
    fn from(at: T) -> Self {
        Self { at: at.into(), quirk: None }
    }
}

impl Moment {
    /// `zone` is for a clock that names none.
    #[inline(always)]
    pub fn new(day: Date, clock: Clock, zone: &TimeZone) -> Result<Self, Fault> {
        let on_clock = day.duration_since(date(1970, 1, 1)).as_secs() * SECOND + clock.time;
        let mut moment = match &clock.zone {
            Zone::Offset(offset) => on_calendar(Some((on_clock - offset).into()))?.into(),
            Zone::Named(zone) => Self::local(on_clock, zone)?,
            Zone::Unstated => Self::local(on_clock, zone)?,
        };
        if on_clock == ZERO_TIME || (moment.at.digits - ZERO_TIME).abs() < MINUTE {
            moment.quirk = Some(Quirk::ZeroTime);
        } else if clock.time == DAY {
            moment.quirk = Some(Quirk::EndsDay);
        } else if !clock.is_stated {
            moment.quirk = None;
        }
        Ok(moment)
    }

    /// Where the clocks of `zone` show `on_clock`. Midnight is where its day starts.
    pub fn local(on_clock: i64, zone: &TimeZone) -> Result<Self, Fault> {
        let at = |offset: Offset| {
            on_calendar(Some(
                i128::from(on_clock) - i128::from(offset.seconds()) * i128::from(SECOND),
            ))
        };
        let time = Offset::UTC.to_datetime(instant(on_clock));
        let (at, quirk) = match zone.to_ambiguous_timestamp(time).offset() {
            AmbiguousOffset::Unambiguous { offset } => (at(offset)?, None),
            AmbiguousOffset::Gap { .. } if on_clock % DAY == 0 => {
                (day_start(time.date(), zone).ok_or(OUT_OF_RANGE)?, Some(Quirk::Skipped))
            }
            AmbiguousOffset::Gap { before, .. } => (at(before)?, Some(Quirk::Skipped)),
            AmbiguousOffset::Fold { before, after } => {
                (at(before)?, Some(Quirk::Repeated(at(after)?)))
            }
        };
        Ok(Self { at: at.into(), quirk })
    }

    /// Where its day ends.
    pub fn day_end(self, zone: &TimeZone) -> i64 {
        let last = self.at.digits - i64::from(self.quirk == Some(Quirk::EndsDay));
        let next = zone.to_datetime(instant(last)).date().tomorrow().ok();
        // Past `LAST_SHOWN` no window can tell the difference.
        next.and_then(|day| day_start(day, zone)).map_or(last + DAY, |end| end.max(last + 1))
    }

    pub fn after(
        self,
        Duration { calendar, exact }: Duration,
        zone: &TimeZone,
    ) -> Result<i64, Fault> {
        let start = match calendar {
            Some(span) => {
                let later =
                    local(self.at.digits, zone).checked_add(span).map_err(|_| OUT_OF_RANGE)?;
                later.timestamp().as_microsecond()
            }
            None => self.at.digits,
        };
        on_calendar(Some(i128::from(start) + i128::from(exact)))
    }
}

#[inline(always)]
pub fn on_calendar(position: Option<i128>) -> Result<i64, Fault> {
    let position = position.and_then(|position| position.try_into().ok());
    position.filter(|position| CALENDAR.contains(position)).ok_or_else(|| OUT_OF_RANGE.into())
}
