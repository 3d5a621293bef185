//! What can be said of a level over one span, or over all the occurrences of a slot.

use super::level::Level;
use crate::profile::axis::Axis;
use crate::profile::notation::{Decimal, Statistic, HOUR};
use crate::profile::options::Named;
use rangefold::int::{Moments, MomentsSummary};
use rangefold::load::Load;
use rangefold::Summarize;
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

/// What the statistics of a span or a slot are made from, in the level's own units.
#[derive(Clone)]
pub(super) struct Measures {
    pub(super) summary: MomentsSummary,
    pub(super) max_at: i64,
    /// The time over each threshold.
    pub(super) above: Vec<u64>,
    /// Of arrivals, and of departures.
    pub(super) counts: [usize; 2],
    /// Each level with a time that it lasts, if there are quantiles to find.
    pub(super) steps: Vec<(i64, u64)>,
}

impl Measures {
    pub(super) fn empty(level: &Level) -> Self {
        let above = vec![0; level.above.len()];
        Self { summary: Moments.empty(), max_at: 0, above, counts: [0; 2], steps: Vec::new() }
    }

    pub(super) fn of(level: &Level, span: Range<i64>, asked: &[Named<Statistic>]) -> Self {
        let count = |times: &Vec<i64>| {
            let before = |end: i64| times.partition_point(|&time| time < end);
            before(span.end) - before(span.start)
        };
        let has_quantiles = asked.iter().any(|stat| matches!(stat.value, Statistic::Quantile(_)));
        let steps = level.load.steps(if has_quantiles { span.clone() } else { 0..0 });
        Self {
            summary: level.load.fold(span.clone()),
            max_at: level.load.max_at(span.clone()).unwrap_or_default(),
            above: level.above.iter().map(|over| over.fold(span.clone()).sum() as u64).collect(),
            counts: [&level.arrivals, &level.departures].map(count),
            steps: steps
                .map(|step| (step.value, step.range.end.abs_diff(step.range.start)))
                .collect(),
        }
    }

    /// `None` if they cover no time.
    pub(super) fn statistics(
        self,
        level: &Level,
        axis: &Axis,
        asked: &[Named<Statistic>],
    ) -> Option<Statistics> {
        let (summary, unit) = (self.summary, 10f64.powi(level.places));
        let count =
            |end: usize| Figure::Exact(Decimal { digits: self.counts[end] as i128, places: 0 });
        let times_time = |digits: i128, places: i32| match axis {
            Axis::Numbers { places: more } => {
                Figure::Exact(Decimal { digits, places: places + more })
            }
            _ => Figure::Float(digits as f64 / (10f64.powi(places) * HOUR as f64)),
        };
        let figure = |stat: &Named<Statistic>| {
            Some(match stat.value {
                Statistic::Quantile(share) => {
                    Figure::Exact(level.decimal(quantile(&self.steps, share)?))
                }
                Statistic::Arrivals => count(0),
                Statistic::Departures => count(1),
                Statistic::Total => times_time(summary.sum(), level.places),
                Statistic::Length => times_time(summary.count().into(), 0),
            })
        };
        Some(Statistics {
            min: level.decimal(summary.min()?),
            max: level.decimal(summary.max()?),
            max_at: self.max_at,
            mean: summary.mean()? / unit,
            stddev: summary.variance()?.sqrt() / unit,
            above: self.above.iter().map(|&time| time as f64 / summary.count() as f64).collect(),
            more: asked.iter().map(figure).collect::<Option<_>>()?,
        })
    }
}

fn quantile(steps: &[(i64, u64)], share: f64) -> Option<i64> {
    let mut end = i64::MIN;
    let end_to_end = steps.iter().map(|&(level, len)| {
        let start = end;
        end = end.wrapping_add_unsigned(len);
        (start..end, level)
    });
    Load::new(i64::MIN..i64::MAX, end_to_end).ok()?.quantile(i64::MIN..end, share)
}
