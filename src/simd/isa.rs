//! What every instruction set offers.

use crate::algebra::kernel::Opaque;
use crate::modulus::Modulus;
use std::ops::{Add, BitOr, Sub};

/// One bit a lane, lane 0 lowest. Bits past a vector's last lane are ignored.
pub(crate) type Mask = u32;

#[inline(always)]
pub(crate) fn lanes_of<T>(fresh: &[(usize, T)]) -> Mask {
    fresh.iter().fold(0, |mask, (lane, _)| mask | 1 << lane)
}

/// An instruction set. A value of it, or of one of its vectors, proves that the CPU has it.
pub(crate) trait Isa: Copy + Opaque {
    /// Whether its vectors are real.
    const VECTORS: bool = true;
    type I64s: I64s;
    type U32s: U32s;

    /// Runs `work`, and whatever is inlined into it, compiled for this instruction set.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    fn load_i64(self, lanes: &[i64; 8]) -> Self::I64s;
    fn splat_i64(self, value: i64) -> Self::I64s;
    fn load_u32(self, lanes: &[u32; 16]) -> Self::U32s;
    fn splat_u32(self, value: u32) -> Self::U32s;

    /// Counts the entries of `sorted` that are less than `limit`.
    fn rank(self, sorted: &[u64; 16], limit: u64) -> usize;

    /// Marks the bytes that are in `low..=high`, which must be ASCII.
    fn find_bytes(self, block: &[u8; 64], low: u8, high: u8) -> u64;

    /// Reads the integer that ends each of `windows`: decimal digits, after an optional minus sign.
    /// `None` if one is near 2^63 in size or past it, or has more than 23 digits.
    fn parse_integers(self, windows: [&[u8; 32]; 4]) -> Option<[i64; 4]>;
}

/// Eight `i64` lanes. Addition and subtraction wrap.
pub(crate) trait I64s:
    Copy + Add<Output = Self> + Sub<Output = Self> + BitOr<Output = Self>
{
    fn to_array(self) -> [i64; 8];
    /// Takes the lanes in `mask` from `other`.
    fn replace(self, mask: Mask, other: Self) -> Self;
    /// Moves the lanes up by one, with the last of `before` coming first.
    fn shift_in(self, before: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn least(self) -> i64;
    fn greatest(self) -> i64;
    fn first(self) -> i64;
    fn negative_lanes(self) -> Mask;
    fn sum(self) -> i64;
    fn shifted(self, bits: u32) -> Self;
    /// The full products of `factor` with the low halves of the lanes.
    fn low_products(self, factor: u32) -> Self;
    /// Multiplies each lane by the low half of its twin in `factors`, and wraps.
    fn times(self, factors: Self) -> Self;
    /// All ones in the lanes where that holds, and 0 in the others.
    fn equals(self, other: Self) -> Self;
    fn exceeds(self, other: Self) -> Self;
    /// Takes `amount` off each half of a lane that holds that much.
    fn take_off_halves(self, amount: u32) -> Self;
    /// Clears the bits that are set in `hidden`.
    fn without(self, hidden: Self) -> Self;
    /// Takes from `other` the lanes in which `chosen` is all ones. Its other lanes are 0.
    fn select(self, chosen: Self, other: Self) -> Self;
    /// Takes from `other` the lanes that are negative here.
    fn if_negative(self, other: Self) -> Self;
    /// The minimum of lanes that hold [`BIAS`]. A lane of `other` that is all ones is ignored.
    fn biased_min(self, other: Self) -> Self;
    fn biased_max(self, other: Self) -> Self;
    /// The least of lanes that hold [`BIAS`], in every lane.
    fn spread_min(self) -> Self;
    fn spread_max(self) -> Self;
}

/// Sixteen residues. The modulus must suit the instruction set: see `Cpu::for_modulus`.
pub(crate) trait U32s: Copy {
    fn to_array(self) -> [u32; 16];
    /// Takes the lanes in `mask` from `other`.
    fn replace(self, mask: Mask, other: Self) -> Self;
    fn add(self, other: Self, modulus: &Modulus) -> Self;
    /// `self * factor + addend`, with one reduction.
    fn mul_add(self, factor: Self, addend: Self, modulus: &Modulus) -> Self;
    fn mul(self, other: Self, modulus: &Modulus) -> Self;
    /// `self * factor + other * other_factor`, with one reduction.
    fn dot(self, factor: Self, other: Self, other_factor: Self, modulus: &Modulus) -> Self;
    /// The sum of the lanes, not reduced.
    fn total(self) -> u64;
}

/// An integer fits if the digits before its last sixteen make no more than this.
pub(super) const MAX_LEADING: i64 = i64::MAX / 10_000_000_000_000_000 - 1;

/// Added to a number under 2^61 in size, this makes the bits of a positive, normal `f64`, and such
/// floats are ordered as their bits are. AVX2 has no maximum of `i64` lanes, but every CPU has
/// one of floats, which passes over a NaN in its first operand.
pub(crate) const BIAS: i64 = 1 << 62;
