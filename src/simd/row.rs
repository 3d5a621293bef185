//! A row of `i64` lanes, stored relative to a base. Arithmetic wraps.
//!
//! Vectors take eight lanes at a time under a mask. Without them, visiting only the lanes in the
//! mask is much faster than imitating that.

use super::isa::{lanes_of, I64s, Isa, Mask};

/// `N` lanes, a multiple of eight.
#[derive(Clone, Copy)]
pub(crate) struct Row<const N: usize>(pub(crate) [i64; N]);

pub(crate) const LEAST: bool = false;
pub(crate) const GREATEST: bool = true;

/// The greatest, or least, of the values offered so far. Only one of its two forms is in use.
pub(crate) struct Best<const GREATEST: bool, I: Isa> {
    candidates: I::I64s,
    scalar: i64,
}

impl<const GREATEST: bool, I: Isa> Best<GREATEST, I> {
    #[inline(always)]
    pub(crate) fn new(isa: I) -> Self {
        let scalar = if GREATEST { i64::MIN } else { i64::MAX };
        Self { candidates: isa.splat_i64(scalar), scalar }
    }

    #[inline(always)]
    fn better(a: i64, b: i64) -> i64 {
        if GREATEST {
            a.max(b)
        } else {
            a.min(b)
        }
    }

    /// Offers `base` plus each lane in `mask`.
    #[inline(always)]
    pub(crate) fn offer<const N: usize>(&mut self, isa: I, row: &Row<N>, mask: Mask, base: i64) {
        if !I::VECTORS {
            return each_lane::<N>(mask, |lane| {
                self.scalar = Self::better(self.scalar, row.0[lane].wrapping_add(base))
            });
        }
        for part in 0..N / 8 {
            let (old, new) = (self.candidates, row.load(isa, part) + isa.splat_i64(base));
            self.candidates =
                old.replace(mask >> (8 * part), if GREATEST { old.max(new) } else { old.min(new) });
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> i64 {
        match (I::VECTORS, GREATEST) {
            (false, _) => self.scalar,
            (true, true) => self.candidates.greatest(),
            (true, false) => self.candidates.least(),
        }
    }
}

#[inline(always)]
fn each_lane<const N: usize>(mask: Mask, mut visit: impl FnMut(usize)) {
    if mask == Mask::MAX {
        return (0..N).for_each(visit);
    }
    let mut left = mask % (1 << N);
    while left != 0 {
        visit(left.trailing_zeros() as usize % N);
        left &= left - 1;
    }
}

impl<const N: usize> Row<N> {
    #[inline(always)]
    pub(crate) fn load<I: Isa>(&self, isa: I, part: usize) -> I::I64s {
        isa.load_i64(&self.0.as_chunks().0[part])
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, part: usize, lanes: impl I64s) {
        self.0.as_chunks_mut().0[part] = lanes.to_array();
    }

    #[inline(always)]
    pub(crate) fn add<I: Isa>(&mut self, isa: I, mask: Mask, amount: i64) {
        for part in 0..N / 8 {
            let amounts = isa.splat_i64(0).replace(mask >> (8 * part), isa.splat_i64(amount));
            self.store(part, self.load(isa, part) + amounts);
        }
    }

    #[inline(always)]
    pub(crate) fn fill<I: Isa>(&mut self, isa: I, mask: Mask, value: i64) {
        if !I::VECTORS {
            return each_lane::<N>(mask, |lane| self.0[lane] = value);
        }
        for part in 0..N / 8 {
            self.store(
                part,
                self.load(isa, part).replace(mask >> (8 * part), isa.splat_i64(value)),
            );
        }
    }

    /// Sets the `fresh` lanes, and returns the greatest, or least, of those in `mask`.
    #[inline(always)]
    pub(crate) fn extreme<const GREATEST: bool, I: Isa, const K: usize>(
        &mut self,
        isa: I,
        mask: Mask,
        fresh: [(usize, i64); K],
    ) -> i64 {
        let mut best = Best::<GREATEST, I>::new(isa);
        if !I::VECTORS {
            fresh.into_iter().for_each(|(lane, value)| self.0[lane] = value);
            best.offer(isa, self, mask, 0);
            return best.get();
        }
        best.offer(isa, self, mask & !lanes_of(&fresh), 0);
        let mut best = best.get();
        for (lane, value) in fresh {
            best = Best::<GREATEST, I>::better(best, value);
            self.fill(isa, 1 << lane, value);
        }
        best
    }

    #[inline(always)]
    pub(crate) fn rebase<I: Isa>(&mut self, isa: I, base: i64) {
        for part in 0..N / 8 {
            self.store(part, self.load(isa, part) - isa.splat_i64(base));
        }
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
