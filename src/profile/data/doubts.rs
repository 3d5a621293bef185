//! Times that were summed rightly, but may not be what was meant. Nothing here changes a number.

use super::profile::Profile;
use super::table::Lack;
use crate::profile::terms::time::{is_day_start, DAY};
use crate::profile::{Axis, Note};
use std::ops::Range;

const YEAR: u64 = 366 * DAY as u64;

impl Profile {
    /// What looks like a mistake in the intervals that it was built from. Takes O(n).
    pub(crate) fn doubts(&self) -> Vec<Note> {
        let (table, axis) = (&*self.table, &self.axis);
        let rows = (0..table.len()).filter(|&row| table.lack(row) == Lack::Nothing);
        let spans = rows.map(|row| table.span(row));
        let far = self.window[1].is_none().then(|| far_end(spans.clone(), axis)).flatten();
        let doubts = [
            zero_days(spans.clone(), axis),
            no_length(spans.clone(), axis),
            far.map(|end| Note::FarEnd(axis.show(end))),
            fine_unix_unit(spans, axis).map(Note::UnixTimes),
        ];
        doubts.into_iter().flatten().collect()
    }
}

fn zero_days(spans: impl Iterator<Item = Range<i64>>, axis: &Axis) -> Option<Note> {
    const TEN_YEARS: i64 = 3653 * DAY;
    // From which Unix, SQL Server, spreadsheets and Windows count.
    const ZERO_DAYS: [i64; 4] = [0, -25_567, -25_569, -134_774];
    let Axis::Time(_) = axis else { return None };
    let long = spans.filter(|span| span.end - span.start > TEN_YEARS);
    let count = long
        .filter(|span| ZERO_DAYS.iter().any(|day| (span.start - day * DAY).abs() < DAY))
        .count();
    (count > 0).then_some(Note::ZeroDay(count))
}

fn no_length(mut spans: impl Iterator<Item = Range<i64>> + Clone, axis: &Axis) -> Option<Note> {
    let is_whole = |end: i64| match axis {
        Axis::Numbers { places } => end % 10i64.pow(*places as u32) == 0,
        Axis::Time(zone) => is_day_start(end, zone),
        Axis::Clock => false,
    };
    // One end usually settles it.
    spans.clone().next().filter(|first| is_whole(first.end))?;
    let count = spans.clone().filter(Range::is_empty).count();
    let all = spans.clone().all(|span| span.is_empty());
    (count > 0 && spans.all(|span| is_whole(span.end))).then_some(Note::NoLength { count, all })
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
    let Axis::Numbers { .. } = axis else { return None };
    let starts = spans.map(|span| axis.number(span.start).float());
    let fits = |scale: f64| starts.clone().all(|start| (6.3e8..4.2e9).contains(&(start / scale)));
    starts.clone().next()?;
    [("ms", 1e3), ("us", 1e6), ("ns", 1e9)]
        .into_iter()
        .find(|&(_, scale)| fits(scale))
        .map(|unit| unit.0)
}
