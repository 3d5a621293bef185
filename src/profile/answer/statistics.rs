//! What can be said of a level over one span, or over several that a row pools.

use super::kept::{Kept, KeptStep};
use super::question::Question;
use crate::int::{Moments, MomentsSummary};
use crate::load::{quantile, Load, Quantiles};
use crate::profile::data::{Group, Level, Tallies};
use crate::profile::{Axis, Fixed, Profile};
use crate::Summarize;
use std::ops::Range;
use std::sync::Arc;

/// What the level does in one [`Row`](super::Row). Every instant weighs the same.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The least level.
    pub min: Fixed,
    /// The greatest.
    pub max: Fixed,
    /// The first position at which it is reached, on the answer's axis.
    pub max_at: i64,
    /// The mean.
    pub mean: f64,
    /// The population's deviation.
    pub stddev: f64,
    /// The share of the time over each of the question's thresholds.
    pub above: Vec<f64>,
    /// The level at each of the question's quantiles.
    pub quantiles: Vec<Fixed>,
    /// How many intervals start, if the question asks for counts.
    pub arrivals: Option<u64>,
    /// Likewise how many end.
    pub departures: Option<u64>,
    /// How many are under way at some time, if the question asks.
    pub active: Option<u64>,
    /// Level × time. A time is in microseconds.
    pub total: Fixed,
    /// The time covered, in the same unit.
    pub length: Fixed,
}

/// All that a question reads of one group.
pub(super) struct Gauge {
    pub(super) level: Arc<Level>,
    /// For each threshold, 1 where the level is over it.
    pub(super) above: Vec<Load>,
    pub(super) tallies: Arc<Tallies>,
    quantiles: Quantiles,
}

impl Gauge {
    pub(super) fn new(
        profile: &Profile,
        group: &Group,
        window: Range<i64>,
        question: &Question,
    ) -> Self {
        let level = profile.level(group, window.clone());
        let over = |&threshold: &Fixed| {
            let episodes = level.episodes(window.clone(), threshold).map(|span| (span, 1));
            Load::new(window.clone(), episodes).expect("episodes do not overlap")
        };
        let above = question.above.iter().map(over).collect();
        let tallies = profile.tallies(group, question.counts);
        Self { level, above, tallies, quantiles: Quantiles::default() }
    }

    pub(super) fn measure(&self, span: Range<i64>, question: &Question) -> Measures {
        let load = &self.level.load;
        let (summary, max_at) = load.fold_with_peak(span.clone());
        Measures {
            summary,
            max_at: max_at.unwrap_or_default(),
            above: self.above.iter().map(|over| over.fold(span.clone()).sum() as u64).collect(),
            counts: self.tallies.sides.each_ref().map(|tally| tally.count(&span)),
            active: question.counts.active.then(|| self.tallies.active(&span)),
            quantiles: self.quantiles.find(load, &span, &question.quantiles),
        }
    }

    /// Pools what is `kept` of `span`.
    pub(super) fn measure_kept(
        &self,
        span: Range<i64>,
        kept: &Kept,
        question: &Question,
    ) -> Measures {
        let (mut steps, mut peak) = (Vec::new(), None);
        for KeptStep { level, first, len } in kept.steps(&self.level.load, span.clone()) {
            if peak.is_none_or(|(max, _)| max < level) {
                peak = Some((level, first));
            }
            steps.push((level, len));
        }
        let time_over = |over: &Load| {
            kept.steps(over, span.clone()).filter(|step| step.level > 0).map(|step| step.len).sum()
        };
        Measures {
            summary: MomentsSummary::of_runs(steps.iter().copied()),
            max_at: peak.map_or(0, |(_, first)| first),
            above: self.above.iter().map(time_over).collect(),
            counts: self.tallies.sides.each_ref().map(|tally| {
                let counts = tally.counts_in(&span).filter(|&(time, _)| kept.contains(time));
                counts.map(|(_, count)| count).sum()
            }),
            active: None,
            quantiles: quantiles_of(&mut steps, question),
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
    active: Option<u64>,
    pub(super) quantiles: Vec<i64>,
}

/// Those that `question` asks of `steps`, each of which is a level and a time that it lasts.
pub(super) fn quantiles_of(steps: &mut [(i64, u64)], question: &Question) -> Vec<i64> {
    let shares = if steps.is_empty() { &[][..] } else { &question.quantiles };
    shares.iter().map(|&share| quantile(steps, share)).collect()
}

impl Measures {
    pub(super) fn empty(gauge: &Gauge) -> Self {
        let above = vec![0; gauge.above.len()];
        Self {
            summary: Moments.empty(),
            max_at: 0,
            above,
            counts: [0; 2],
            active: None,
            quantiles: Vec::new(),
        }
    }

    /// `None` if they cover no time.
    pub(super) fn statistics(
        self,
        level: &Level,
        axis: &Axis,
        question: &Question,
    ) -> Option<Statistics> {
        let (summary, unit) = (self.summary, 10f64.powi(level.places));
        let [arrivals, departures] =
            [0, 1].map(|side| question.counts.sides[side].then_some(self.counts[side]));
        Some(Statistics {
            min: level.decimal(summary.min()?),
            max: level.decimal(summary.max()?),
            max_at: self.max_at,
            mean: summary.mean()? / unit,
            stddev: summary.variance()?.sqrt() / unit,
            above: self.above.iter().map(|&time| time as f64 / summary.count() as f64).collect(),
            quantiles: self.quantiles.iter().map(|&own| level.decimal(own)).collect(),
            arrivals,
            departures,
            active: self.active,
            total: Fixed { digits: summary.sum(), places: level.places + axis.places() },
            length: Fixed { digits: summary.count().into(), places: axis.places() },
        })
    }
}
