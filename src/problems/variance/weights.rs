//! The weight of a pair in a range of length L: `(2^L - 1 - H(L)) / (L (L - 1))`, where `H(L)` is
//! the sum of `(2^j - 1) / j` for j up to L.
//!
//! `H` has no closed form, so it is swept, as a fraction that needs no inverse for each term.

use super::PRIME;
use crate::simd::{dispatch, Cpu};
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
pub(super) fn sweep(from: Sweep, lens: &[u32]) -> Vec<Sweep> {
    let Some(&longest) = lens.iter().max() else { return Vec::new() };
    let steps = (longest - from.len).div_ceil(LANES as u32);
    let starts: [u32; LANES] = from_fn(|lane| from.len + lane as u32 * steps);

    // Each stop is a step, a lane, and its index in `lens`; the lanes' ends come after those.
    let mut stops: Vec<u64> = Vec::with_capacity(lens.len() + LANES);
    let wanted =
        lens.iter().map(|len| ((len - from.len - 1) % steps, (len - from.len - 1) / steps));
    let ends = (0..LANES as u32).map(|lane| (steps - 1, lane));
    stops.extend(
        wanted
            .chain(ends)
            .zip(0..)
            .map(|((step, lane), index)| u64::from(step * LANES as u32 + lane) << 32 | index),
    );
    stops.sort_unstable();
    let mut found = vec![Sweep::START; stops.len()];
    let into = &mut found[..];
    dispatch!(Cpu::detect(), |_isa| sweep_lanes(starts, &stops, into));

    let mut reached = from;
    let ends = found.drain(lens.len()..);
    let before: Vec<Sweep> = ends
        .map(|end| {
            let next = reached.then(end);
            std::mem::replace(&mut reached, next)
        })
        .collect();
    for stretch in &mut found {
        *stretch = before[((stretch.len - from.len - 1) / steps) as usize].then(*stretch);
    }
    found
}

/// `Sweep::step` on a stretch from each of `starts`, with the sum counted from there.
///
/// Montgomery's reduction divides all three numbers by 2^32, which leaves their ratios alone. They
/// stay under 2^31, and all of it is arithmetic that every CPU has vectors for.
#[inline(always)]
fn sweep_lanes(starts: [u32; LANES], stops: &[u64], found: &mut [Sweep]) {
    const P: u64 = PRIME.get() as u64;
    // (P - 1)² is a multiple of 2^32, so P (P - 2) is one less than one.
    const NEGATED_INVERSE: u64 = P - 2;
    let product = |a: u64, b: u64| u64::from(a as u32) * u64::from(b as u32);
    let reduce = |x: u64| (x + product(product(x, NEGATED_INVERSE), P)) >> 32;

    let (mut len, mut power) =
        (starts.map(u64::from), starts.map(|start| PRIME.pow(2, start).into()));
    let (mut sum, mut scale, mut done) = ([0; LANES], [1; LANES], 0);
    for &stop in stops {
        let (step, lane) = ((stop >> 32) as usize / LANES, (stop >> 32) as usize % LANES);
        while done <= step {
            for lane in 0..LANES {
                let doubled = 2 * power[lane];
                len[lane] += 1;
                sum[lane] = reduce(product(sum[lane], len[lane]) + doubled + 3 * P - scale[lane]);
                power[lane] = reduce(product(doubled, len[lane]));
                scale[lane] = reduce(product(scale[lane], len[lane]));
            }
            done += 1;
        }
        found[stop as u32 as usize] = Sweep {
            len: len[lane] as u32,
            sum: sum[lane] as u32,
            power: power[lane] as u32,
            scale: scale[lane] as u32,
        };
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
