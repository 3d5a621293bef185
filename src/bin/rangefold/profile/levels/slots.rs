//! Cuts a window into the slots of a day or a week, by the zone's clock.

use crate::profile::axis::instant;
use crate::profile::notation::{Cycle, DAY, SECOND};
use jiff::tz::TimeZone;
use std::ops::Range;

/// 1970 began on a Thursday.
const SINCE_MONDAY: i64 = 3 * DAY;

/// For each slot of `len`, when the clock is in it: twice in an hour that repeats, and never in one
/// that is skipped.
pub fn occurrences(
    cycle: Cycle,
    len: i64,
    window: Range<i64>,
    zone: &TimeZone,
) -> Vec<Vec<Range<i64>>> {
    let mut slots = vec![Vec::new(); (cycle.len() / len) as usize];
    let changes =
        zone.following(instant(window.start)).map(|change| change.timestamp().as_microsecond());
    let mut now = window.start;
    for change in changes.take_while(|&change| change < window.end).chain([window.end]) {
        let shift = i64::from(zone.to_offset(instant(now)).seconds()) * SECOND + SINCE_MONDAY;
        while now < change {
            let offset = (now + shift).rem_euclid(cycle.len());
            let end = change.min(now + len - offset % len);
            slots[(offset / len) as usize].push(now..end);
            now = end;
        }
    }
    slots
}
