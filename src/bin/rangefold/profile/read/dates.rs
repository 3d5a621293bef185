//! Dates, times and durations, as people write them.

use crate::profile::axis::SECOND;
use clap::ValueEnum;
use jiff::civil::Date;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum DateOrder {
    Mdy,
    Dmy,
}

const EXPECTED: &str = "expected a date or time such as 2024-03-01, 2024-03-01 14:05 or 1 Mar 2024";
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

#[derive(Clone, Copy)]
pub enum Day {
    Known([i16; 3]),
    /// The day and the month in some order, and the year. Dots suggest that the day is first.
    Unordered {
        fields: [i16; 3],
        dotted: bool,
    },
}

impl Day {
    pub fn date(self, order: DateOrder) -> Option<Date> {
        let [year, month, day] = match (self, order) {
            (Self::Known(fields), _) => fields,
            (Self::Unordered { fields: [month, day, year], .. }, DateOrder::Mdy) => {
                [year, month, day]
            }
            (Self::Unordered { fields: [day, month, year], .. }, DateOrder::Dmy) => {
                [year, month, day]
            }
        };
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
    }
}

pub struct Written {
    pub day: Day,
    /// Microseconds on the clock since midnight.
    pub clock: i64,
    /// Microseconds ahead of UTC.
    pub offset: Option<i64>,
}

impl Written {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let mut text = Scanner(text);
        let day = text.day()?;
        text.skip(" ,Tt_\u{a0}");
        let clock = if text.0.is_empty() { 0 } else { text.clock().ok_or(EXPECTED)? };
        let offset = if text.0.is_empty() {
            None
        } else {
            Some(text.offset().ok_or(
                "expected a time that ends in nothing, Z, UTC or an offset such as -08:00",
            )?)
        };
        Ok(Self { day, clock, offset })
    }
}

/// Whether `text` is meant as a date, even one that cannot be read.
pub fn resembles_date(text: &str) -> bool {
    let mut text = Scanner(text);
    text.name(&WEEKDAYS);
    (0..3).all(|_| text.field().is_some())
}

/// `H:MM:SS`, with any number of hours, in microseconds.
pub fn stopwatch(text: &str) -> Option<i64> {
    let mut text = Scanner(text);
    let hours = text.number(1..=9)?;
    let (minutes, seconds) = (text.sixtieths()?, text.sixtieths()?);
    let fraction = text.fraction();
    text.0.is_empty().then_some(((hours * 60 + minutes) * 60 + seconds) * SECOND + fraction)
}

/// The text that is still to be read.
struct Scanner<'a>(&'a str);

enum Field {
    Number { value: i16, digits: usize },
    Month(i16),
}

