//! A row of `i64` lanes, eight to a vector, stored relative to a base. Arithmetic wraps.

use super::lanes_of;
use crate::simd::{I64s, Isa, Mask};

/// `N` lanes, a multiple of eight.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row<const N: usize>(pub(crate) [i64; N]);

/// One of the two ends of an ordering.
pub(crate) trait Extreme {
    const WEAKEST: i64;
    fn better(a: i64, b: i64) -> i64;
    fn pick<V: I64s>(a: V, b: V) -> V;
    fn of(lanes: impl I64s) -> i64;
}

pub(crate) struct Least;
pub(crate) struct Greatest;

impl Extreme for Least {
    const WEAKEST: i64 = i64::MAX;

    #[inline(always)]
    fn better(a: i64, b: i64) -> i64 {
        a.min(b)
    }

    #[inline(always)]
    fn pick<V: I64s>(a: V, b: V) -> V {
        a.min(b)
    }

    #[inline(always)]
    fn of(lanes: impl I64s) -> i64 {
        lanes.least()
    }
}

impl Extreme for Greatest {
    const WEAKEST: i64 = i64::MIN;

    #[inline(always)]
    fn better(a: i64, b: i64) -> i64 {
        a.max(b)
    }

    #[inline(always)]
    fn pick<V: I64s>(a: V, b: V) -> V {
        a.max(b)
    }

    #[inline(always)]
    fn of(lanes: impl I64s) -> i64 {
        lanes.greatest()
    }
}

impl<const N: usize> Row<N> {
    #[inline(always)]
    fn load<I: Isa>(&self, isa: I, part: usize) -> I::I64s {
        isa.load_i64(&self.0.as_chunks().0[part])
    }

    #[inline(always)]
    fn store(&mut self, part: usize, lanes: impl I64s) {
        self.0.as_chunks_mut().0[part] = lanes.to_array();
    }

    #[inline(always)]
    pub(crate) fn add<I: Isa>(&mut self, isa: I, mask: Mask, amount: i64) {
        for part in 0..N / 8 {
            let lanes = self.load(isa, part);
            self.store(part, lanes.replace(mask >> (8 * part), lanes + isa.splat_i64(amount)));
        }
    }

    #[inline(always)]
    pub(crate) fn fill<I: Isa>(&mut self, isa: I, mask: Mask, value: i64) {
        for part in 0..N / 8 {
            self.store(
                part,
                self.load(isa, part).replace(mask >> (8 * part), isa.splat_i64(value)),
            );
        }
    }

    /// Improves the candidates in `best` with the lanes in `mask`.
    #[inline(always)]
    pub(crate) fn offer<E: Extreme, I: Isa>(&self, isa: I, mask: Mask, best: &mut I::I64s) {
        for part in 0..N / 8 {
            *best = best.replace(mask >> (8 * part), E::pick(*best, self.load(isa, part)));
        }
    }

    #[inline(always)]
    pub(crate) fn extreme<E: Extreme, I: Isa>(&self, isa: I, mask: Mask) -> i64 {
        let mut best = isa.splat_i64(E::WEAKEST);
        self.offer::<E, I>(isa, mask, &mut best);
        E::of(best)
    }

    /// Sets the `fresh` lanes, then makes all relative to the extreme of those in `mask`, which it
    /// returns.
    #[inline(always)]
    pub(crate) fn rebase<E: Extreme, I: Isa, const K: usize>(
        &mut self,
        isa: I,
        mask: Mask,
        fresh: [(usize, i64); K],
    ) -> i64 {
        let mut base = self.extreme::<E, I>(isa, mask & !lanes_of(&fresh));
        for (lane, value) in fresh {
            base = E::better(base, value);
            self.fill(isa, 1 << lane, value);
        }
        for part in 0..N / 8 {
            self.store(part, self.load(isa, part) - isa.splat_i64(base));
        }
        base
    }

    /// Moves the lanes from `lane` on up by one, so that `lane` stands twice and the last is lost.
    #[inline(always)]
    pub(crate) fn double_lane<I: Isa>(&mut self, isa: I, lane: usize) {
        let moved = Mask::MAX << (lane + 1);
        for part in (0..N / 8).rev() {
            let lanes = self.load(isa, part);
            let shifted = lanes.shift_in(self.load(isa, part.saturating_sub(1)));
            self.store(part, lanes.replace(moved >> (8 * part), shifted));
        }
    }
}
