//! `H(L)`, the sum of `(2^j - 1) / j` for j up to L.
//!
//! It has no closed form, so it is swept, as a fraction that needs no inverse for each term. Both parts
//! of a fraction shrink by the same power of the radix, which leaves it alone.
//!
//! The eight terms after j sum to `(2^j·A + B) / D`, where A, B and D are polynomials in j, of degree
//! eight at most. Their finite differences give each next value by additions.

use super::montgomery::{add, dot, mul, P, RADIX};
use super::PRIME;
use crate::problems::radix;
use crate::simd::{dispatch, Cpu, LargeVec};
use std::array::from_fn;

/// How many are worked on at once: several vectors, so that one multiplies while another waits.
pub(super) const LANES: usize = 32;
/// The terms that a leap adds.
pub(super) const LEAP: u32 = 8;
/// The leaps between stops. Each lane is kept after each, for the lengths that the stop looks up.
const LEAPS: u32 = 64;

/// `H(len) = sum / scale`, and `2^len = power`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    pub(super) len: u32,
    pub(super) power: u32,
    pub(super) sum: u32,
    pub(super) scale: u32,
}

impl Sweep {
    pub(super) const START: Self = Self { len: 0, power: 1, sum: 0, scale: 1 };

    /// Goes on to `len`, by terms that sum to `sum / scale`.
    #[inline(always)]
    fn then(self, Self { len, power, sum, scale }: Self) -> Self {
        let sum = dot(self.sum, scale, sum, self.scale);
        Self { len, power, sum, scale: mul(self.scale, scale) }
    }

    #[inline(always)]
    pub(super) fn step(self) -> Self {
        let (len, power) = (self.len.wrapping_add(1), add(self.power, self.power));
        self.then(Self { len, power, sum: add(power, P - 1), scale: len })
    }

    #[inline(always)]
    fn leap(self, [a, b, d]: [u32; 3]) -> Self {
        const FACTOR: u32 = (((RADIX as u64) << LEAP) % P as u64) as u32;
        let (len, power) = (self.len.wrapping_add(LEAP), mul(self.power, FACTOR));
        self.then(Self { len, power, sum: add(mul(self.power, a), b), scale: d })
    }
}

/// A sweep in each lane, laid out for vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sweeps([[u32; LANES]; 4]);

impl Sweeps {
    #[inline(always)]
    pub(super) fn new(sweep: impl Fn(usize) -> Sweep) -> Self {
        let mut sweeps = Self([[0; LANES]; 4]);
        (0..LANES).for_each(|lane| sweeps.set(lane, sweep(lane)));
        sweeps
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Sweep {
        let [len, power, sum, scale] = &self.0;
        Sweep { len: len[lane], power: power[lane], sum: sum[lane], scale: scale[lane] }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, sweep: Sweep) {
        let [len, power, sum, scale] = &mut self.0;
        (len[lane], power[lane]) = (sweep.len, sweep.power);
        (sum[lane], scale[lane]) = (sweep.sum, sweep.scale);
    }
}

/// A, B and D in each lane: their values, and then their differences of each order.
#[repr(align(64))]
struct Polynomials([[[u32; LANES]; 3]; LEAP as usize + 1]);

impl Polynomials {
    fn new(starts: [u32; LANES]) -> Self {
        let mut orders = [[[0; LANES]; 3]; LEAP as usize + 1];
        for (lane, mut j) in starts.into_iter().enumerate() {
            for [a, b, d] in &mut orders {
                d[lane] = 1;
                for term in 1..=LEAP {
                    j += 1;
                    // A has a factor of the radix, for its product with 2^j to lose.
                    a[lane] = PRIME.dot(a[lane], j, d[lane], PRIME.mul(RADIX, 1 << term));
                    b[lane] = PRIME.mul_add(b[lane], j, P - d[lane]);
                    d[lane] = PRIME.mul(d[lane], j);
                }
            }
        }
        for order in (1..orders.len()).flat_map(|least| (least..=LEAP as usize).rev()) {
            let lower = orders[order - 1];
            for (own, lower) in
                orders[order].as_flattened_mut().iter_mut().zip(lower.as_flattened())
            {
                *own = PRIME.sub(*own, *lower);
            }
        }
        Self(orders)
    }