impl<'a> Scanner<'a> {
    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.bytes().take_while(wanted).count());
        taken
    }

    fn skip(&mut self, separators: &str) {
        self.0 = self.0.trim_start_matches(|c| separators.contains(c));
    }

    fn eat(&mut self, words: &[&str]) -> bool {
        let found = words.iter().find(|word| {
            self.0.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        });
        found.map(|word| self.0 = &self.0[word.len()..]).is_some()
    }

    fn number(&mut self, digits: std::ops::RangeInclusive<usize>) -> Option<i64> {
        Some(self.take_while(u8::is_ascii_digit))
            .filter(|text| digits.contains(&text.len()))?
            .parse()
            .ok()
    }

    /// The place in `names` of the next word, which may be cut short.
    fn name(&mut self, names: &[&str]) -> Option<usize> {
        let mut ahead = Scanner(self.0);
        let word =
            Some(ahead.take_while(u8::is_ascii_alphabetic)).filter(|word| word.len() >= 3)?;
        let place = names.iter().position(|name| Scanner(name).eat(&[word]))?;
        *self = ahead;
        Some(place)
    }

    fn field(&mut self) -> Option<Field> {
        self.skip(" ,-/.\u{a0}");
        if let Some(month) = self.name(&MONTHS) {
            return Some(Field::Month(month as i16 + 1));
        }
        let digits = self.take_while(u8::is_ascii_digit);
        self.eat(&["st", "nd", "rd", "th"]);
        Some(Field::Number { value: digits.parse().ok()?, digits: digits.len() })
    }

    fn day(&mut self) -> Result<Day, &'static str> {
        use Field::{Month, Number};
        if !self.0.starts_with(char::is_alphanumeric) {
            return Err(EXPECTED);
        }
        self.name(&WEEKDAYS);
        let first = self.field().ok_or(EXPECTED)?;
        let dotted = self.0.starts_with('.');
        match (first, self.field().ok_or(EXPECTED)?, self.field().ok_or(EXPECTED)?) {
            (
                Number { value: year, digits: 4 },
                Number { value: month, .. } | Month(month),
                Number { value: day, .. },
            )
            | (Number { value: day, .. }, Month(month), Number { value: year, digits: 4 })
            | (Month(month), Number { value: day, .. }, Number { value: year, digits: 4 }) => {
                Ok(Day::Known([year, month, day]))
            }
            (
                Number { value: a, .. },
                Number { value: b, .. },
                Number { value: year, digits: 4 },
            ) => Ok(Day::Unordered { fields: [a, b, year], dotted }),
            (_, _, Number { digits: 2, .. }) => {
                Err("cannot tell the century of a two-digit year; expected four digits")
            }
            _ => Err(EXPECTED),
        }
    }

    /// `:MM` or `:SS`.
    fn sixtieths(&mut self) -> Option<i64> {
        self.eat(&[":"]).then(|| self.number(2..=2))?.filter(|&count| count < 60)
    }

    /// Digits past the microsecond are dropped.
    fn fraction(&mut self) -> i64 {
        let digits = if self.eat(&[".", ","]) { self.take_while(u8::is_ascii_digit) } else { "" };
        digits
            .bytes()
            .chain([b'0'; 6])
            .take(6)
            .fold(0, |micros, digit| micros * 10 + i64::from(digit - b'0'))
    }

    /// A leap second counts as the one before it.
    fn clock(&mut self) -> Option<i64> {
        let hours = self.number(1..=2)?;
        let minutes = if self.0.starts_with(':') { Some(self.sixtieths()?) } else { None };
        let seconds = match self.0.starts_with(':') {
            true if self.eat(&[":60"]) => 59 * SECOND + self.fraction(),
            true => self.sixtieths()? * SECOND + self.fraction(),
            false => 0,
        };
        self.skip(" \u{a0}\u{202f}");
        let hours = match (self.eat(&["am", "a.m."]), self.eat(&["pm", "p.m."])) {
            (false, false) => minutes.and(Some(hours))?,
            (am, pm) if am != pm && (1..=12).contains(&hours) => hours % 12 + 12 * i64::from(pm),
            _ => return None,
        };
        self.skip(" ");
        Some((hours * 60 + minutes.unwrap_or(0)) * 60 * SECOND + seconds)
            .filter(|&clock| clock <= 24 * 3600 * SECOND)
    }

    fn offset(&mut self) -> Option<i64> {
        let universal = self.eat(&["z", "utc", "gmt"]);
        let sign = if self.eat(&["+"]) { 1 } else { -i64::from(self.eat(&["-", "\u{2212}"])) };
        let minutes = match (sign, self.take_while(u8::is_ascii_digit)) {
            (0, "") if universal => 0,
            (0, _) => return None,
            (_, hours) if self.0.starts_with(':') => {
                i64::from(hours.parse::<u8>().ok()?) * 60 + self.sixtieths()?
            }
            (_, hours) if hours.len() <= 2 => hours.parse::<i64>().ok()? * 60,
            (_, both) => both
                .parse::<i64>()
                .ok()
                .filter(|hhmm| both.len() == 4 && hhmm % 100 < 60)
                .map(|hhmm| hhmm / 100 * 60 + hhmm % 100)?,
        };
        // A zone's name after the offset adds nothing to it.
        let ends = self.0.is_empty() || self.0.starts_with('[') && self.0.ends_with(']');
        (ends && minutes < 24 * 60).then_some(sign * minutes * 60 * SECOND)
    }
}

/// The commonest form, `2024-03-01T14:05:00` and then `Z` or `+01:00`, without scanning for it.
pub fn plain_rfc3339(text: &[u8]) -> Option<Written> {
    let (head, zone) = text.split_first_chunk::<19>()?;
    let pair = |high: u8, low: u8| {
        (high.is_ascii_digit() & low.is_ascii_digit())
            .then(|| i16::from(high - b'0') * 10 + i16::from(low - b'0'))
    };
    let at = |index: usize| pair(head[index], head[index + 1]);
    let minutes = |hours: i16, minutes: i16| {
        (hours < 24 && minutes < 60).then_some(i64::from(hours * 60 + minutes) * 60 * SECOND)
    };
    let [b'-', b'-', b'T' | b' ', b':', b':'] = [head[4], head[7], head[10], head[13], head[16]]
    else {
        return None;
    };
    let offset = match *zone {
        [] => None,
        [b'Z'] => Some(0),
        [sign @ (b'+' | b'-'), a, b, b':', c, d] => {
            Some(minutes(pair(a, b)?, pair(c, d)?)? * if sign == b'+' { 1 } else { -1 })
        }
        _ => return None,
    };
    let clock =
        minutes(at(11)?, at(14)?)? + i64::from(at(17).filter(|&seconds| seconds < 60)?) * SECOND;
    Some(Written { day: Day::Known([at(0)? * 100 + at(2)?, at(5)?, at(8)?]), clock, offset })
}
