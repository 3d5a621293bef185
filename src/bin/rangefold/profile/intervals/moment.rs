//! Where a date and a time fall on the axis.

use super::convention::Fault;
use crate::profile::notation::{midnight, plain_iso, Clock, Duration, Zone};
use crate::profile::time::{day_start, instant, local, CALENDAR, DAY, MINUTE};
use jiff::civil::Date;
use jiff::tz::{Offset, TimeZone};
use rangefold::profile::{Fixed, Local};

pub const PAST_THE_END: &str =
    "it is past the end of the axis: signed 64-bit integers, or the years up to 9999";

/// Of a position that the axis does not reach.
pub fn off_axis(position: i128) -> Fault {
    match position {
        0.. => PAST_THE_END.into(),
        _ => {
            "it is before the start of the axis: signed 64-bit integers, or the years from 0 in UTC"
                .into()
        }
    }
}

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

/// The position of a time in ISO 8601, and its offset or 0. `None` if it needs more than arithmetic.
#[inline(always)]
pub fn ordinary(text: &str, zone: &TimeZone) -> Option<(i64, i64)> {
    let (on_clock, offset) = plain_iso(text)?;
    let at = match offset {
        Some(offset) => on_clock - offset,
        None => match Local::new(on_clock, zone) {
            Local::Once(at) => at,
            _ => return None,
        },
    };
    (ZERO_TIME + 2 * DAY..CALENDAR.end).contains(&at).then_some((at, offset.unwrap_or(0)))
}

impl Moment {
    /// `zone` is for a clock that names none.
    #[inline(always)]
    pub fn new(day: Date, clock: Clock, zone: &TimeZone) -> Result<Self, Fault> {
        let on_clock = midnight(day) + clock.time;
        let mut moment = match &clock.zone {
            Zone::Offset(offset) => on_calendar((on_clock - offset).into())?.into(),
            Zone::Named(zone) => Self::local(on_clock, zone)?,
            Zone::Unstated => Self::local(on_clock, zone)?,
            Zone::Abbreviated(letters) => Self::local(on_clock, zone)?.called(letters, zone)?,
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
        let (at, quirk) = match Local::new(on_clock, zone) {
            Local::Once(at) => (at, None),
            Local::Skipped(at) => (at, Some(Quirk::Skipped)),
            Local::Twice(first, second) => {
                (first, Some(Quirk::Repeated(on_calendar(second.into())?)))
            }
        };
        Ok(Self { at: on_calendar(at.into())?.into(), quirk })
    }

    /// The occurrence of this local time at which `zone` is abbreviated to `letters`.
    fn called(self, letters: &[u8], zone: &TimeZone) -> Result<Self, Fault> {
        let letters = letters.split(|&letter| letter == 0).next().unwrap_or_default();
        let occurrences = match self.quirk {
            Some(Quirk::Repeated(second)) => [Some(self.at.digits), Some(second)],
            Some(Quirk::Skipped) => [None; 2],
            _ => [Some(self.at.digits), None],
        };
        let is_called = |&at: &i64| {
            zone.to_offset_info(instant(at)).abbreviation().as_bytes().eq_ignore_ascii_case(letters)
        };
        let found = occurrences.into_iter().flatten().find(is_called);
        Ok(found.ok_or("a zone's abbreviation is ambiguous, unless --tz uses it at that time; expected that, Z, UTC, an offset such as -08:00, or [Europe/Paris]")?.into())
    }

    /// `clock` on this moment's day, or so many `days` later.
    pub fn at_clock(self, clock: Clock, days: i64, zone: &TimeZone) -> Result<Self, Fault> {
        let at = self.at.digits + days * DAY;
        let date = match &clock.zone {
            Zone::Offset(offset) => Offset::UTC.to_datetime(instant(at + offset)).date(),
            Zone::Named(zone) => self.date(days, zone)?,
            _ => self.date(days, zone)?,
        };
        Self::new(date, clock, zone)
    }

    fn date(self, days: i64, zone: &TimeZone) -> Result<Date, Fault> {
        let today = zone.to_datetime(instant(self.at.digits)).date();
        today.checked_add(jiff::Span::new().days(days)).map_err(|_| PAST_THE_END.into())
    }

    /// Where its day ends.
    pub fn day_end(self, zone: &TimeZone) -> i64 {
        let last = self.at.digits - i64::from(self.quirk == Some(Quirk::EndsDay));
        let next = zone.to_datetime(instant(last)).date().tomorrow().ok();
        // So late in 9999, no window can tell the difference.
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
                    local(self.at.digits, zone).checked_add(span).map_err(|_| PAST_THE_END)?;
                later.timestamp().as_microsecond()
            }
            None => self.at.digits,
        };
        on_calendar(i128::from(start) + i128::from(exact))
    }
}

#[inline(always)]
pub fn on_calendar(position: i128) -> Result<i64, Fault> {
    position.try_into().ok().filter(|at| CALENDAR.contains(at)).ok_or_else(|| off_axis(position))
}
