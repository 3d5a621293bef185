//! Rows of sixteen residues.

use crate::modulus::Modulus;
use crate::simd::{lanes_of, Isa, Mask, U32s};

/// Sets the `fresh` lanes of a row, and returns the sum of those in `mask`.
#[inline(always)]
pub(super) fn seal_sums<const K: usize>(
    isa: impl Isa,
    row: &mut [u32; 16],
    mask: Mask,
    fresh: [(usize, u32); K],
    modulus: &Modulus,
) -> u32 {
    let mut lanes = isa.load_u32(row);
    let mut sum = modulus.reduce(isa.splat_u32(0).replace(mask & !lanes_of(&fresh), lanes).total());
    for (lane, value) in fresh {
        sum = modulus.add(sum, value);
        lanes = lanes.replace(1 << lane, isa.splat_u32(value));
    }
    *row = lanes.to_array();
    sum
}

/// Sets the lanes in `mask` by writing them all, since a load soon after a narrower store has to wait.
#[inline(always)]
pub(super) fn fill_residues(isa: impl Isa, row: &mut [u32; 16], mask: Mask, value: u32) {
    *row = isa.load_u32(row).replace(mask, isa.splat_u32(value)).to_array();
}

/// Adds the lanes in `mask` of each row to its twin in `fold`.
#[inline(always)]
pub(super) fn accumulate<V: U32s, const N: usize>(
    fold: &mut [V; N],
    mask: Mask,
    rows: [V; N],
    modulus: &Modulus,
) {
    for (total, row) in fold.iter_mut().zip(rows) {
        *total = total.replace(mask, total.add(row, modulus));
    }
}
