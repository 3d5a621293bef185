//! Where a number, or a date and a time, fall on the axis.

use super::flaw::Flaw;
use crate::profile::terms::time::{
    day_start, instant, local, midnight, CALENDAR, DAY, MINUTE, SECOND,
};
use crate::profile::terms::POSITION_PLACES;
use crate::profile::Fixed;
use jiff::civil::Date;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

/// 0001-01-01, which Go and .NET write for a time that was never set. A zone may move it by seconds.
const ZERO_TIME: i64 = -719_162 * DAY;

/// What a time says of its own zone.
#[derive(Clone, Debug, Default)]
pub enum Zone {
    /// Nothing, so it is that of the axis.
    #[default]
    Unstated,
    /// Microseconds ahead of UTC.
    Offset(i64),
    /// A whole zone.
    Named(TimeZone),
    /// Such as `PST`, and then zeros. Only the zone of the axis can say what it means.
    Abbreviated([u8; 5]),
}

impl From<Offset> for Zone {
    #[inline]
    fn from(offset: Offset) -> Self {
        Self::Offset(i64::from(offset.seconds()) * SECOND)
    }
}

/// A time of day.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// Microseconds since midnight, up to 24:00.
    pub time: i64,
    /// Whose midnight that is.
    pub zone: Zone,
    /// Otherwise there was only a date.
    pub is_stated: bool,
}

/// A length of time.
#[derive(Clone, Copy, Debug)]
pub struct Duration {
    /// Its days and months are the zone's.
    pub calendar: Option<jiff::Span>,
    /// Microseconds after those.
    pub exact: i64,
}

/// A start or an end: its position, and anything odd in how it was written.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub(super) digits: i64,
    // A whole word, since a copy of a narrower field that was just written has to wait.
    places: u64,
    pub(super) quirk: Option<Quirk>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quirk {
    /// The clocks went back, and showed it again at this position.
    Repeated(i64),
    /// The clocks went forward over it, and it moved with them.
    Skipped,
    /// It was written as 24:00.
    EndsDay,
    /// It stands for no time.
    Unset,
    /// It had more digits than 64 bits can hold.
    Rounded,
}

impl From<i64> for Moment {
    #[inline(always)]
    fn from(digits: i64) -> Self {
        Self { digits, places: 0, quirk: None }
    }
}

impl Moment {
    /// Returns its position.
    #[inline(always)]
    pub fn at(self) -> Fixed {
        Fixed { digits: self.digits.into(), places: self.places as i32 }
    }

    /// Returns the digits of that: for a time, its microseconds.
    #[inline(always)]
    pub fn digits(self) -> i64 {
        self.digits
    }

    /// A plain number.
    ///
    /// # Errors
    ///
    /// Here and below, if it is off the axis.
    #[inline(always)]
    pub fn number(exact: Fixed) -> Result<Self, Flaw> {
        let fitted = exact.fitted(POSITION_PLACES).ok_or_else(|| Flaw::off_axis(exact.digits))?;
        let quirk = (fitted.places < exact.places).then_some(Quirk::Rounded);
        Ok(Self { digits: fitted.digits as i64, places: fitted.places as u64, quirk })
    }

    /// So many microseconds after 1970 began in UTC.
    #[inline(always)]
    pub fn counted(micros: i128) -> Result<Self, Flaw> {
        on_calendar(micros).map(Self::from)
    }

    /// `clock` on the day that starts `midnight` microseconds after a clock showed 1970. `zone` is for
    /// a clock that names none. It is an error too if `zone` does not have the clock's abbreviation.
    #[inline(always)]
    pub fn new(midnight: i64, clock: &Clock, zone: &TimeZone) -> Result<Self, Flaw> {
        let on_clock = midnight.saturating_add(clock.time);
        let mut moment = match &clock.zone {
            &Zone::Offset(offset) => Self::counted(i128::from(on_clock) - i128::from(offset))?,
            Zone::Named(zone) => Self::local(on_clock, zone)?,
            Zone::Unstated => Self::local(on_clock, zone)?,
            Zone::Abbreviated(letters) => Self::local(on_clock, zone)?.called(letters, zone)?,
        };
        if on_clock == ZERO_TIME || (moment.digits - ZERO_TIME).abs() < MINUTE {
            moment.quirk = Some(Quirk::Unset);
        } else if clock.time == DAY {
            moment.quirk = Some(Quirk::EndsDay);
        } else if !clock.is_stated {
            moment.quirk = None;
        }
        Ok(moment)
    }

