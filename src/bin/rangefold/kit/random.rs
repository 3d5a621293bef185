//! Random numbers that are the same on every platform and in every release, which no crate promises.

use std::ops::RangeInclusive;

/// SplitMix64.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, limit: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(limit)) >> 64) as u64
    }

    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        range.start() + self.below(range.end().abs_diff(*range.start()) + 1) as i64
    }

    pub fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == 0
    }

    /// From 1 to `most`, with each number of bits as likely as any other.
    pub fn of_any_size(&mut self, most: u64) -> u64 {
        let bits = self.below(u64::from(most.ilog2()) + 2);
        1 + self.below(most.min(1 << bits))
    }

    /// The ends of a range of `1..=size`, as `shape` has them.
    pub fn span(&mut self, size: u64, shape: &str) -> [i64; 2] {
        let (size, margin) = (size as i64, size as i64 / 100);
        let a = self.within(1..=size);
        let [a, b] = match shape {
            "points" if !self.one_in(4) => [a, a],
            "short" | "points" => [a, size.min(a + self.within(0..=20))],
            "full" => [1 + self.within(0..=margin), size - self.within(0..=margin)],
            _ => [a, self.within(1..=size)],
        };
        [a.min(b), a.max(b)]
    }
}
