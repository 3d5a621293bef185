//! Where the lanes of a sparse node lie.

use crate::tree::nodes::{Spans, Worker};
use std::array::from_fn;
use std::ops::Range;

/// The lanes of every node.
pub(crate) const WIDTH: usize = 16;

/// The offset at which each lane ends. Spare lanes have no length.
#[derive(Clone)]
pub(super) struct Ends([u64; WIDTH]);

impl Ends {
    pub(super) fn of<T>(lanes: &[T], len: impl Fn(&T) -> u64) -> Self {
        let mut end = 0;
        Self(from_fn(|lane| {
            end += lanes.get(lane).map_or(0, &len);
            end
        }))
    }

    #[inline(always)]
    fn end(&self, lane: usize) -> u64 {
        self.0[lane % WIDTH]
    }

    #[inline(always)]
    pub(super) fn start(&self, lane: usize) -> u64 {
        std::hint::select_unpredictable(lane == 0, 0, self.end(lane.wrapping_sub(1)))
    }

    #[inline(always)]
    pub(super) fn span(&self, lane: usize) -> Range<u64> {
        self.start(lane)..self.end(lane)
    }

    #[inline(always)]
    pub(super) fn lane_len(&self, lane: usize) -> u64 {
        self.end(lane) - self.start(lane)
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u64 {
        self.end(WIDTH - 1)
    }

    /// The lane that holds `offset`, which is less than the length.
    #[inline(always)]
    pub(super) fn lane_at(&self, worker: impl Worker, offset: u64) -> usize {
        worker.count_below(&self.0, offset + 1) % WIDTH
    }

    #[inline(always)]
    pub(super) fn count(&self, worker: impl Worker) -> usize {
        worker.count_below(&self.0, self.len()) % WIDTH + 1
    }

    #[inline(always)]
    pub(super) fn spans(&self, worker: impl Worker) -> Uneven<'_> {
        Uneven { ends: self, count: self.count(worker), from: 0, to: u64::MAX }
    }

    /// Cuts `lane` in two at `offset`.
    #[inline(always)]
    pub(super) fn cut(&mut self, worker: impl Worker, lane: usize, offset: u64) {
        worker.insert_entry(&mut self.0, lane, offset);
    }

    /// Makes the last lane in use longer.
    #[inline(always)]
    pub(super) fn lengthen(&mut self, added: u64) {
        let len = self.len();
        for end in &mut self.0 {
            *end += if *end == len { added } else { 0 };
        }
    }

    /// Makes `lane` and the one before it one lane.
    pub(super) fn join(&mut self, lane: usize) {
        self.0.copy_within(lane.., lane - 1);
    }
}

/// The lanes of a sparse node, clipped to the offsets `from..to`.
#[derive(Clone, Copy)]
pub(super) struct Uneven<'a> {
    ends: &'a Ends,
    count: usize,
    from: u64,
    to: u64,
}

impl Uneven<'_> {
    #[inline(always)]
    pub(super) fn clipped(self, from: u64, to: u64) -> Self {
        Self { from, to, ..self }
    }
}

impl Spans for Uneven<'_> {
    const EVEN: bool = false;

    #[inline(always)]
    fn count(self) -> usize {
        self.count
    }

    #[inline(always)]
    fn len(self, lane: usize) -> u64 {
        self.total(lane..lane + 1)
    }

    #[inline(always)]
    fn total(self, lanes: Range<usize>) -> u64 {
        let end = self.ends.end(lanes.end - 1).min(self.to);
        end.saturating_sub(self.ends.start(lanes.start).max(self.from))
    }
}
