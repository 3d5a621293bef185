//! One group's part of an answer.

use super::kept::Kept;
use super::plan::Plan;
use super::question::Periods;
use super::slots::Slots;
use super::statistics::{Gauge, Measures, Statistics};
use crate::profile::Fixed;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A row of an [`Answer`](super::Answer).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The number of its group, whose keys the answer has.
    pub group: usize,
    /// The number of its region, if regions were asked for.
    pub region: Option<usize>,
    /// On the answer's axis; or for a slot, in microseconds from the start of the cycle.
    pub span: Range<i64>,
    /// `None` if it covers no time.
    pub statistics: Option<Statistics>,
}

/// One group's part of an [`Answer`](super::Answer).
#[derive(Clone)]
pub struct Series<'a> {
    plan: &'a Plan<'a>,
    group: usize,
    gauge: Arc<Gauge>,
}

impl<'a> Series<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, group: usize) -> Self {
        let (Plan { profile, question, .. }, (edges, gauge)) = (plan, &plan.groups[group]);
        let again =
            || Arc::new(Gauge::new(profile, &profile.groups()[group], edges.window(), question));
        Self { plan, group, gauge: gauge.clone().unwrap_or_else(again) }
    }

    /// Returns a row for its whole window, whatever periods were asked for.
    pub fn whole(&self) -> Row {
        self.row(self.window())
    }

    /// Iterates over the maximal stretches of one level in the time that it keeps.
    pub fn steps(&self) -> impl Iterator<Item = (Range<i64>, Fixed)> + '_ {
        let level = &self.gauge.level;
        let all = self.kept().is_none().then(|| self.window());
        let kept = self.kept().into_iter().flat_map(|kept| kept.within(self.window()));
        let steps = all.into_iter().chain(kept).flat_map(|span| level.load.steps(span));
        steps.map(|step| (step.range, level.decimal(step.value)))
    }

    /// Iterates over its own rows.
    pub fn rows(&self) -> Box<dyn Iterator<Item = Row> + 'a> {
        let (series, plan, group) = (self.clone(), self.plan, self.group);
        match &plan.question.periods {
            Periods::Whole | Periods::Every(_) => {
                Box::new(plan.groups[group].0.buckets().map(move |span| series.row(span)))
            }
            Periods::Episodes { .. } | Periods::Steps => {
                let spans: Vec<_> = self.stretches().collect();
                Box::new(spans.into_iter().map(move |span| series.row(span)))
            }
            Periods::Regions(_) => {
                let own = plan
                    .regions
                    .iter()
                    .enumerate()
                    .filter(move |own| own.1.groups.contains(&group));
                Box::new(own.map(move |(region, _)| series.over(region)))
            }
            &Periods::Cycle(cycle, step) => {
                let len = step.usual_len();
                let slots = Slots::new(cycle, len, self.window(), plan.profile.axis.zone());
                let measures = (0..).zip(slots.measure(&self.gauge, &plan.question));
                Box::new(measures.map(move |(slot, measures)| {
                    series.row_of(slot * len..(slot + 1) * len, measures)
                }))
            }
        }
    }

    fn window(&self) -> Range<i64> {
        self.plan.groups[self.group].0.window()
    }

    fn kept(&self) -> Option<&Kept> {
        self.plan.kept.get(self.group).map(Arc::as_ref)
    }

    /// Its episodes if those were asked for, and otherwise its steps.
    pub(super) fn stretches(&self) -> Box<dyn Iterator<Item = Range<i64>> + '_> {
        let (question, [gap, least]) = (&self.plan.question, self.plan.episode_limits);
        let Periods::Episodes { .. } = question.periods else {
            return Box::new(self.steps().map(|(span, _)| span));
        };
        let mut spans = self.gauge.level.episodes(self.window(), question.above[0]).peekable();
        let merged = std::iter::from_fn(move || {
            let mut span = spans.next()?;
            while let Some(next) = spans.next_if(|next| next.start.abs_diff(span.end) <= gap) {
                span.end = next.end;
            }
            Some(span)
        });
        Box::new(merged.filter(move |span| span.end.abs_diff(span.start) >= least))
    }

    pub(super) fn over(&self, region: usize) -> Row {
        let span = &self.plan.regions[region].span;
        let clipped = |end: i64| end.clamp(self.window().start, self.window().end);
        Row { region: Some(region), ..self.row(clipped(span.start)..clipped(span.end)) }
    }

    fn row(&self, span: Range<i64>) -> Row {
        let measures = match self.kept() {
            Some(kept) => self.gauge.measure_kept(span.clone(), kept, &self.plan.question),
            None => self.gauge.measure(span.clone(), &self.plan.question),
        };
        self.row_of(span, measures)
    }

    fn row_of(&self, span: Range<i64>, measures: Measures) -> Row {
        let Plan { profile, question, .. } = self.plan;
        let statistics = measures.statistics(&self.gauge.level, &profile.axis, question);
        Row { group: self.group, region: None, span, statistics }
    }
}

impl fmt::Debug for Series<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Series").field("group", &self.group).finish_non_exhaustive()
    }
}
