//! The time that a question keeps, where it does not keep all.

use super::question::During;
use crate::load::Load;
use crate::profile::data::{absorb, Region};
use crate::profile::terms::time::{week_shifts, WEEK};
use crate::profile::{Axis, Hours};
use crate::Run;
use std::ops::Range;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Kept {
    /// In order, and apart.
    spans: Vec<Range<i64>>,
    /// How long those before each are, and then all.
    totals: Vec<u64>,
}

/// What is kept of one step of a level.
pub(super) struct KeptStep {
    pub(super) level: i64,
    pub(super) first: i64,
    pub(super) len: u64,
}

impl Kept {
    /// That of each of so many `groups`, within `window`. Intervals have come to `regions`.
    pub(super) fn of_groups(
        during: &During,
        mut regions: Vec<Region>,
        axis: &Axis,
        window: Range<i64>,
        groups: usize,
    ) -> Vec<Arc<Self>> {
        if let During::Hours(hours) = during {
            let shared = Arc::new(Self::of_hours(hours, axis, window));
            return vec![shared; groups];
        }
        let mut all = vec![Arc::default(); groups];
        regions.sort_by_key(|region| region.groups.start);
        for own in regions.chunk_by(|a, b| a.groups == b.groups) {
            let spans = own.iter().map(|region| region.span.clone()).collect();
            all[own[0].groups.clone()].fill(Arc::new(Self::new(spans)));
        }
        all
    }

    /// An hour that a clock change repeats is kept twice, and one that it skips not at all.
    fn of_hours(hours: &[Hours], axis: &Axis, window: Range<i64>) -> Self {
        let weekly = Self::new(hours.iter().flat_map(Hours::spans).collect()).spans;
        let (mut spans, mut start) = (Vec::new(), window.start);
        for (end, shift) in week_shifts(window, axis.zone()) {
            let mut monday = start - (start + shift).rem_euclid(WEEK);
            while monday < end {
                let clipped = |time: i64| (monday + time).clamp(start, end);
                spans.extend(weekly.iter().map(|span| clipped(span.start)..clipped(span.end)));
                monday += WEEK;
            }
            start = end;
        }
        Self::new(spans)
    }

    fn new(mut spans: Vec<Range<i64>>) -> Self {
        spans.retain(|span| !span.is_empty());
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|next, kept| absorb(kept, next));
        let mut totals = vec![0];
        for (place, span) in spans.iter().enumerate() {
            totals.push(totals[place] + span.end.abs_diff(span.start));
        }
        Self { spans, totals }
    }

    /// The first span that ends after `time`, if there is one.
    fn place(&self, time: i64) -> usize {
        self.spans.partition_point(|span| span.end <= time)
    }

    /// How much is kept before `time`, if anything is kept at all.
    fn before(&self, time: i64) -> u64 {
        let place = self.place(time);
        let begun = self.spans.get(place).filter(|span| span.start < time);
        self.totals[place] + begun.map_or(0, |span| time.abs_diff(span.start))
    }

    pub(super) fn contains(&self, time: i64) -> bool {
        self.spans.get(self.place(time)).is_some_and(|span| span.start <= time)
    }

    pub(super) fn within(&self, window: Range<i64>) -> impl Iterator<Item = Range<i64>> + '_ {
        let later = self.spans[self.place(window.start)..].iter();
        let clipped = later.map(move |span| span.start.max(window.start)..span.end.min(window.end));
        clipped.take_while(|span| !span.is_empty())
    }

    /// Visits the steps of `load` in `span`, however many kept spans each of them meets.
    pub(super) fn steps<'a>(
        &'a self,
        load: &'a Load,
        span: Range<i64>,
    ) -> impl Iterator<Item = KeptStep> + 'a {
        let mut next = self.spans.get(self.place(span.start));
        load.steps(span).filter_map(move |Run { range, value: level }| {
            if next?.end <= range.start {
                next = self.spans.get(self.place(range.start));
            }
            let kept = next.filter(|kept| kept.start < range.end)?;
            let first = kept.start.max(range.start);
            let len = match range.end <= kept.end {
                true => range.end.abs_diff(first),
                false => self.before(range.end) - self.before(first),
            };
            Some(KeptStep { level, first, len })
        })
    }
}
