//! Durations, and the unit of one that is a bare number.

use super::scanner::Scanner;
use jiff::Span;
use rangefold::profile::front::time::{DAY, HOUR, MINUTE, SECOND};
use rangefold::profile::front::Duration;
use rangefold::profile::Fixed;
use std::fmt;
use std::str::FromStr;

/// `1:30:00`, Slurm's `1-02:00:00`, `90m` or `PT1H30M`. `1:30` needs the `unit` of its first part.
pub fn duration(text: &str, unit: Option<Unit>) -> Result<Duration, &'static str> {
    const UNCLEAR: &str =
        "cannot tell hours:minutes from minutes:seconds; pass --duration-unit h or m";
    let full = match (text.matches(':').count(), unit) {
        (1, Some(Unit::Hours)) => &format!("{text}:00"),
        (1, Some(Unit::Minutes)) => &format!("0:{text}"),
        (1, _) => return Err(UNCLEAR),
        _ => text,
    };
    let exact = stopwatch(full).map(|exact| Duration { calendar: None, exact });
    exact
        .or_else(|| in_words(full))
        .ok_or("expected a number, or a duration such as 1:30:00, 1-02:00:00 or 90m")
}

/// A program that writes `1 day, 2:00:00` has counted time that passed, in days of 24 hours.
fn in_words(text: &str) -> Option<Duration> {
    let span: Span = text.parse().ok()?;
    if !text.contains(':') {
        return Some(Duration { calendar: Some(span), exact: 0 });
    }
    let days = 7 * i64::from(span.get_weeks()) + i64::from(span.get_days());
    Some(Duration { calendar: Some(span.weeks(0).days(0)), exact: days * DAY })
}

/// `H:MM:SS`, with any number of hours, perhaps after a count of 24-hour days.
fn stopwatch(text: &str) -> Option<i64> {
    let mut text = Scanner(text);
    let mut hours = text.number(1..=9)?;
    if text.eat(&["-", "."]) {
        hours = 24 * hours + text.number(1..=2)?;
    }
    let minutes =
        text.eat(&[":"]).then(|| text.number(1..=9))?.filter(|&n| hours == 0 || n < 60)?;
    let seconds = text.sixtieths()? * SECOND + text.fraction();
    hours.checked_mul(HOUR)?.checked_add(minutes * MINUTE + seconds).filter(|_| text.0.is_empty())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Nanoseconds,
    Microseconds,
    Milliseconds,
    Seconds,
    Minutes,
    Hours,
    Days,
    Weeks,
    Months,
    Years,
}

/// A unit's own name comes first. Each word may drop a final `s` that follows three letters.
const NAMES: [(Unit, &[&str]); 10] = [
    (Unit::Nanoseconds, &["nanoseconds", "nanos", "nsecs", "ns"]),
    (Unit::Microseconds, &["microseconds", "micros", "usecs", "us", "µs", "μs"]),
    (Unit::Milliseconds, &["milliseconds", "millisecs", "millis", "msecs", "ms"]),
    (Unit::Seconds, &["seconds", "secs", "s"]),
    (Unit::Minutes, &["minutes", "mins", "m"]),
    (Unit::Hours, &["hours", "hrs", "hr", "h"]),
    (Unit::Days, &["days", "nights", "d"]),
    (Unit::Weeks, &["weeks", "wks", "wk", "w"]),
    (Unit::Months, &["months", "mo"]),
    (Unit::Years, &["years", "yrs", "yr", "y"]),
];

impl FromStr for Unit {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let word = word.to_lowercase();
        let is_word =
            |name: &&str| *name == word || word.len() > 2 && name.strip_suffix('s') == Some(&word);
        let found = NAMES.iter().find(|(_, names)| names.iter().any(is_word));
        found.map(|&(unit, _)| unit).ok_or("expected ns, us, ms, s, m, h, d, w, mo or y")
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1[0])
    }
}

impl Unit {
    /// The unit that a column's name has: `Duration (Minutes)`, `LOS_hours`, `elapsedMs`, `losdays`.
    pub fn named_in(header: &str) -> Option<Self> {
        // The brackets of `Day(s)` hold no unit.
        let bracketed = header.split_once(['(', '[']).and_then(|(before, rest)| {
            let word = rest.split([')', ']']).next()?.trim();
            (word == "s").then(|| Self::named_in(before)).flatten().or(word.parse().ok())
        });
        let letters: Vec<char> = header.chars().collect();
        let in_one_word = |a: &char, b: &char| {
            a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
        };
        let mut words = letters.chunk_by(in_one_word).filter(|word| word[0].is_alphabetic());
        // A column named just `d` or `w` names none.
        let last =
            || String::from_iter(words.next_back()?).parse().ok().filter(|_| letters.len() > 1);
        // Elsewhere only a plural will do: `min_duration` and `Night shift` have no unit.
        let plural = || {
            let header = header.to_lowercase();
            let is_inside = |name: &&str| name.len() > 3 && header.contains(name);
            NAMES.iter().find(|(_, names)| names.iter().any(is_inside)).map(|&(unit, _)| unit)
        };
        bracketed.or_else(last).or_else(plural)
    }

    /// `None` if it is too long, or a fraction of a month or year.
    pub fn times(self, count: Fixed) -> Option<Duration> {
        let times =
            |factor: i64| Some(Fixed { digits: count.digits.checked_mul(factor.into())?, ..count });
        let exact =
            |micros: i128| Some(Duration { calendar: None, exact: micros.try_into().ok()? });
        let months = |months: Fixed| {
            let whole = i64::try_from(months.floor(0).filter(|_| months.places <= 0)?).ok()?;
            Some(Duration { calendar: Some(Span::new().try_months(whole).ok()?), exact: 0 })
        };
        let days = |micros: i128| {
            let micros = i64::try_from(micros).ok()?;
            Some(Duration {
                calendar: Some(Span::new().try_days(micros / DAY).ok()?),
                exact: micros % DAY,
            })
        };
        match self {
            Self::Nanoseconds => exact(count.floor(-3)?),
            Self::Microseconds => exact(count.floor(0)?),
            Self::Milliseconds => exact(count.floor(3)?),
            Self::Seconds => exact(count.floor(6)?),
            Self::Minutes => exact(micros_in(count, MINUTE)?),
            Self::Hours => exact(micros_in(count, HOUR)?),
            Self::Days => days(micros_in(count, DAY)?),
            Self::Weeks => days(micros_in(count, 7 * DAY)?),
            Self::Months => months(count),
            Self::Years => months(times(12)?),
        }
    }
}

/// So many of a `unit` of a minute or more. A third of an hour is written 0.3333333 and must still
/// meet the next row, so digits too few to tell milliseconds give seconds.
pub fn micros_in(count: Fixed, unit: i64) -> Option<i128> {
    let product = Fixed { digits: count.digits.checked_mul(unit.into())?, ..count };
    let is_coarse = count.places > 3
        && 10i64.checked_pow(count.places as u32 + 3).is_some_and(|scale| scale < unit);
    let places = if is_coarse { -6 } else { -3 };
    product.round(places)?.checked_mul(10i128.pow(places.unsigned_abs()))
}
