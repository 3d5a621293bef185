//! Times as microseconds since 1970. The command compiles this file too, so that it need not be public.

use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use std::ops::Range;

pub const SECOND: i64 = 1_000_000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// The years that RFC 3339 has.
pub const CALENDAR: Range<i64> = -719_528 * DAY..2_932_899 * DAY;

pub const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/// The nearest instant that the calendar has.
pub fn instant(position: i64) -> Timestamp {
    let nearest = if position < 0 { Timestamp::MIN } else { Timestamp::MAX };
    Timestamp::from_microsecond(position).unwrap_or(nearest)
}

pub fn local(position: i64, zone: &TimeZone) -> ZonedDateTime {
    instant(position).to_zoned_datetime(zone.clone())
}

pub fn is_day_start(position: i64, zone: &TimeZone) -> bool {
    let time = local(position, zone);
    time.time() == Time::MIN || day_start(time.date(), zone) == Some(position)
}

/// It is not midnight where the clocks jump over that.
pub fn day_start(day: Date, zone: &TimeZone) -> Option<i64> {
    Some(day.to_zoned_datetime(zone.clone()).ok()?.timestamp().as_microsecond())
}
