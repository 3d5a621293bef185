//! Counts arrivals, or departures.

use std::ops::Range;

#[derive(Clone, Default)]
pub(crate) struct Tally {
    /// In order.
    pub(super) times: Vec<i64>,
    /// How many there are up to each of `times`. Empty if each stands for one.
    totals: Vec<u64>,
}

impl Tally {
    pub(super) fn new(mut times: Vec<i64>) -> Self {
        times.sort_unstable();
        Self { times, totals: Vec::new() }
    }

    /// It keeps each time once, however many `counts` have it.
    pub(super) fn of_counts(mut counts: Vec<(i64, u64)>) -> Self {
        counts.sort_by_key(|&(time, _)| time);
        let (mut tally, mut total) = (Self::default(), 0u64);
        for same in counts.chunk_by(|a, b| a.0 == b.0) {
            total = same.iter().fold(total, |total, &(_, count)| total.saturating_add(count));
            tally.times.push(same[0].0);
            tally.totals.push(total);
        }
        tally
    }

    /// How many there are before `times[index]`.
    fn total(&self, index: usize) -> u64 {
        let total = index.checked_sub(1).and_then(|last| self.totals.get(last));
        total.copied().unwrap_or(index as u64)
    }

    fn index(&self, end: i64) -> usize {
        self.times.partition_point(|&time| time < end)
    }

    pub(super) fn before(&self, end: i64) -> u64 {
        self.total(self.index(end))
    }

    pub(crate) fn count(&self, span: &Range<i64>) -> u64 {
        self.before(span.end) - self.before(span.start)
    }

    /// In order of time, which may repeat.
    pub(super) fn counts(&self) -> impl Iterator<Item = (i64, u64)> + '_ {
        (0..self.times.len()).map(|index| self.get(index))
    }

    /// Likewise those in `span`.
    pub(crate) fn counts_in(&self, span: &Range<i64>) -> impl Iterator<Item = (i64, u64)> + '_ {
        (self.index(span.start)..self.index(span.end)).map(|index| self.get(index))
    }

    fn get(&self, index: usize) -> (i64, u64) {
        (self.times[index], self.total(index + 1) - self.total(index))
    }
}
