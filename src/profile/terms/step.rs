//! The length of a bucket.

use super::fixed::{Fixed, POSITION_PLACES};
use super::time::{DAY, HOUR, MINUTE, SECOND};
use crate::profile::error::{require, Error};
use std::str::FromStr;

/// A positive length, of at most 1000 years. As text it is such as `2.5`, `15m`, `1d`, `1w` or `3mo`.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// On an axis of numbers.
    Number(Fixed),
    /// Microseconds of the zone's clock.
    Clock(i64),
    /// Days of its calendar. Whole weeks start on Monday.
    Days(i64),
    /// Months of its calendar.
    Months(i64),
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, unit) = text
            .split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
        let number = number.parse().ok().and_then(|exact: Fixed| exact.fitted(POSITION_PLACES));
        let number = number.filter(|number| number.digits > 0).ok_or(Error::BadStep)?;
        let count = number.digits as i64;
        let step = match unit.trim() {
            "" => return Ok(Self::Number(number)),
            _ if number.places > 0 => return Err(Error::BadStep),
            "us" => Self::Clock(count),
            "ms" => Self::Clock(count.saturating_mul(1000)),
            "s" => Self::Clock(count.saturating_mul(SECOND)),
            "m" | "min" => Self::Clock(count.saturating_mul(MINUTE)),
            "h" => Self::Clock(count.saturating_mul(HOUR)),
            "d" => Self::Days(count),
            "w" => Self::Days(count.saturating_mul(7)),
            "mo" => Self::Months(count),
            "y" => Self::Months(count.saturating_mul(12)),
            _ => return Err(Error::BadStep),
        };
        step.checked()
    }
}

impl Step {
    pub(crate) fn checked(self) -> Result<Self, Error> {
        require(self.usual_len() > 0, Error::BadStep)?;
        let is_short = matches!(self, Self::Number(_)) || self.usual_len() <= 366_000 * DAY;
        is_short.then_some(self).ok_or(Error::LongStep)
    }

    /// Returns its microseconds, with days of 24 hours and average months; or a number's digits.
    pub fn usual_len(self) -> i64 {
        match self {
            Self::Number(len) => len.digits.clamp(0, i64::MAX.into()) as i64,
            Self::Clock(len) => len,
            Self::Days(days) => days.saturating_mul(DAY),
            Self::Months(months) => months.saturating_mul(DAY / 16 * 487),
        }
    }
}
