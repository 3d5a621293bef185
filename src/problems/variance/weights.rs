//! The weight of a pair in a range of length L: `(2^L - 1 - H(L)) / (L (L - 1))`.

use super::harmonic::{sweep, Sweep, Sweeps, LANES, LEAP};
use super::montgomery::{add, dot, mul, P, RADIX};
use super::PRIME;
use crate::simd::{dispatch, Cpu, LargeVec};

/// The weight at `sweep`: its numerator over the radix, and its denominator over the radix's square.
/// A single value has no pairs, so any weight will do.
#[inline(always)]
fn fraction(Sweep { len, power, sum, scale }: Sweep) -> (u32, u32) {
    let pairs = mul(len, len.max(2) - 1);
    (dot(scale, add(power, P - 1), sum, P - 1), mul(scale, pairs))
}

fn inverse(residue: u32) -> u32 {
    PRIME.pow(residue, P - 2)
}

pub(super) fn weight(sweep: Sweep) -> u32 {
    let (numerator, denominator) = fraction(sweep);
    mul(numerator, inverse(denominator))
}

/// A range's length, and the sum of `(a - b)²` over its pairs.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) len: u32,
    pub(super) spread: u32,
}

/// Multiplies each spread by the weight at its length. One inverse serves each lane.
pub(super) fn weigh(queries: &mut [Query]) {
    let sweeps = sweep(Sweep::START, queries.iter().map(|query| query.len));
    let mut denominators = LargeVec::with_capacity(queries.len().div_ceil(LANES));
    dispatch!(Cpu::detect(), |_isa| {
        let mut products = [RADIX; LANES];
        for (queries, sweeps) in queries.chunks_mut(LANES).zip(sweeps.chunks(LANES)) {
            let (lanes, mut own) = (finished(sweeps, queries), [RADIX; LANES]);
            for (lane, Query { spread, .. }) in (0..LANES).zip(queries) {
                let numerator;
                (numerator, own[lane]) = fraction(lanes.get(lane));
                *spread = mul(mul(*spread, numerator), products[lane]);
                products[lane] = mul(products[lane], own[lane]);
            }
            denominators.push(own);
        }
        let mut inverses = products.map(|product| PRIME.mul(inverse(product), RADIX));
        for (queries, own) in queries.chunks_mut(LANES).zip(denominators.iter()).rev() {
            for (lane, Query { spread, .. }) in (0..LANES).zip(queries) {
                *spread = mul(*spread, inverses[lane]);
                inverses[lane] = mul(inverses[lane], own[lane]);
            }
        }
    })
}

/// Steps each of `sweeps` on to the length of its query, which is less than a leap away.
#[inline(always)]
fn finished(sweeps: &[Sweep], queries: &[Query]) -> Sweeps {
    let (mut lanes, mut lens) = (Sweeps::new(|_| Sweep::START), [0; LANES]);
    for (lane, (&sweep, query)) in (0..LANES).zip(sweeps.iter().zip(queries)) {
        lanes.set(lane, sweep);
        lens[lane] = query.len;
    }
    for _ in 1..LEAP {
        for (lane, &len) in lens.iter().enumerate() {
            let (old, new) = (lanes.get(lane), lanes.get(lane).step());
            lanes.set(lane, if old.len < len { new } else { old });
        }
    }
    lanes
}
