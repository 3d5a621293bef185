//! Folds a level into the slots of a day or a week, by the zone's clock. A slot is twice in an hour
//! that repeats, and never in one that is skipped.

use super::question::Question;
use super::statistics::{quantiles_of, Gauge, Measures};
use crate::int::Moments;
use crate::profile::terms::time::week_shifts;
use crate::profile::Cycle;
use crate::Summarize;
use jiff::tz::TimeZone;
use std::ops::Range;

pub(super) struct Slots {
    cycle: i64,
    len: i64,
    window: Range<i64>,
    /// Where each stretch of one offset ends, and what moves its times onto the cycle.
    stretches: Vec<(i64, i64)>,
}

impl Slots {
    pub(super) fn new(cycle: Cycle, len: i64, window: Range<i64>, zone: &TimeZone) -> Self {
        let stretches = week_shifts(window.clone(), zone);
        Self { cycle: cycle.len(), len, window, stretches }
    }

    fn stretches_from(&self, time: i64) -> &[(i64, i64)] {
        &self.stretches[self.stretches.partition_point(|&(end, _)| end <= time)..]
    }

    /// Gives `take` each slot that `span` meets, in order of time: when, and for how long. However
    /// long the span, it goes round the cycle at most twice for each offset.
    fn cut(&self, span: Range<i64>, mut take: impl FnMut(usize, i64, u64)) {
        let mut start = span.start;
        for &(end, shift) in self.stretches_from(start) {
            let end = end.min(span.end);
            let (rounds, rest) = ((end - start) / self.cycle, (end - start) % self.cycle);
            let one_round = start + rest..start + rest + self.cycle * rounds.signum();
            for (Range { start: mut now, end }, times) in
                [(start..start + rest, 1), (one_round, rounds)]
            {
                while now < end {
                    let offset = (now + shift).rem_euclid(self.cycle);
                    let len = (end - now).min(self.len - offset % self.len);
                    take((offset / self.len) as usize, now, (len * times) as u64);
                    now += len;
                }
            }
            if end == span.end {
                return;
            }
            start = end;
        }
    }

    pub(super) fn measure(&self, gauge: &Gauge, question: &Question) -> Vec<Measures> {
        let mut slots = vec![Measures::empty(gauge); (self.cycle / self.len) as usize];
        let mut steps =
            vec![Vec::new(); if question.quantiles.is_empty() { 0 } else { slots.len() }];
        for step in gauge.level.load.steps(self.window.clone()) {
            self.cut(step.range, |slot, first, len| {
                if let Some(steps) = steps.get_mut(slot) {
                    steps.push((step.value, len));
                }
                let slot = &mut slots[slot];
                if slot.summary.max() < Some(step.value) {
                    slot.max_at = first;
                }
                slot.summary = Moments.combine(&slot.summary, &Moments.repeat(&step.value, len));
            });
        }
        for (slot, mut steps) in slots.iter_mut().zip(steps) {
            slot.quantiles = quantiles_of(&mut steps, question);
        }
        for (threshold, over) in gauge.above.iter().enumerate() {
            for span in over.episodes(self.window.clone(), 0) {
                self.cut(span, |slot, _, len| slots[slot].above[threshold] += len);
            }
        }
        for (side, tally) in gauge.tallies.sides.iter().enumerate() {
            for (time, count) in tally.counts_in(&self.window) {
                self.cut(time..time + 1, |slot, _, _| slots[slot].counts[side] += count);
            }
        }
        slots
    }
}
