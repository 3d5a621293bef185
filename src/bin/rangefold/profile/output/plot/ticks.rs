//! Round positions and levels, with their labels.

use super::canvas::LETTER;
use super::words::separated;
use anyhow::Result;
use jiff::tz::TimeZone;
use rangefold::profile::front::bucket_edges;
use rangefold::profile::front::time::{local, DAY, HOUR, MINUTE, SECOND};
use rangefold::profile::{Axis, Fixed, Step};
use std::ops::Range;

/// 1, 2, 5, 10 and so on, up to so many digits.
fn round_numbers(digits: u32) -> impl Iterator<Item = i64> {
    (0..digits).flat_map(|power| [1, 2, 5].map(|first| first * 10i64.pow(power)))
}

/// From short to long.
fn steps(axis: &Axis) -> Vec<Step> {
    if let &Axis::Numbers { places } = axis {
        let step = |digits: i64| Step::Number(Fixed { digits: digits.into(), places });
        return round_numbers(19).map(step).collect();
    }
    let sixtieths =
        [SECOND, MINUTE].into_iter().flat_map(|unit| [1, 5, 15, 30].map(|count| count * unit));
    let clock = round_numbers(6).chain(sixtieths).chain([1, 3, 6, 12].map(|count| count * HOUR));
    let months = [1, 2, 3, 6].into_iter().chain(round_numbers(4).map(|years| 12 * years));
    clock
        .map(Step::Clock)
        .chain([1, 2, 7, 14].map(Step::Days))
        .chain(months.map(Step::Months))
        .collect()
}

/// A label that tells apart positions a `step` from each other.
fn label(axis: &Axis, step: Step, position: i64) -> String {
    let format = match (step, axis) {
        (Step::Clock(len), _) if len < SECOND => "%H:%M:%S%.f",
        (Step::Clock(len), _) if len < MINUTE => "%H:%M:%S",
        (_, Axis::Clock) if position == DAY => "24:00",
        (_, Axis::Clock) => "%H:%M",
        (Step::Clock(_), _) => "%-d %b %H:%M",
        (Step::Days(_), _) => "%-d %b %Y",
        (Step::Months(months), _) if months < 12 => "%b %Y",
        _ => "%Y",
    };
    match axis {
        Axis::Numbers { .. } => separated(&axis.show(position)),
        Axis::Time(zone) => local(position, zone).strftime(format).to_string(),
        Axis::Clock => local(position, &TimeZone::UTC).strftime(format).to_string(),
    }
}

/// As many in `span` as have room in `width` pixels.
pub fn positions(axis: &Axis, span: &Range<i64>, width: i32) -> Result<Vec<(i64, String)>> {
    let steps = steps(axis);
    let has_room = |&step: &Step| {
        let letters = label(axis, step, span.start).len().max(label(axis, step, span.end).len());
        let most = width / (LETTER * (letters as i32 + 2)).max(70);
        span.end.abs_diff(span.start).div_ceil(step.usual_len() as u64) <= most as u64
    };
    let step = steps.iter().copied().find(has_room).unwrap_or(steps[steps.len() - 1]);
    Ok(bucket_edges(axis, step, span.clone())?
        .map(|edge| (edge, label(axis, step, edge)))
        .collect())
}

/// Round levels that reach from 0 to all of `shown`. A panel that `is_tall` has room for more.
pub fn levels(shown: impl Iterator<Item = f64>, is_tall: bool) -> Vec<(f64, String)> {
    let (low, high) =
        shown.fold((0.0, 0.0), |(low, high), level| (level.min(low), level.max(high)));
    let high = if high > low { high } else { low + 1.0 };
    let least = (high - low) / if is_tall { 7.0 } else { 4.0 };
    let places = -least.log10().floor() as i32;
    let is_enough = |&digits: &i128| Fixed { digits, places }.float() >= least;
    let step = Fixed { digits: [1, 2, 5].into_iter().find(is_enough).unwrap_or(10), places };
    // A level that is a tick, but for a float's last bit, needs none beyond it.
    let (first, last) = ((low / step.float() + 1e-9).floor(), (high / step.float() - 1e-9).ceil());
    let tick = |count: i128| {
        let level = Fixed { digits: count * step.digits, places };
        let label = match level.floor(places.max(0)) {
            Some(digits) if places.abs() < 7 || digits == 0 => {
                separated(&Fixed { digits, places: places.max(0) }.to_string())
            }
            _ => format!("{}e{}", level.digits, -places),
        };
        (level.float(), label)
    };
    (first as i128..=last as i128).map(tick).collect()
}
