//! Dates and times: ISO 8601 by `jiff`, and the looser ways that people write them.

use super::numbers::is_number;
use super::scanner::Scanner;
use super::zones::zones;
use clap::ValueEnum;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use rangefold::profile::front::time::{midnight, DAY, SECOND};
use rangefold::profile::front::{Clock, Zone};
use rangefold::profile::Axis;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum DateOrder {
    Mdy,
    Dmy,
    Ymd,
}

const EXPECTED: &str = "expected a date or time such as 2024-03-01, 2024-03-01 14:05 or 1 Mar 2024; for another form, pass --time-format";
const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

/// What a start or an end is written as.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    Date,
    Clock,
}

impl Kind {
    /// A date need only be meant as one, even if it cannot be read.
    pub fn of(cell: &str) -> Option<Self> {
        let mut text = Scanner(cell);
        text.name(WEEKDAYS);
        if is_number(cell) {
            Some(Self::Number)
        } else if clock(cell).is_some() {
            Some(Self::Clock)
        } else {
            let is_date =
                (0..3).all(|_| field(&mut text).is_some()) || Written::iso(cell).is_some();
            is_date.then_some(Self::Date)
        }
    }
}

#[derive(Clone, Copy)]
pub enum Day {
    Known(Date),
    /// The day and the month in some order, and the year. Dots suggest that the day is first.
    Unordered {
        fields: [i16; 3],
        dotted: bool,
    },
}

impl Day {
    pub fn date(self, order: DateOrder) -> Option<Date> {
        match (self, order) {
            (Self::Known(date), _) => Some(date),
            // Only a year of two digits can be read so, and `Written::year_first` has that.
            (_, DateOrder::Ymd) => None,
            (Self::Unordered { fields: [month, day, year], .. }, DateOrder::Mdy)
            | (Self::Unordered { fields: [day, month, year], .. }, DateOrder::Dmy) => {
                date(year, month, day)
            }
        }
    }
}

fn date(year: i16, month: i16, day: i16) -> Option<Date> {
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// An offset, `UTC` or the like, or else an abbreviation.
pub(super) fn zone(word: &str) -> Option<Zone> {
    if let Some(offset) = Scanner(word).offset() {
        return Some(Zone::Offset(offset));
    }
    let is_word = word.len() >= 3
        && word.starts_with(|c: char| c.is_ascii_uppercase())
        && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let mut letters = [0; 5];
    letters.get_mut(..word.len()).filter(|_| is_word)?.copy_from_slice(word.as_bytes());
    Some(Zone::Abbreviated(letters))
}

pub struct Written {
    pub day: Day,
    pub clock: Clock,
    /// If it ends in a year of two digits: its date were the year first, if that is one.
    pub year_first: Option<Option<Date>>,
}

impl Written {
    pub const NO_SUCH_DATE: &str = "the calendar has no such date";

    #[inline(always)]
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        match Self::iso(text) {
            Some(written) => Ok(written),
            None => Self::loose(text),
        }
    }

    #[inline(always)]
    pub(super) fn new(date: Date, time: Option<Time>, zone: Zone) -> Self {
        let (is_stated, time) = (time.is_some(), time.unwrap_or_default());
        Self {
            day: Day::Known(date),
            clock: Clock { time: since_midnight(time), zone, is_stated },
            year_first: None,
        }
    }

    #[inline(always)]
    fn iso(text: &str) -> Option<Self> {
        let pieces = Pieces::parse(text).ok()?;
        let zone = match pieces.to_numeric_offset() {
            Some(offset) => offset.into(),
            None => pieces.to_time_zone_with(zones()).ok()?.map_or(Zone::Unstated, Zone::Named),
        };
        Some(Self::new(pieces.date(), pieces.time(), zone))
    }

    fn loose(text: &str) -> Result<Self, &'static str> {
        if clock(text).is_some() {
            return Err(
                "a time needs a date here; if that is in another column, repeat --start or --end",
            );
        }
        let mut text = Scanner(text);
        let (day, year_first) = day(&mut text)?;
        text.skip(" ,Tt_\u{a0}");
        let clock = if text.0.is_empty() { Clock::default() } else { zoned_clock(text)? };
        Ok(Self { day, clock, year_first })
    }
}

#[inline(always)]
fn since_midnight(time: Time) -> i64 {
    let minutes = i64::from(time.hour()) * 60 + i64::from(time.minute());
    (minutes * 60 + i64::from(time.second())) * SECOND + i64::from(time.subsec_nanosecond() / 1000)
}

/// What the clock shows, and its offset if that is stated, of ISO 8601 that names no zone.
#[inline(always)]
pub fn plain_iso(text: &str) -> Option<(i64, Option<i64>)> {
    let parsed = Pieces::parse(text);
    let pieces = parsed.as_ref().ok().filter(|pieces| pieces.time_zone_annotation().is_none())?;
    let offset = pieces.to_numeric_offset().map(|offset| i64::from(offset.seconds()) * SECOND);
    Some((midnight(pieces.date()) + pieces.time().map_or(0, since_midnight), offset))
}

/// A time of day on its own.
pub fn clock(text: &str) -> Option<Clock> {
    late_clock(text).filter(|clock| clock.time <= DAY)
}

/// One beside a date, which may run into the next day as in a timetable.
pub fn late_clock(text: &str) -> Option<Clock> {
    zoned_clock(Scanner(text)).ok()
}

