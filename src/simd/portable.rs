//! Lanes as plain arrays, for every CPU.

use super::isa::{I64s, Isa, Mask, U32s, MAX_LEADING};
use crate::modulus::Modulus;
use crate::tree::nodes::{Plain, Worker};
use std::array::from_fn;
use std::hint::select_unpredictable;
use std::ops::{Add, BitOr, Sub};

#[derive(Clone, Copy, Default)]
pub(crate) struct Portable;

/// One in each byte of a word.
const BYTES: u64 = u64::MAX / 0xff;

impl Isa for Portable {
    const VECTORS: bool = false;
    type I64s = Array<i64, 8>;
    type U32s = Array<u32, 16>;

    /// Out of line like its tuned twins, so that dispatching stays a jump.
    #[inline(never)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load_i64(self, lanes: &[i64; 8]) -> Self::I64s {
        Array(*lanes)
    }

    #[inline(always)]
    fn splat_i64(self, value: i64) -> Self::I64s {
        Array([value; 8])
    }

    #[inline(always)]
    fn rank(self, sorted: &[u64; 16], limit: u64) -> usize {
        Plain.count_below(sorted, limit)
    }

    #[inline(always)]
    fn load_u32(self, lanes: &[u32; 16]) -> Self::U32s {
        Array(*lanes)
    }

    #[inline(always)]
    fn splat_u32(self, value: u32) -> Self::U32s {
        Array([value; 16])
    }

    #[inline(always)]
    fn find_bytes(self, block: &[u8; 64], low: u8, high: u8) -> u64 {
        let found = block.map(|byte| u8::from(byte.wrapping_sub(low) <= high - low));
        let words = found.as_chunks().0.iter().rev();
        // The product gathers the low bit of each byte in the top byte.
        words.fold(0, |bits, word| {
            bits << 8 | u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56
        })
    }

    #[inline(always)]
    fn parse_integers(self, [a, b, c, d]: [&[u8; 32]; 4]) -> Option<[i64; 4]> {
        Some([parse_integer(a)?, parse_integer(b)?, parse_integer(c)?, parse_integer(d)?])
    }
}

/// All ones if `lane` is in `mask`. From a table, neighbouring lanes load as the baseline's vectors.
#[inline(always)]
fn spread(mask: Mask, lane: usize) -> i64 {
    const NIBBLES: &[[i64; 4]; 16] = &{
        let (mut table, mut entry) = ([[0; 4]; 16], 0);
        while entry < 64 {
            table[entry / 4][entry % 4] = -((entry as i64 / 4) >> (entry % 4) & 1);
            entry += 1;
        }
        table
    };
    NIBBLES[(mask >> (lane / 4 * 4)) as usize % 16][lane % 4]
}

#[derive(Clone, Copy)]
pub(crate) struct Array<T, const N: usize>([T; N]);

impl<T: Copy, const N: usize> Array<T, N> {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(T, T) -> T) -> Self {
        Self(from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

impl Array<i64, 8> {
    /// Combines the lanes with `operation`, into every lane.
    #[inline(always)]
    fn spread(self, operation: impl Fn(i64, i64) -> i64) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        let even = operation(operation(a, c), operation(e, g));
        let odd = operation(operation(b, d), operation(f, h));
        Self([operation(even, odd); 8])
    }
}

/// Adding zero keeps the compiler from choosing between the integers, for which it has no vectors.
#[inline(always)]
fn float_min(kept: i64, offered: i64) -> i64 {
    let (kept, offered) = (f64::from_bits(kept as u64), f64::from_bits(offered as u64));
    (if offered < kept { offered } else { kept } + 0.0).to_bits() as i64
}

#[inline(always)]
fn float_max(kept: i64, offered: i64) -> i64 {
    let (kept, offered) = (f64::from_bits(kept as u64), f64::from_bits(offered as u64));
    (if offered > kept { offered } else { kept } + 0.0).to_bits() as i64
}

#[inline(always)]
fn parse_integer(window: &[u8; 32]) -> Option<i64> {
    // How many digits end one word of the window, and their value.
    let digits = |index: usize| {
        let word = u64::from_le_bytes(window.as_chunks().0[index]);
        let count = ((word ^ (0x30 * BYTES)) & (0xf0 * BYTES)).leading_zeros() / 8;
        let ones = word & (0x0f * BYTES).unbounded_shl(64 - 8 * count);
        let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        (count as usize, (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64)
    };
    let (low, middle) = (digits(3), digits(2));
    let middle = select_unpredictable(low.0 == 8, middle, (0, 0));
    let (mut count, mut size) = (low.0 + middle.0, middle.1 * 100_000_000 + low.1);
    if count == 16 {
        let high = Some(digits(1)).filter(|high| high.0 < 8 && high.1 <= MAX_LEADING)?;
        (count, size) = (count + high.0, size + high.1 * 10_000_000_000_000_000);
    }
    Some(select_unpredictable(window[31 - count] == b'-', -size, size))
}

impl Add for Array<i64, 8> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, i64::wrapping_add)
    }
}

