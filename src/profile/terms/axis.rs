//! What the positions of a profile mean.

use super::fixed::Fixed;
use super::time::{instant, CALENDAR, DAY};
use jiff::tz::TimeZone;
use jiff::Timestamp;
use std::ops::RangeInclusive;

/// After which the calendar repeats.
const FOUR_CENTURIES: i64 = 146_097 * DAY;

/// What a position means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Plain numbers.
    Numbers {
        /// An answer's positions count units of `10^-places`. A profile raises this as far as its
        /// numbers need, up to 18.
        places: i32,
    },
    /// Microseconds since 1970, with the days and hours of this zone.
    Time(TimeZone),
    /// Microseconds since midnight, on a day with no date. An interval that ends past 24:00 goes on
    /// from 00:00.
    Clock,
}

impl Axis {
    /// Plain numbers, with as many places as they need.
    pub const NUMBERS: Self = Self::Numbers { places: 0 };

    /// The positions that it has. For times, they are the years 0 to 9999.
    pub(crate) fn limits(&self) -> RangeInclusive<i64> {
        match self {
            Self::Numbers { .. } => i64::MIN..=i64::MAX,
            Self::Time(_) => CALENDAR.start..=CALENDAR.end - 1,
            Self::Clock => 0..=DAY,
        }
    }

    /// Returns the number that `position` stands for: for a time, its microseconds.
    pub fn number(&self, position: i64) -> Fixed {
        Fixed { digits: position.into(), places: self.places() }
    }

    /// Returns `position` as text. A time is in RFC 3339.
    pub fn show(&self, position: i64) -> String {
        let time = instant(position);
        match self {
            Self::Numbers { .. } => self.number(position).to_string(),
            // `jiff` ends a day short of 9999-12-31, which often stands for "never".
            Self::Time(_) if time == Timestamp::MAX && CALENDAR.contains(&position) => {
                let earlier = self.show(position - FOUR_CENTURIES);
                let year: u32 = earlier[..4].parse().expect("it starts with its year");
                format!("{}{}", year + 400, &earlier[4..])
            }
            Self::Time(zone) => match zone.to_offset(time) {
                // RFC 3339 has no seconds in an offset.
                offset if offset.seconds() % 60 != 0 || zone.iana_name() == Some("UTC") => {
                    time.to_string()
                }
                offset => time.display_with_offset(offset).to_string(),
            },
            Self::Clock if position == DAY => "24:00:00".to_owned(),
            Self::Clock => time.strftime("%H:%M:%S%.f").to_string(),
        }
    }

    /// UTC stands in where it has none.
    pub(crate) fn zone(&self) -> &TimeZone {
        match self {
            Self::Time(zone) => zone,
            _ => const { &TimeZone::UTC },
        }
    }

    pub(crate) fn places(&self) -> i32 {
        match self {
            Self::Numbers { places } => *places,
            _ => 0,
        }
    }
}
