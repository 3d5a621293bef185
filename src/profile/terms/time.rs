//! Times as microseconds since 1970.

use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use std::ops::Range;

/// In microseconds.
pub const SECOND: i64 = 1_000_000;
/// Likewise.
pub const MINUTE: i64 = 60 * SECOND;
/// Likewise.
pub const HOUR: i64 = 60 * MINUTE;
/// Likewise.
pub const DAY: i64 = 24 * HOUR;
pub(crate) const WEEK: i64 = 7 * DAY;

/// The years that RFC 3339 has.
pub(crate) const CALENDAR: Range<i64> = -719_528 * DAY..2_932_899 * DAY;

/// As a slot of a week names them.
pub const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/// The nearest instant that the calendar has.
pub(crate) fn instant(position: i64) -> Timestamp {
    let nearest = if position < 0 { Timestamp::MIN } else { Timestamp::MAX };
    Timestamp::from_microsecond(position).unwrap_or(nearest)
}

/// Returns what the clocks of `zone` show at `position`.
pub fn local(position: i64, zone: &TimeZone) -> ZonedDateTime {
    instant(position).to_zoned_datetime(zone.clone())
}

/// Returns the microseconds from when a clock showed 1970 until it showed the start of `day`.
#[inline(always)]
pub fn midnight(day: Date) -> i64 {
    day.duration_since(jiff::civil::date(1970, 1, 1)).as_secs() * SECOND
}

pub(crate) fn is_day_start(position: i64, zone: &TimeZone) -> bool {
    let time = local(position, zone);
    time.time() == Time::MIN || day_start(time.date(), zone) == Some(position)
}

/// It is not midnight where the clocks jump over that.
pub(crate) fn day_start(day: Date, zone: &TimeZone) -> Option<i64> {
    Some(day.to_zoned_datetime(zone.clone()).ok()?.timestamp().as_microsecond())
}

/// Where each stretch of one offset in `window` ends, and what moves its times onto a clock that
/// started at midnight on a Monday.
pub(crate) fn week_shifts(window: Range<i64>, zone: &TimeZone) -> Vec<(i64, i64)> {
    /// 1970 began on a Thursday.
    const SINCE_MONDAY: i64 = 3 * DAY;
    let changes = zone.following(instant(window.start));
    let ends = changes.map(|change| change.timestamp().as_microsecond());
    let offset = |end: i64| i64::from(zone.to_offset(instant(end - 1)).seconds()) * SECOND;
    let ends = ends.take_while(|&end| end < window.end).chain([window.end]);
    ends.map(|end| (end, offset(end) + SINCE_MONDAY)).collect()
}