    /// The position of a time that needs no rule: it is on the calendar, no clock change touches it,
    /// and it stands for nothing else. `offset` is its own, if it has one.
    #[inline(always)]
    pub fn ordinary(on_clock: i64, offset: Option<i64>, zone: &TimeZone) -> Option<i64> {
        let at = match offset {
            Some(offset) => on_clock.checked_sub(offset)?,
            None => Self::local(on_clock, zone).ok().filter(|time| time.quirk.is_none())?.digits,
        };
        (ZERO_TIME + 2 * DAY..CALENDAR.end).contains(&at).then_some(at)
    }

    /// Where the clocks of `zone` show `on_clock`. Midnight is where its day starts.
    #[inline]
    pub fn local(on_clock: i64, zone: &TimeZone) -> Result<Self, Flaw> {
        let at = |offset: Offset| {
            on_calendar(i128::from(on_clock) - i128::from(i64::from(offset.seconds()) * SECOND))
        };
        let time = Offset::UTC.to_datetime(instant(on_clock));
        let (digits, quirk) = match zone.to_ambiguous_timestamp(time).offset() {
            AmbiguousOffset::Unambiguous { offset } => (at(offset)?, None),
            AmbiguousOffset::Fold { before, after } => {
                (at(before)?, Some(Quirk::Repeated(at(after)?)))
            }
            AmbiguousOffset::Gap { before, .. } => {
                let midnight = day_start(time.date(), zone).filter(|_| on_clock % DAY == 0);
                (midnight.map_or(at(before), Ok)?, Some(Quirk::Skipped))
            }
        };
        Ok(Self { quirk, ..digits.into() })
    }

    /// Tells whether it is a time, and does not stand for a missing one.
    #[inline(always)]
    pub fn is_set(&self) -> bool {
        self.quirk != Some(Quirk::Unset)
    }

    /// The occurrence of this local time at which `zone` is abbreviated to `letters`.
    fn called(self, letters: &[u8], zone: &TimeZone) -> Result<Self, Flaw> {
        let letters = letters.split(|&letter| letter == 0).next().unwrap_or_default();
        let occurrences = match self.quirk {
            Some(Quirk::Repeated(second)) => [Some(self.digits), Some(second)],
            Some(Quirk::Skipped) => [None; 2],
            _ => [Some(self.digits), None],
        };
        let is_called = |&at: &i64| {
            zone.to_offset_info(instant(at)).abbreviation().as_bytes().eq_ignore_ascii_case(letters)
        };
        let found = occurrences.into_iter().flatten().find(is_called);
        found.map(Self::from).ok_or(Flaw::UnknownAbbreviation)
    }

    /// `clock` on the day that this was written on, or so many `days` later.
    pub(super) fn at_clock(self, clock: &Clock, days: i64, zone: &TimeZone) -> Result<Self, Flaw> {
        let today = match &clock.zone {
            Zone::Offset(offset) => Offset::UTC.to_datetime(instant(self.last() + offset)).date(),
            Zone::Named(zone) => self.date(zone),
            _ => self.date(zone),
        };
        Self::new(midnight(today) + days * DAY, clock, zone)
    }

    /// 24:00 belongs to the day that it ends.
    fn last(self) -> i64 {
        self.digits - i64::from(self.quirk == Some(Quirk::EndsDay))
    }

    fn date(self, zone: &TimeZone) -> Date {
        zone.to_datetime(instant(self.last())).date()
    }

    /// Where its day ends.
    pub(super) fn day_end(self, zone: &TimeZone) -> i64 {
        let (last, next) = (self.last(), self.date(zone).tomorrow().ok());
        // So late in 9999, no window can tell the difference.
        next.and_then(|day| day_start(day, zone)).map_or(last + DAY, |end| end.max(last + 1))
    }

    #[inline(always)]
    pub(super) fn after(self, duration: &Duration, zone: &TimeZone) -> Result<Self, Flaw> {
        let start = match duration.calendar {
            Some(span) => {
                let later =
                    local(self.digits, zone).checked_add(span).map_err(|_| Flaw::TooLate)?;
                later.timestamp().as_microsecond()
            }
            None => self.digits,
        };
        Self::counted(i128::from(start) + i128::from(duration.exact))
    }
}

#[inline(always)]
fn on_calendar(position: i128) -> Result<i64, Flaw> {
    let found = position.try_into().ok().filter(|at| CALENDAR.contains(at));
    found.ok_or_else(|| Flaw::off_axis(position))
}
