//! Where the lanes of a sparse node lie.

use super::WIDTH;
use crate::simd::{Isa, Mask, Modulus};
use crate::tree::nodes::{Lanes, Row, Spans};
use std::array::from_fn;
use std::ops::Range;

/// The offset at which each lane ends, as the bits of a `u64`. Spare lanes have no length.
#[derive(Clone)]
pub(super) struct Ends(Row<WIDTH>);

impl Ends {
    pub(super) fn of(mut lens: impl Iterator<Item = u64>) -> Self {
        let mut end = 0;
        Self(Row(from_fn(|_| {
            end += lens.next().unwrap_or(0);
            end as i64
        })))
    }

    #[inline(always)]
    fn end(&self, lane: usize) -> u64 {
        self.0 .0[lane % WIDTH] as u64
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
    pub(super) fn len(&self) -> u64 {
        self.end(WIDTH - 1)
    }

    /// The lane that holds `offset`, which is less than the length.
    #[inline(always)]
    pub(super) fn lane_at(&self, isa: impl Isa, offset: u64) -> usize {
        isa.count_below(&self.0 .0, offset + 1) % WIDTH
    }

    #[inline(always)]
    pub(super) fn count(&self, isa: impl Isa) -> usize {
        isa.count_below(&self.0 .0, self.len()) % WIDTH + 1
    }

    #[inline(always)]
    pub(super) fn spans(&self, isa: impl Isa) -> Uneven<'_> {
        Uneven { ends: self, count: self.count(isa), from: 0, to: u64::MAX }
    }

    /// Cuts `lane` in two at `offset`.
    #[inline(always)]
    pub(super) fn cut(&mut self, isa: impl Isa, lane: usize, offset: u64) {
        self.0.double_lane(isa, lane);
        self.0.fill(isa, 1 << lane, offset as i64);
    }

    /// Makes `lane` and the one before it one lane.
    pub(super) fn join(&mut self, lane: usize) {
        self.0 .0.copy_within(lane.., lane - 1);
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
    #[inline(always)]
    fn count(self) -> usize {
        self.count
    }

    #[inline(always)]
    fn len(self, lane: usize) -> u64 {
        self.total((lane..lane + 1).into())
    }

    #[inline(always)]
    fn total(self, lanes: Lanes) -> u64 {
        let end = self.ends.end(lanes.end - 1).min(self.to);
        end.saturating_sub(self.ends.start(lanes.start).max(self.from))
    }

    #[inline(always)]
    fn sealable(self) -> Mask {
        Lanes::from(0..self.count).mask()
    }

    #[inline(always)]
    fn residues<I: Isa>(self, isa: I, modulus: &Modulus) -> I::U32s {
        isa.load_u32(&from_fn(|lane| modulus.reduce(self.len(lane))))
    }
}
