//! Hours that come round each week, such as opening hours.

use super::time::{DAY, HOUR, MINUTE, SECOND, WEEK};
use crate::profile::Error;
use std::ops::Range;
use std::str::FromStr;

const DAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// Some hours of the week, on a zone's clock.
///
/// As text they are days, times of day or both: `Sat,Sun`, `22:00-06:00` or
/// `Mon-Fri 08:00-12:00,13:00-17:00`. Hours that pass midnight belong to the day on which they start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hours {
    /// From midnight on Monday. One that starts on Sunday may pass the week's end.
    spans: Vec<Range<i64>>,
    pub(crate) names_days: bool,
}

impl Hours {
    /// Within one week from midnight on Monday, in any order.
    pub(crate) fn spans(&self) -> impl Iterator<Item = Range<i64>> + '_ {
        let parts = |span: &Range<i64>| [span.start..span.end.min(WEEK), 0..span.end - WEEK];
        self.spans.iter().flat_map(parts).filter(|part| !part.is_empty())
    }

    fn parse(text: &str) -> Option<Self> {
        let (days, times) =
            text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
        let (days, names_days) = (days.trim(), !days.trim().is_empty());
        let days = match names_days {
            true => days.split(',').map(weekdays).collect::<Option<Vec<_>>>()?.concat(),
            false => (0..7).collect(),
        };
        let times = if names_days && times.is_empty() { "00:00-24:00" } else { times };
        let times: Vec<_> = times.split(',').map(times_of_day).collect::<Option<_>>()?;
        let on =
            |day: i64| times.iter().map(move |span| day * DAY + span.start..day * DAY + span.end);
        Some(Self { spans: days.into_iter().flat_map(on).collect(), names_days })
    }
}

impl FromStr for Hours {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text).ok_or(Error::BadHours)
    }
}

/// `Sat`, or `Fri-Mon`, as days from Monday.
fn weekdays(text: &str) -> Option<Vec<i64>> {
    let day = |name: &str| {
        let name = name.trim().to_ascii_lowercase();
        (0..).zip(DAYS).find(|day| name.len() >= 2 && day.1.starts_with(&name)).map(|day| day.0)
    };
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let (first, last): (i64, i64) = (day(first)?, day(last)?);
    Some((0..=(last - first).rem_euclid(7)).map(|later| (first + later) % 7).collect())
}

/// `22:00-06:00`. Two that are equal could mean no time or a whole day.
fn times_of_day(text: &str) -> Option<Range<i64>> {
    let (start, end) = text.split_once(['-', '–'])?;
    let (start, end) = (time_of_day(start).filter(|&start| start < DAY)?, time_of_day(end)?);
    (start != end).then_some(start..if end < start { end + DAY } else { end })
}

fn time_of_day(text: &str) -> Option<i64> {
    let number = |text: &str, least_digits: usize| {
        let are_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        let is_plain = are_digits && (least_digits..=2).contains(&text.len());
        text.parse::<i64>().ok().filter(|&number| is_plain && number < 60)
    };
    let (hours, rest) = text.trim().split_once(':')?;
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "00"));
    let time =
        number(hours, 1)? * HOUR + number(minutes, 2)? * MINUTE + number(seconds, 2)? * SECOND;
    (time <= DAY).then_some(time)
}
