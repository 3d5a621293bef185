//! Where the lanes of a sparse node lie.

use crate::tree::nodes::{Spans, Worker};
use std::array::from_fn;
use std::ops::Range;

/// The lanes of every node.
pub(crate) const WIDTH: usize = 16;

#[derive(Clone)]
#[repr(C)]
pub(super) struct Ends {
    /// The offset at which each lane ends. Spare lanes have no length.
    offsets: [u64; WIDTH],
    /// The lanes in use.
    pub(super) count: usize,
}

impl Ends {
    #[inline(always)]
    pub(super) fn of<T>(lanes: &[T], len: impl Fn(&T) -> u64) -> Self {
        let mut end = 0;
        let offsets = from_fn(|lane| {
            end += lanes.get(lane).map_or(0, &len);
            end
        });
        Self { offsets, count: lanes.len() }
    }

    #[inline(always)]
    fn end(&self, lane: usize) -> u64 {
        self.offsets[lane % WIDTH]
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
        worker.count_below(&self.offsets, offset + 1) % WIDTH
    }

    #[inline(always)]
    pub(super) fn spans(&self) -> Uneven<'_> {
        Uneven { ends: self, from: 0, to: u64::MAX }
    }

    /// Cuts `lane` in two at `offset`.
    #[inline(always)]
    pub(super) fn cut(&mut self, worker: impl Worker, lane: usize, offset: u64) {
        worker.insert_entry(&mut self.offsets, lane, offset);
        self.count += 1;
    }

    /// Gives the elements of `lanes` to the lane after them, which may be a spare one.
    #[inline]
    pub(super) fn remove(&mut self, lanes: Range<usize>) {
        let len = self.len();
        self.count -= lanes.len();
        for lane in lanes.start..WIDTH {
            self.offsets[lane] = *self.offsets.get(lane + lanes.len()).unwrap_or(&len);
        }
    }

    /// Adds `growth`, which may have wrapped, to the length of `lane`.
    #[inline(always)]
    pub(super) fn grow(&mut self, lane: usize, growth: u64) {
        for index in 0..WIDTH {
            let moved = if index < lane { 0 } else { growth };
            self.offsets[index] = self.offsets[index].wrapping_add(moved);
        }
    }
}

/// The lanes of a sparse node, clipped to the offsets `from..to`.
#[derive(Clone, Copy)]
pub(super) struct Uneven<'a> {
    ends: &'a Ends,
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
        self.ends.count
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
