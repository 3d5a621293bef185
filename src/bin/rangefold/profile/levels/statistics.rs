//! What can be said of a level over one span, or over all the occurrences of a slot.

use super::level::Level;
use crate::profile::axis::Axis;
use crate::profile::notation::{Decimal, Statistic, HOUR};
use crate::profile::options::Named;
use rangefold::load::Load;
use std::ops::Range;

pub struct Statistics {
    pub min: Decimal,
    pub max: Decimal,
    pub max_at: i64,
    pub mean: f64,
    pub stddev: f64,
    /// One for each of `--above`, and of `--stats`.
    pub above: Vec<f64>,
    pub more: Vec<Figure>,
}

#[derive(Clone, Copy)]
pub enum Figure {
    Exact(Decimal),
    Float(f64),
}

impl Figure {
    pub fn float(self) -> f64 {
        match self {
            Self::Exact(number) => number.float(),
            Self::Float(number) => number,
        }
    }
}

/// `None` if `spans`, which are in order and inside the window, have no length.
pub fn statistics(
    level: &Level,
    spans: &[Range<i64>],
    axis: &Axis,
    asked: &[Named<Statistic>],
) -> Option<Statistics> {
    let (load, span) = match spans {
        [span] => (&level.load, span.clone()),
        _ => (&end_to_end(&level.load, spans), 0..i64::MAX),
    };
    let (summary, unit) = (load.fold(span.clone()), 10f64.powi(level.places));
    let mut max_at = load.max_at(span.clone())?;
    if spans.len() > 1 {
        max_at = position_in(spans, max_at)?;
    }
    let count = |times: &[i64]| {
        let before = |end: i64| times.partition_point(|&time| time < end);
        let count: usize = spans.iter().map(|span| before(span.end) - before(span.start)).sum();
        Figure::Exact(Decimal { digits: count as i128, places: 0 })
    };
    let figure = |stat: &Named<Statistic>| {
        Some(match (stat.value, axis) {
            (Statistic::Quantile(share), _) => {
                Figure::Exact(level.decimal(load.quantile(span.clone(), share)?))
            }
            (Statistic::Arrivals, _) => count(&level.arrivals),
            (Statistic::Departures, _) => count(&level.departures),
            (Statistic::Total, Axis::Numbers { places }) => {
                Figure::Exact(Decimal { digits: summary.sum(), places: level.places + places })
            }
            (Statistic::Total, _) => Figure::Float(summary.sum() as f64 / (unit * HOUR as f64)),
        })
    };
    let share = |over: &Load| {
        spans.iter().map(|span| over.fold(span.clone()).sum()).sum::<i128>() as f64
            / summary.count() as f64
    };
    Some(Statistics {
        min: level.decimal(summary.min()?),
        max: level.decimal(summary.max()?),
        max_at,
        mean: summary.mean()? / unit,
        stddev: summary.variance()?.sqrt() / unit,
        above: level.above.iter().map(share).collect(),
        more: asked.iter().map(figure).collect::<Option<_>>()?,
    })
}

/// The load over `spans`, laid one after another from 0.
fn end_to_end(load: &Load, spans: &[Range<i64>]) -> Load {
    let (len, mut end) = (spans.iter().map(|span| span.end - span.start).sum(), 0);
    let steps = spans.iter().flat_map(|span| load.steps(span.clone())).map(|step| {
        let start = end;
        end += step.range.end - step.range.start;
        (start..end, step.value)
    });
    Load::new(0..len, steps).expect("steps do not overlap, so their sum fits")
}

/// Where `offset` falls, with `spans` laid end to end.
fn position_in(spans: &[Range<i64>], mut offset: i64) -> Option<i64> {
    spans.iter().find_map(|span| {
        let position = span.start + offset;
        offset -= span.end - span.start;
        (offset < 0).then_some(position)
    })
}
