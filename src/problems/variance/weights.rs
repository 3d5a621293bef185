//! The weight of a pair in a range of length L: `(2^L - 1 - H(L)) / (L (L - 1))`, where `H(L)` is
//! the sum of `(2^j - 1) / j` for j up to L.
//!
//! `H` has no closed form, so it is swept, as a fraction that needs no inverse for each term.

use super::PRIME;
use crate::problems::radix::{self, INDEX};
use crate::simd::{dispatch, Cpu, LargeVec};
use std::array::from_fn;

/// The stretches swept at once: several vectors, so that one multiplies while another waits.
const LANES: usize = 32;

/// `H(len) = sum / scale` and `2^len = power / scale`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    pub(super) len: u32,
    sum: u32,
    power: u32,
    scale: u32,
}

impl Sweep {
    pub(super) const START: Self = Self { len: 0, sum: 0, power: 1, scale: 1 };

    pub(super) fn step(self) -> Self {
        let (len, doubled) = (self.len + 1, PRIME.add(self.power, self.power));
        let sum = PRIME.mul_add(self.sum, len, PRIME.sub(doubled, self.scale));
        Self { len, sum, power: PRIME.mul(doubled, len), scale: PRIME.mul(self.scale, len) }
    }

    /// Goes on by `stretch`, which began at this length with a sum of 0, and need not be reduced.
    #[inline(always)]
    fn then(self, stretch: Self) -> Self {
        Self {
            len: stretch.len,
            sum: PRIME.dot(self.sum, stretch.scale, stretch.sum, self.scale),
            power: PRIME.mul(self.scale, stretch.power),
            scale: PRIME.mul(self.scale, stretch.scale),
        }
    }

    /// The weight's numerator and denominator. A single value has no pairs, so any weight will do.
    #[inline(always)]
    fn weight(self) -> (u32, u32) {
        let pairs = PRIME.mul(self.len, self.len.max(2) - 1);
        (PRIME.sub(self.power, PRIME.add(self.scale, self.sum)), PRIME.mul(self.scale, pairs))
    }
}

/// Sweeps on from `from` to each of `lens`, which are greater.
pub(super) fn sweep(from: Sweep, lens: &[u32]) -> LargeVec<Sweep> {
    let mut found = LargeVec::filled(from, lens.len());
    let Some(&longest) = lens.iter().max() else { return found };
    let steps = (longest - from.len).div_ceil(LANES as u32);
    let starts: [u32; LANES] = from_fn(|lane| from.len + lane as u32 * steps);

    // Each stop is a step, a lane, and its index in `lens`.
    let stops = radix::sorted(LargeVec::of(lens.iter().enumerate().map(|(index, len)| {
        let (lane, step) = ((len - from.len - 1) / steps, (len - from.len - 1) % steps);
        u64::from(step * LANES as u32 + lane) << INDEX | index as u64
    })));
    let into = &mut found[..];
    let ends = dispatch!(Cpu::detect(), |_isa| {
        let mut lanes = Lanes::new(starts);
        for &stop in stops.iter() {
            let place = (stop >> INDEX) as usize;
            lanes.advance_to((place / LANES) as u32 + 1);
            into[radix::index(stop)] = lanes.get(place % LANES);
        }
        lanes.advance_to(steps);
        lanes
    });

    let mut before = [from; LANES];
    for lane in 1..LANES {
        before[lane] = before[lane - 1].then(ends.get(lane - 1));
    }
    for stretch in found.iter_mut() {
        *stretch = before[((stretch.len - from.len - 1) / steps) as usize].then(*stretch);
    }
    found
}

/// A sweep of a stretch in each lane, with the sum counted from the start of that stretch.
struct Lanes {
    len: [u64; LANES],
    sum: [u64; LANES],
    power: [u64; LANES],
    scale: [u64; LANES],
    steps: u32,
}

impl Lanes {
    fn new(starts: [u32; LANES]) -> Self {
        let (len, power) = (starts.map(u64::from), starts.map(|len| PRIME.pow(2, len).into()));
        Self { len, sum: [0; LANES], power, scale: [1; LANES], steps: 0 }
    }

    /// Takes `Sweep::step` until it has taken `steps` in all.
    ///
    /// Montgomery's reduction divides all three numbers by 2^32, which leaves their ratios alone.
    /// They stay under 2^31, and all of it is arithmetic that every CPU has vectors for.
    #[inline(always)]
    fn advance_to(&mut self, steps: u32) {
        const P: u64 = PRIME.get() as u64;
        // (P - 1)² is a multiple of 2^32, so P (P - 2) is one less than one.
        const NEGATED_INVERSE: u64 = P - 2;
        let product = |a: u64, b: u64| u64::from(a as u32) * u64::from(b as u32);
        let reduce = |x: u64| (x + product(product(x, NEGATED_INVERSE), P)) >> 32;

        let Self { len, sum, power, scale, .. } = self;
        for _ in self.steps..steps {
            for lane in 0..LANES {
                let doubled = 2 * power[lane];
                len[lane] += 1;
                sum[lane] = reduce(product(sum[lane], len[lane]) + doubled + 3 * P - scale[lane]);
                power[lane] = reduce(product(doubled, len[lane]));
                scale[lane] = reduce(product(scale[lane], len[lane]));
            }
        }
        self.steps = steps;
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> Sweep {
        Sweep {
            len: self.len[lane] as u32,
            sum: self.sum[lane] as u32,
            power: self.power[lane] as u32,
            scale: self.scale[lane] as u32,
        }
    }
}

/// The weight at each of `sweeps`, with one inverse for them all.
pub(super) fn weights(sweeps: &[Sweep]) -> Vec<u32> {
    let mut product = 1;
    let mut weights: Vec<u32> = Vec::with_capacity(sweeps.len());
    for (numerator, denominator) in sweeps.iter().map(|sweep| sweep.weight()) {
        weights.push(PRIME.mul(numerator, product));
        product = PRIME.mul(product, denominator);
    }
    let mut inverse = PRIME.pow(product, PRIME.get() - 2);
    for (weight, sweep) in weights.iter_mut().zip(sweeps).rev() {
        *weight = PRIME.mul(*weight, inverse);
        inverse = PRIME.mul(inverse, sweep.weight().1);
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_that_pass_the_modulus_leave_the_longest_span_alone() {
        let len = PRIME.get() - 40;
        let from = Sweep { len, sum: 12_345, power: PRIME.pow(2, len), scale: 1 };
        let stepped = (0..39).fold(from, |sweep, _| sweep.step());
        assert_ne!(weights(&[stepped]), [0]);
        Cpu::test_each(|| assert_eq!(weights(&sweep(from, &[stepped.len])), weights(&[stepped])));
    }
}
