//! What the positions of a profile mean.

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

pub const SECOND: i64 = 1_000_000;
pub const DAY: i64 = 86_400 * SECOND;

/// 9999-12-29 in UTC. Rows may go on to the end of that year, but a window cannot.
pub const LAST_SHOWN: i64 = 2_932_894 * DAY;

#[derive(Clone)]
pub enum Axis {
    Integers,
    /// Microseconds since 1970, shown in this zone.
    Time(TimeZone),
}

impl Axis {
    /// A time is in RFC 3339.
    pub fn show(&self, position: i64) -> String {
        match self {
            Self::Integers => position.to_string(),
            Self::Time(zone) if zone.iana_name() == Some("UTC") => instant(position).to_string(),
            Self::Time(zone) => {
                instant(position).display_with_offset(zone.to_offset(instant(position))).to_string()
            }
        }
    }
}

/// The nearest instant that the calendar has.
pub fn instant(position: i64) -> Timestamp {
    Timestamp::from_microsecond(position).unwrap_or(if position < 0 {
        Timestamp::MIN
    } else {
        Timestamp::MAX
    })
}

pub fn local(position: i64, zone: &TimeZone) -> ZonedDateTime {
    instant(position).to_zoned_datetime(zone.clone())
}
