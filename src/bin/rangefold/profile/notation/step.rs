//! The length of a bucket.

use super::decimal::{Decimal, Mark};
use super::fixed::Fixed;
use super::units::{DAY, HOUR, MINUTE, SECOND};
use std::str::FromStr;

#[derive(Clone, Copy)]
pub enum Step {
    Number(Fixed),
    /// In microseconds.
    Clock(i64),
    Days(i64),
    Months(i64),
}

impl FromStr for Step {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str =
            "expected a positive number, or an integer with us, ms, s, m, h, d, w, mo or y";
        let (number, unit) = text
            .split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
        let number =
            Decimal::parse(number, Mark::Point).and_then(|exact| Fixed::nearest(exact, 18));
        let number = number.filter(|number| number.digits > 0).ok_or(EXPECTED)?;
        let count = number.digits;
        let step = match unit.trim() {
            "" => return Ok(Self::Number(number)),
            _ if number.places > 0 => return Err(EXPECTED),
            "us" => Self::Clock(count),
            "ms" => Self::Clock(count.saturating_mul(1000)),
            "s" => Self::Clock(count.saturating_mul(SECOND)),
            "m" | "min" => Self::Clock(count.saturating_mul(MINUTE)),
            "h" => Self::Clock(count.saturating_mul(HOUR)),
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
    /// A number's is in its own last place.
    pub fn usual_len(self) -> i64 {
        match self {
            Self::Number(Fixed { digits: len, .. }) | Self::Clock(len) => len,
            Self::Days(days) => days.saturating_mul(DAY),
            Self::Months(months) => months.saturating_mul(DAY / 16 * 487),
        }
    }
}
