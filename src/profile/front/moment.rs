//! Where a number, or a date and a time, fall on the axis.

use super::flaw::Flaw;
use crate::profile::terms::time::{day_start, instant, local, midnight, CALENDAR, DAY, SECOND};
use crate::profile::terms::POSITION_PLACES;
use crate::profile::Fixed;
use jiff::civil::Date;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};
use std::ops::Range;

/// Go and .NET write its first day for a time that was never set. A zone may move that to the day before.
const YEAR_1: Range<i64> = -719_163 * DAY..-718_797 * DAY;
/// Databases write its last day for "never".
const YEAR_9999: Range<i64> = 2_932_532 * DAY..CALENDAR.end + 2 * DAY;
/// A column of nanoseconds reaches so far on each side of 1970.
const NANOSECONDS: i64 = i64::MAX / 1000;
/// No time in it stands for anything else, in any zone.
const ORDINARY: Range<i64> = 2 * DAY - NANOSECONDS..NANOSECONDS - 2 * DAY;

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
    /// Microseconds since midnight. Beside a date it may pass 24:00, as in a timetable.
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
    places: i32,
    /// How many days its clock ran past the date that it was written on.
    days_late: i32,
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
    /// As an end, it stands for one that never comes.
    Endless,
    /// It had more digits than 64 bits can hold.
    Rounded,
}

impl From<i64> for Moment {
    #[inline(always)]
    fn from(digits: i64) -> Self {
        Self { digits, places: 0, days_late: 0, quirk: None }
    }
}

impl Moment {
    /// Returns its position.
    #[inline(always)]
    pub fn at(self) -> Fixed {
        Fixed { digits: self.digits.into(), places: self.places }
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
        Ok(Self { digits: fitted.digits as i64, places: fitted.places, days_late: 0, quirk })
    }

    /// So many microseconds after a clock showed 1970. That is the clock of `zone`, or else of UTC.
    #[inline(always)]
    pub fn counted(micros: i128, zone: Option<&TimeZone>) -> Result<Self, Flaw> {
        let micros = micros.try_into().map_err(|_| Flaw::off_axis(micros))?;
        let clock = Clock {
            time: 0,
            zone: zone.map_or(Zone::Offset(0), |_| Zone::Unstated),
            is_stated: true,
        };
        Self::new(micros, &clock, zone.unwrap_or(const { &TimeZone::UTC }))
    }

    /// What a `count` of any unit stands for, if it is the least or the greatest that 64 bits hold.
    #[inline(always)]
    pub fn extreme(count: i64) -> Option<Self> {
        let quirk = if count < 0 { Quirk::Unset } else { Quirk::Endless };
        (count.unsigned_abs() >= i64::MAX as u64 - 1).then(|| Self::marker(count, quirk))
    }

    fn marker(at: i64, quirk: Quirk) -> Self {
        Self { quirk: Some(quirk), ..at.clamp(CALENDAR.start, CALENDAR.end - 1).into() }
    }

    /// `clock` on the day that starts `midnight` microseconds after a clock showed 1970. `zone` is for
    /// a clock that names none. It is an error too if `zone` does not have the clock's abbreviation.
    #[inline(always)]
    pub fn new(midnight: i64, clock: &Clock, zone: &TimeZone) -> Result<Self, Flaw> {
        let on_clock = midnight.saturating_add(clock.time);
        let placed = match &clock.zone {
            &Zone::Offset(offset) => {
                on_calendar(i128::from(on_clock) - i128::from(offset)).map(Self::from)
            }
            Zone::Named(zone) => Self::local(on_clock, zone),
            Zone::Unstated => Self::local(on_clock, zone),
            Zone::Abbreviated(letters) => {
                Self::local(on_clock, zone).and_then(|time| time.called(letters, zone))
            }
        };
        if !ORDINARY.contains(&on_clock) {
            let at = placed.as_ref().map_or(on_clock, |moment| moment.digits);
            if let Some(quirk) = stands_for(on_clock).or(stands_for(at)) {
                return Ok(Self::marker(at, quirk));
            }
        }
        let mut moment = placed?;
        if clock.time > DAY {
            moment.days_late = (clock.time / DAY) as i32;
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
        ORDINARY.contains(&at).then_some(at)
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

    /// Tells whether it stands for a missing time, or for an end that never comes.
    #[inline(always)]
    pub fn is_marker(&self) -> bool {
        matches!(self.quirk, Some(Quirk::Unset | Quirk::Endless))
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
        Self::new(midnight(today) + (days - i64::from(self.days_late)) * DAY, clock, zone)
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
        on_calendar(i128::from(start) + i128::from(duration.exact)).map(Self::from)
    }
}

#[cold]
fn stands_for(time: i64) -> Option<Quirk> {
    // A coarser unit has moved it by up to a second.
    let is_near = |limit: i64| time.abs_diff(limit) <= SECOND as u64;
    if YEAR_1.contains(&time) || is_near(-NANOSECONDS) {
        return Some(Quirk::Unset);
    }
    (YEAR_9999.contains(&time) || is_near(NANOSECONDS)).then_some(Quirk::Endless)
}

#[inline(always)]
fn on_calendar(position: i128) -> Result<i64, Flaw> {
    let found = position.try_into().ok().filter(|at| CALENDAR.contains(at));
    found.ok_or_else(|| Flaw::off_axis(position))
}