    /// Returns the values in `lane`, and moves it on by a leap.
    #[inline(always)]
    fn take(&mut self, lane: usize) -> [u32; 3] {
        let [a, b, d] = &self.0[0];
        let values = [a[lane], b[lane], d[lane]];
        for order in 0..LEAP as usize {
            // Only D has degree eight.
            for each in if order + 1 < LEAP as usize { 0..3 } else { 2..3 } {
                self.0[order][each][lane] =
                    add(self.0[order][each][lane], self.0[order + 1][each][lane]);
            }
        }
        values
    }
}

/// Sweeps on from `from`, as many whole leaps towards each of `lens` as do not pass it.
pub(super) fn sweep(
    from: Sweep,
    lens: impl ExactSizeIterator<Item = u32> + Clone,
) -> LargeVec<Sweep> {
    let Some(longest) = lens.clone().max() else { return LargeVec::with_capacity(0) };
    // Each lane sweeps a stretch of its own, with a sum that starts at 0.
    let leaps = (longest - from.len) / LEAP / LANES as u32 + 1;
    let starts: [u32; LANES] = from_fn(|lane| from.len + lane as u32 * leaps * LEAP);
    // For each length, its leap and then its lane.
    let places = LargeVec::of(lens.map(|len| {
        let leap = (len - from.len) / LEAP;
        leap % leaps * LANES as u32 + leap / leaps
    }));
    let stop_of = |place: u32| place / LANES as u32 / LEAPS;
    let order = radix::order(&places, |&place| stop_of(place).into());
    let mut found = LargeVec::filled(from, places.len());

    let mut lanes = Sweeps::new(|lane| Sweep {
        len: starts[lane],
        power: PRIME.pow(2, starts[lane]),
        ..Sweep::START
    });
    let (mut polynomials, mut kept) = (Polynomials::new(starts), vec![lanes; LEAPS as usize]);
    let mut waiting = order.iter().map(|&word| radix::index(word)).peekable();
    dispatch!(Cpu::detect(), |_isa| {
        for first in (0..leaps).step_by(LEAPS as usize) {
            for (_, kept) in (first..leaps).zip(&mut kept) {
                *kept = lanes;
                for lane in 0..LANES {
                    lanes.set(lane, lanes.get(lane).leap(polynomials.take(lane)));
                }
            }
            while let Some(index) =
                waiting.next_if(|&index| stop_of(places[index]) == first / LEAPS)
            {
                let place = places[index] as usize;
                found[index] = kept[place / LANES % LEAPS as usize].get(place % LANES);
            }
        }

        let mut before = [from; LANES];
        for lane in 1..LANES {
            before[lane] = before[lane - 1].then(lanes.get(lane - 1));
        }
        for (stretch, &place) in found.iter_mut().zip(places.iter()) {
            *stretch = before[place as usize % LANES].then(*stretch);
        }
        found
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sweeps to all of `lens` at once, and compares with adding each term by its inverse.
    fn check(from: Sweep, lens: &[u32]) {
        let over = |sum, scale| PRIME.mul(sum, PRIME.pow(scale, P - 2));
        let mut sums = vec![over(from.sum, from.scale)];
        for j in from.len + 1..=*lens.iter().max().unwrap() {
            sums.push(PRIME.add(sums[sums.len() - 1], over(PRIME.sub(PRIME.pow(2, j), 1), j)));
        }
        Cpu::test_each(|| {
            for (&len, &near) in lens.iter().zip(sweep(from, lens.iter().copied()).iter()) {
                assert!(len - near.len < LEAP);
                let Sweep { power, sum, scale, .. } = (near.len..len).fold(near, |at, _| at.step());
                let expected = (PRIME.pow(2, len), sums[(len - from.len) as usize]);
                assert_eq!((power, over(sum, scale)), expected, "at {len}");
            }
        });
    }

    #[test]
    fn sweeps_to_the_edges_of_leaps_lanes_and_stops() {
        let round = LANES as u32 * LEAP;
        for edge in [2, LEAP, round, LEAPS * round, 2 * LEAPS * round] {
            for longest in edge - 1..=edge + 1 {
                check(Sweep::START, &Vec::from_iter((1..=longest).rev()));
            }
        }
    }

    #[test]
    fn lanes_that_pass_the_modulus_leave_the_longest_spans_alone() {
        for len in (P - 20..P - 1).chain([P - 257, P - 3000]) {
            let from = Sweep { len, power: PRIME.pow(2, len), sum: 12_345, scale: 7 };
            check(from, &Vec::from_iter(len + 1..P));
        }
    }
}