impl BitOr for Array<i64, 8> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for Array<i64, 8> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i64::wrapping_sub)
    }
}

impl I64s for Array<i64, 8> {
    #[inline(always)]
    fn to_array(self) -> [i64; 8] {
        self.0
    }

    #[inline(always)]
    fn replace(self, mask: Mask, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] ^ (self.0[i] ^ other.0[i]) & spread(mask, i)))
    }

    #[inline(always)]
    fn shift_in(self, before: Self) -> Self {
        Self(from_fn(|lane| if lane == 0 { before.0[7] } else { self.0[lane - 1] }))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, Ord::min)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, Ord::max)
    }

    #[inline(always)]
    fn least(self) -> i64 {
        self.0.into_iter().fold(i64::MAX, Ord::min)
    }

    #[inline(always)]
    fn greatest(self) -> i64 {
        self.0.into_iter().fold(i64::MIN, Ord::max)
    }

    #[inline(always)]
    fn first(self) -> i64 {
        self.0[0]
    }

    #[inline(always)]
    fn negative_lanes(self) -> Mask {
        (0..8).fold(0, |mask, lane| mask | Mask::from(self.0[lane] < 0) << lane)
    }

    #[inline(always)]
    fn sum(self) -> i64 {
        self.spread(i64::wrapping_add).first()
    }

    #[inline(always)]
    fn shifted(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] << bits))
    }

    #[inline(always)]
    fn low_products(self, factor: u32) -> Self {
        Self(from_fn(|lane| i64::from(self.0[lane] as u32).wrapping_mul(factor.into())))
    }

    #[inline(always)]
    fn times(self, factors: Self) -> Self {
        self.zip(factors, |lane, factor| lane.wrapping_mul((factor as u32).into()))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| -i64::from(a == b))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        self.zip(other, |a, b| -i64::from(a > b))
    }

    #[inline(always)]
    fn take_off_halves(self, amount: u32) -> Self {
        let less = |half: u32| i64::from(half.min(half.wrapping_sub(amount)));
        Self(from_fn(|lane| less((self.0[lane] >> 32) as u32) << 32 | less(self.0[lane] as u32)))
    }

    #[inline(always)]
    fn without(self, hidden: Self) -> Self {
        self.zip(hidden, |lane, hidden| lane & !hidden)
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] ^ (self.0[i] ^ other.0[i]) & chosen.0[i]))
    }

    #[inline(always)]
    fn if_negative(self, other: Self) -> Self {
        self.zip(other, |lane, other| lane ^ (lane ^ other) & lane >> 63)
    }

    #[inline(always)]
    fn biased_min(self, other: Self) -> Self {
        self.zip(other, float_min)
    }

    #[inline(always)]
    fn biased_max(self, other: Self) -> Self {
        self.zip(other, float_max)
    }

    #[inline(always)]
    fn spread_min(self) -> Self {
        self.spread(float_min)
    }

    #[inline(always)]
    fn spread_max(self) -> Self {
        self.spread(float_max)
    }
}

/// As `from_fn`, which for so much arithmetic is left as a call.
#[inline(always)]
fn residues(lane: impl Fn(usize) -> u32) -> Array<u32, 16> {
    let mut lanes = [0; 16];
    for (index, residue) in lanes.iter_mut().enumerate() {
        *residue = lane(index);
    }
    Array(lanes)
}

impl U32s for Array<u32, 16> {
    #[inline(always)]
    fn to_array(self) -> [u32; 16] {
        self.0
    }

    #[inline(always)]
    fn replace(self, mask: Mask, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] ^ (self.0[i] ^ other.0[i]) & spread(mask, i) as u32))
    }

    #[inline(always)]
    fn add(self, other: Self, modulus: &Modulus) -> Self {
        self.zip(other, |a, b| modulus.add(a, b))
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, addend: Self, modulus: &Modulus) -> Self {
        residues(|i| modulus.mul_add(self.0[i], factor.0[i], addend.0[i]))
    }

    #[inline(always)]
    fn mul(self, other: Self, modulus: &Modulus) -> Self {
        residues(|i| modulus.mul(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn dot(self, factor: Self, other: Self, other_factor: Self, modulus: &Modulus) -> Self {
        residues(|i| modulus.dot(self.0[i], factor.0[i], other.0[i], other_factor.0[i]))
    }

    #[inline(always)]
    fn total(self) -> u64 {
        self.0.into_iter().map(u64::from).sum()
    }
}
