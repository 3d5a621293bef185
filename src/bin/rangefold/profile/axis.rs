//! What the positions of a profile mean.

use super::notation::{Decimal, DAY};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

/// 9999-12-29 in UTC. Rows may go on to the end of that year, but a window cannot.
pub const LAST_SHOWN: i64 = 2_932_894 * DAY;

#[derive(Clone)]
pub enum Axis {
    /// Units of `10^-places`.
    Numbers { places: i32 },
    /// Microseconds since 1970, shown in this zone.
    Time(TimeZone),
    /// Microseconds since midnight, on a day with no date.
    Clock,
}

impl Axis {
    pub fn is_numbers(&self) -> bool {
        matches!(self, Self::Numbers { .. })
    }

    /// A time is in RFC 3339.
    pub fn show(&self, position: i64) -> String {
        let time = instant(position);
        match self {
            &Self::Numbers { places } => Decimal { digits: position.into(), places }.to_string(),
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

pub fn is_day_start(position: i64, zone: &TimeZone) -> bool {
    let time = zone.to_datetime(instant(position));
    time.time() == jiff::civil::Time::MIN || day_start(time.date(), zone) == Some(position)
}

/// It is not midnight where the clocks jump over that.
pub fn day_start(day: Date, zone: &TimeZone) -> Option<i64> {
    Some(day.to_zoned_datetime(zone.clone()).ok()?.timestamp().as_microsecond())
}