fn zoned_clock(mut text: Scanner) -> Result<Clock, &'static str> {
    const ENDING: &str =
        "expected a time that ends in nothing, Z, UTC, an offset such as -08:00, or [Europe/Paris]";
    let time = text.clock().ok_or(EXPECTED)?;
    let zone = match text.0.strip_prefix('[').and_then(|name| name.strip_suffix(']')) {
        Some(name) => Zone::Named(zones().get(name).map_err(|_| ENDING)?),
        None if text.0.is_empty() => Zone::Unstated,
        None => zone(text.0).ok_or(ENDING)?,
    };
    Ok(Clock { time, zone, is_stated: true })
}

#[derive(Clone, Copy)]
enum Field {
    Number { value: i16, digits: usize },
    Month(i16),
}

fn field(text: &mut Scanner) -> Option<Field> {
    text.skip(" ,-/.\u{a0}");
    if let Some(month) = text.name(MONTHS) {
        return Some(Field::Month(month as i16 + 1));
    }
    let digits = text.take_while(u8::is_ascii_digit);
    text.eat(&["st", "nd", "rd", "th"]);
    Some(Field::Number { value: digits.parse().ok()?, digits: digits.len() })
}

/// With what [`Written::year_first`] holds.
fn day(text: &mut Scanner) -> Result<(Day, Option<Option<Date>>), &'static str> {
    use Field::{Month, Number};
    if !text.0.starts_with(char::is_alphanumeric) {
        return Err(EXPECTED);
    }
    text.name(WEEKDAYS);
    let first = field(text).ok_or(EXPECTED)?;
    let dotted = text.0.starts_with('.');
    let (second, third) = (field(text).ok_or(EXPECTED)?, field(text).ok_or(EXPECTED)?);
    let known =
        |year, month, day| date(year, month, day).map(Day::Known).ok_or(Written::NO_SUCH_DATE);
    let (year, is_short) = match (first, second, third) {
        (
            Number { value: year, digits: 4 },
            Number { value: month, .. } | Month(month),
            Number { value: day, .. },
        ) => return Ok((known(year, month, day)?, None)),
        (_, _, Number { value, digits: 4 }) => (value, false),
        // In `Mar 1 14:05` it is the hour.
        (_, _, Number { value, digits: 2 }) if !text.0.starts_with(':') => (full_year(value), true),
        _ => return Err(EXPECTED),
    };
    let day = match (first, second) {
        (Number { value: day, .. }, Month(month)) | (Month(month), Number { value: day, .. }) => {
            known(year, month, day)?
        }
        (Number { value: a, .. }, Number { value: b, .. }) => {
            Day::Unordered { fields: [a, b, year], dotted }
        }
        (Month(_), Month(_)) => return Err(EXPECTED),
    };
    let year_first = match (first, second) {
        (Number { value: first, digits: 2 }, Number { value: month, .. } | Month(month)) => {
            date(full_year(first), month, year % 100)
        }
        _ => None,
    };
    Ok((day, is_short.then_some(year_first)))
}

fn full_year(short: i16) -> i16 {
    short + if short < 69 { 2000 } else { 1900 }
}

/// The formats in which some numbers all read as modern dates, such as `20240131` or `202401311405`.
#[derive(Clone, Copy, PartialEq)]
pub struct Packed {
    /// A bit for each of `FORMATS`, and one more until a number has been seen.
    fits: u8,
}

impl Packed {
    const FORMATS: [(&str, usize); 7] = [
        ("%Y%m%d", 8),
        ("%d%m%Y", 8),
        ("%m%d%Y", 8),
        ("%Y%m%d%H", 10),
        ("%Y%m%d%H%M", 12),
        ("%Y%m%d%H%M%S", 14),
        ("%Y%m%d.0", 10),
    ];
    pub const ANY: Self = Self { fits: 0xff };
    pub const NONE: Self = Self { fits: 0 };

    /// A number that may stand for no date, as `0`, `18991230` and `29991231` do, tells nothing.
    #[inline]
    pub fn see(self, cell: &str) -> Self {
        if self == Self::NONE || cell.starts_with("9999") || cell.bytes().all(|byte| byte == b'0') {
            return self;
        }
        let fits = |&place: &usize| {
            let (format, len) = Self::FORMATS[place];
            self.fits >> place & 1 == 1
                && cell.len() == len
                && DateTime::strptime(format, cell)
                    .is_ok_and(|time| (1900..2100).contains(&time.year()))
        };
        let fits = (0..Self::FORMATS.len()).filter(fits).map(|place| 1 << place).sum();
        let is_year_end = matches!(cell.get(4..8), Some("0101" | "1230" | "1231"));
        if fits == 0 && is_year_end {
            self
        } else {
            Self { fits }
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self { fits: self.fits & other.fits }
    }

    pub fn formats(self) -> Vec<&'static str> {
        let fitting = (0..Self::FORMATS.len())
            .filter(|place| self != Self::ANY && self.fits >> place & 1 == 1);
        fitting.map(|place| Self::FORMATS[place].0).collect()
    }
}

/// Whether `extent` lies among a spreadsheet's days from 1954 to 2091.
pub fn are_serial_dates(extent: &Range<i64>, axis: &Axis) -> bool {
    20_000.0 <= axis.number(extent.start).float() && axis.number(extent.end).float() < 70_000.0
}
