//! Times that suggest a missing option.

use crate::profile::axis::{is_day_start, Axis};
use crate::profile::notation::{Decimal, Step, DAY, SECOND};
use crate::profile::notes::Notes;
use crate::profile::options::Options;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use std::ops::Range;

const YEAR: u64 = 366 * DAY as u64;

/// What cells showed that their positions no longer do.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Signs {
    /// The offset of some time, if any has one that is not 0.
    pub offset: i64,
    /// Whether `--inclusive-end` met a time other than 00:00 or 24:00.
    pub timed_last_day: bool,
}

impl Signs {
    pub fn see_zone(&mut self, zone: &TimeZone, date: Date) {
        if let (0, Ok(day)) = (self.offset, date.to_zoned_datetime(zone.clone())) {
            self.offset = i64::from(day.offset().seconds()) * SECOND;
        }
    }

    pub fn add(&mut self, other: Self) {
        self.offset = if other.offset == 0 { self.offset } else { other.offset };
        self.timed_last_day |= other.timed_last_day;
    }
}

/// `spans` are those of the rows that have both ends.
pub fn note_times(
    spans: impl Iterator<Item = Range<i64>> + Clone,
    axis: &Axis,
    is_bed: bool,
    signs: Signs,
    options: &Options,
    notes: &mut Notes,
) {
    notes.add_if(
        moves_buckets(signs.offset, options),
        "the times have offsets, but the days and hours are those of UTC; for local ones, pass --tz",
    );
    notes.add_if(
        signs.timed_last_day,
        "some ends have a time of day, but under --inclusive-end the whole of that day counts",
    );
    if options.duration.is_none() && !options.inclusive_end {
        notes.count(
            whole_and_empty(spans.clone(), axis, is_bed),
            "row",
            "of no length: nothing was added; if the end's day, or integer, counts too, pass --inclusive-end",
        );
    }
    if options.to.is_none() && options.regions.is_none() && !is_bed {
        if let Some(end) = far_end(spans.clone(), axis) {
            let end = axis.show(end);
            notes.add(format_args!("an end at {end} lies so far past the others that it makes nearly all of the window; if it stands for no end, pass the cell to --null"));
        }
    }
    if let Some(unit) = options.duration.as_ref().and_then(|_| fine_unix_unit(spans, axis)) {
        notes.add(format_args!("the starts look like Unix times in {unit}, and the durations were added to them as they are; to read them as times, pass --epoch {unit}"));
    }
}

/// Whether a zone with this `offset` would put times into other buckets or slots.
fn moves_buckets(offset: i64, options: &Options) -> bool {
    let period = match options.every.filter(|_| options.tz.is_none()) {
        Some(Step::Clock(len)) if options.cycle.is_none() => len,
        Some(_) => DAY,
        None => return false,
    };
    offset % period != 0
}

/// How many spans have no length, if all ends are whole days or integers. BED may have a few.
fn whole_and_empty(
    mut spans: impl Iterator<Item = Range<i64>> + Clone,
    axis: &Axis,
    is_bed: bool,
) -> usize {
    let is_whole = |end: i64| match axis {
        Axis::Numbers { places } => end % 10i64.pow(*places as u32) == 0,
        Axis::Time(zone) => is_day_start(end, zone),
        Axis::Clock => false,
    };
    let empty = spans.clone().filter(Range::is_empty).count();
    let is_odd = empty > 0 && spans.all(|span| is_whole(span.end) && (span.is_empty() || !is_bed));
    if is_odd {
        empty
    } else {
        0
    }
}

/// The first of the ends that lie far beyond every other time.
fn far_end(spans: impl Iterator<Item = Range<i64>> + Clone, axis: &Axis) -> Option<i64> {
    let all = spans.clone().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
    let tenth = all.start.saturating_add_unsigned(all.end.abs_diff(all.start) / 10);
    let (mut near, mut far, mut ends_near) = (all.start, all.end, false);
    for span in spans {
        if span.start > tenth {
            return None;
        }
        if span.end > tenth {
            (near, far) = (near.max(span.start), far.min(span.end));
        } else {
            (near, ends_near) = (near.max(span.end), true);
        }
    }
    let (gap, rest) = (far.abs_diff(near), near.abs_diff(all.start).max(1));
    // One long row among short ones is usual, so it takes more than that.
    let is_far = match axis {
        Axis::Time(_) => {
            near > all.start && gap / 9 >= rest && gap > if ends_near { YEAR } else { 70 * YEAR }
        }
        Axis::Numbers { .. } => {
            let text = axis.show(far);
            let is_nines = text.len() >= 3 && text.bytes().all(|digit| digit == b'9');
            ends_near && gap / if is_nines { 9 } else { 999 } >= rest
        }
        Axis::Clock => false,
    };
    is_far.then_some(far)
}

/// The unit in which all starts would be Unix times from 1990 to 2100, if it is finer than seconds.
fn fine_unix_unit(
    spans: impl Iterator<Item = Range<i64>> + Clone,
    axis: &Axis,
) -> Option<&'static str> {
    let &Axis::Numbers { places } = axis else { return None };
    let starts = spans.map(|span| Decimal { digits: span.start.into(), places }.float());
    let fits = |scale: f64| starts.clone().all(|start| (6.3e8..4.2e9).contains(&(start / scale)));
    starts.clone().next()?;
    [("ms", 1e3), ("us", 1e6), ("ns", 1e9)]
        .into_iter()
        .find(|&(_, scale)| fits(scale))
        .map(|unit| unit.0)
}
