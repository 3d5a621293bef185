//! What can be said of a level over one span, or over all the occurrences of a slot.

use super::question::Question;
use crate::int::{Moments, MomentsSummary};
use crate::load::{quantile, Load};
use crate::profile::data::{Group, Level, Tally};
use crate::profile::time::HOUR;
use crate::profile::{Axis, Decimal, Profile, Statistic};
use crate::Summarize;
use std::ops::Range;
use std::sync::Arc;

/// What the level does in one [`Row`](super::Row). Every instant weighs the same.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The least level.
    pub min: Decimal,
    /// The greatest.
    pub max: Decimal,
    /// The first position at which it is reached.
    pub max_at: i64,
    /// The mean.
    pub mean: f64,
    /// The population's deviation.
    pub stddev: f64,
    /// The share of the time over each of the question's thresholds.
    pub above: Vec<f64>,
    /// One for each of the question's statistics.
    pub more: Vec<Figure>,
}

/// The value of a [`Statistic`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// A level, a count, or a total or length on an axis of numbers.
    Exact(Decimal),
    /// A total or length in hours.
    Float(f64),
}

impl Figure {
    /// Returns the nearest float.
    pub fn float(self) -> f64 {
        match self {
            Self::Exact(number) => number.float(),
            Self::Float(number) => number,
        }
    }
}

/// All that a question reads of one group.
pub(super) struct Gauge {
    pub(super) level: Arc<Level>,
    /// For each threshold, 1 where the level is over it.
    pub(super) above: Vec<Load>,
    /// Of arrivals, and of departures.
    pub(super) tallies: Arc<[Tally; 2]>,
}

impl Gauge {
    pub(super) fn new(
        profile: &Profile,
        group: &Group,
        window: Range<i64>,
        question: &Question,
    ) -> Self {
        let level = profile.level(group, window.clone());
        let over = |&threshold: &Decimal| {
            let episodes = level.episodes(window.clone(), threshold).map(|span| (span, 1));
            Load::new(window.clone(), episodes).expect("episodes do not overlap")
        };
        let above = question.above.iter().map(over).collect();
        Self { level, above, tallies: profile.tallies(group, question.counts()) }
    }

    pub(super) fn measure(&self, span: Range<i64>, has_quantiles: bool) -> Measures {
        let load = &self.level.load;
        let steps = load.steps(if has_quantiles { span.clone() } else { 0..0 });
        let (summary, max_at) = load.fold_with_peak(span.clone());
        Measures {
            summary,
            max_at: max_at.unwrap_or_default(),
            above: self.above.iter().map(|over| over.fold(span.clone()).sum() as u64).collect(),
            counts: self.tallies.each_ref().map(|tally| tally.count(&span)),
            steps: steps
                .map(|step| (step.value, step.range.end.abs_diff(step.range.start)))
                .collect(),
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
    pub(super) counts: [u64; 2],
    /// Each level with a time that it lasts, if there are quantiles to find.
    pub(super) steps: Vec<(i64, u64)>,
}

impl Measures {
    pub(super) fn empty(gauge: &Gauge) -> Self {
        let above = vec![0; gauge.above.len()];
        Self { summary: Moments.empty(), max_at: 0, above, counts: [0; 2], steps: Vec::new() }
    }

    /// `None` if they cover no time.
    pub(super) fn statistics(
        mut self,
        level: &Level,
        axis: &Axis,
        asked: &[Statistic],
    ) -> Option<Statistics> {
        let (summary, unit) = (self.summary, 10f64.powi(level.places));
        let count =
            |side: usize| Figure::Exact(Decimal { digits: self.counts[side].into(), places: 0 });
        let times_time = |digits: i128, places: i32| match axis {
            Axis::Numbers { places: more } => {
                Figure::Exact(Decimal { digits, places: places + more })
            }
            _ => Figure::Float(digits as f64 / (10f64.powi(places) * HOUR as f64)),
        };
        let figure = |stat: &Statistic| match *stat {
            Statistic::Quantile(share) => {
                Figure::Exact(level.decimal(quantile(&mut self.steps, share)))
            }
            Statistic::Arrivals => count(0),
            Statistic::Departures => count(1),
            Statistic::Total => times_time(summary.sum(), level.places),
            Statistic::Length => times_time(summary.count().into(), 0),
        };
        Some(Statistics {
            min: level.decimal(summary.min()?),
            max: level.decimal(summary.max()?),
            max_at: self.max_at,
            mean: summary.mean()? / unit,
            stddev: summary.variance()?.sqrt() / unit,
            above: self.above.iter().map(|&time| time as f64 / summary.count() as f64).collect(),
            more: asked.iter().map(figure).collect(),
        })
    }
}
