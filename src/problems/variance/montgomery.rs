//! Arithmetic on residues that every CPU has vectors for, so a loop over lanes of it is vectorised.

use super::PRIME;

pub(super) const P: u32 = PRIME.get();

/// What each product here is divided by: 2^32.
pub(super) const RADIX: u32 = ((1 << 32) % P as u64) as u32;

#[inline(always)]
pub(super) fn add(a: u32, b: u32) -> u32 {
    let sum = a.wrapping_add(b);
    sum.min(sum.wrapping_sub(P))
}

#[inline(always)]
fn product(a: u32, b: u32) -> u64 {
    u64::from(a).wrapping_mul(b.into())
}

/// The residue of `x` over [`RADIX`], by Montgomery's reduction. `x` is at most four products.
#[inline(always)]
fn shrunk(x: u64) -> u32 {
    // (P - 1)² is a multiple of 2^32, so P (P - 2) is one less than one.
    let multiple = product(product(x as u32, P - 2) as u32, P);
    add((x.wrapping_add(multiple) >> 32) as u32, 0)
}

/// `a * b` over [`RADIX`].
#[inline(always)]
pub(super) fn mul(a: u32, b: u32) -> u32 {
    shrunk(product(a, b))
}

/// `a * b + c * d` over [`RADIX`].
#[inline(always)]
pub(super) fn dot(a: u32, b: u32, c: u32, d: u32) -> u32 {
    shrunk(product(a, b).wrapping_add(product(c, d)))
}
