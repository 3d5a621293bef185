//! Where buckets begin: at multiples of a step, on the zone's own clock and calendar.

use super::axis::{instant, Axis, DAY, SECOND};
use anyhow::{bail, Result};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::Span;
use std::ops::Range;
use std::str::FromStr;

#[derive(Clone, Copy)]
pub enum Step {
    Integer(i64),
    /// In microseconds.
    Clock(i64),
    Days(i64),
    Months(i64),
}

impl FromStr for Step {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str =
            "expected a positive integer, alone or with us, ms, s, m, h, d, w, mo or y";
        let (count, unit) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let count = count.parse::<i64>().ok().filter(|&count| count > 0).ok_or(EXPECTED)?;
        let step = match unit.trim() {
            "" => return Ok(Self::Integer(count)),
            "us" => Self::Clock(count),
            "ms" => Self::Clock(count.saturating_mul(1000)),
            "s" => Self::Clock(count.saturating_mul(SECOND)),
            "m" | "min" => Self::Clock(count.saturating_mul(60 * SECOND)),
            "h" => Self::Clock(count.saturating_mul(3600 * SECOND)),
            "d" => Self::Days(count),
            "w" => Self::Days(count.saturating_mul(7)),
            "mo" => Self::Months(count),
            "y" => Self::Months(count.saturating_mul(12)),
            _ => return Err(EXPECTED),
        };
        Some(step).filter(|step| step.usual_len() <= 366_000 * DAY).ok_or("the limit is 1000 years")
    }
}

impl Step {
    pub fn usual_len(self) -> i64 {
        match self {
            Self::Integer(len) | Self::Clock(len) => len,
            Self::Days(days) => days.saturating_mul(DAY),
            Self::Months(months) => months.saturating_mul(DAY / 16 * 487),
        }
    }
}

pub struct Buckets {
    pub step: Step,
    zone: TimeZone,
}

impl Buckets {
    pub fn new(step: Step, axis: &Axis) -> Result<Self> {
        match (step, axis) {
            (Step::Integer(_), Axis::Integers) => Ok(Self { step, zone: TimeZone::UTC }),
            (Step::Integer(count), _) => bail!("the file has dates and times, so --every needs a unit, such as {count}m or {count}d"),
            (_, Axis::Integers) => bail!("the file has plain integers, so --every takes one too; if they are Unix times, pass --epoch"),
            (_, Axis::Time(zone)) => Ok(Self { step, zone: zone.clone() }),
        }
    }

    /// The smallest run of whole buckets that holds `span`, as far as the axis goes.
    pub fn widen(&self, span: Range<i64>) -> Range<i64> {
        let last = if span.is_empty() { span.start } else { span.end - 1 };
        let axis_end = if let Step::Integer(_) = self.step {
            i64::MAX
        } else {
            instant(i64::MAX).as_microsecond()
        };
        self.start_of(span.start)..self.after(last).unwrap_or(axis_end)
    }

    /// The ends of `window`, and every edge of a bucket between them.
    pub fn edges(&self, window: Range<i64>) -> impl Iterator<Item = i64> + '_ {
        std::iter::successors(Some(window.start), move |&edge| {
            (edge < window.end)
                .then(|| self.after(edge).map_or(window.end, |next| next.min(window.end)))
        })
    }

    /// The last edge at or before `position`.
    fn start_of(&self, position: i64) -> i64 {
        if let Step::Integer(len) = self.step {
            return position.saturating_sub(position.rem_euclid(len));
        }
        let earlier = (0..20).map(|doublings| {
            position.saturating_sub(self.step.usual_len().saturating_mul(1 << doublings))
        });
        let first = earlier.filter_map(|before| self.after(before)).find(|&edge| edge <= position);
        let edges = std::iter::successors(first, |&edge| self.after(edge));
        edges.take_while(|&edge| edge <= position).last().unwrap_or(position)
    }

    /// The first edge after `position`, if the axis goes that far.
    fn after(&self, position: i64) -> Option<i64> {
        let next_multiple = |x: i64, len: i64| (x.div_euclid(len) + 1).checked_mul(len);
        let date = || self.zone.to_datetime(instant(position)).date();
        match self.step {
            Step::Integer(len) => position.checked_add(len - position.rem_euclid(len)),
            Step::Clock(len) => self.next_tick(position, len),
            Step::Days(days) => {
                // Weeks are counted from the first Monday of 1970.
                let origin = jiff::civil::date(1970, 1, if days % 7 == 0 { 5 } else { 1 });
                let first = next_multiple(date().duration_since(origin).as_hours() / 24, days)?;
                self.first_day_after(position, |more| {
                    origin.checked_add(Span::new().try_days(first + more * days).ok()?).ok()
                })
            }
            Step::Months(months) => {
                let first = next_multiple(
                    i64::from(date().year()) * 12 + i64::from(date().month()) - 1,
                    months,
                )?;
                self.first_day_after(position, |more| {
                    let month = first + more * months;
                    Date::new(
                        month.div_euclid(12).try_into().ok()?,
                        month.rem_euclid(12) as i8 + 1,
                        1,
                    )
                    .ok()
                })
            }
        }
    }

    /// The start of `day(0)`; or of `day(1)`, where clocks went back across that midnight.
    fn first_day_after(&self, position: i64, day: impl Fn(i64) -> Option<Date>) -> Option<i64> {
        let start = |more| Some(self.zone.to_timestamp(day(more)?.into()).ok()?.as_microsecond());
        (0..2).filter_map(start).find(|&start| start > position)
    }

    /// When the local clock next shows a multiple of `len`, or jumps forward over one.
    fn next_tick(&self, mut position: i64, len: i64) -> Option<i64> {
        let clock = |position: i64| {
            position
                .checked_add(i64::from(self.zone.to_offset(instant(position)).seconds()) * SECOND)
        };
        loop {
            let now = clock(position)?;
            let wait = len - now.rem_euclid(len);
            let change = self
                .zone
                .following(instant(position))
                .next()
                .map(|change| change.timestamp().as_microsecond());
            match change.filter(|&change| change <= position + wait) {
                None => {
                    return Some(position + wait)
                        .filter(|&tick| instant(tick).as_microsecond() == tick)
                }
                Some(change) if clock(change)? >= now + wait || clock(change)? % len == 0 => {
                    return Some(change)
                }
                Some(change) => position = change,
            }
        }
    }
}
