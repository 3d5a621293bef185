//! Lanes as 512-bit registers, which have the 64-bit minimum and the masks that AVX2 lacks.

use super::avx2::Avx2;
use super::isa::{I64s, Isa, Mask, U32s};
use crate::modulus::Modulus;
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

/// Evaluates intrinsics on registers, in a method of `Avx512` or of a vector that one made.
macro_rules! avx512 {
    ($($body:tt)*) => {
        // SAFETY: `self` proves that the CPU has AVX-512, and the body touches no memory.
        unsafe { $($body)* }
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Register(__m512i);

impl Isa for Avx512 {
    type I64s = Register;
    type U32s = Register;
    type Short = Avx2;

    #[inline(always)]
    fn short(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `detect` makes an `Avx512`, and it found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load_i64(self, lanes: &[i64; 8]) -> Register {
        // SAFETY: both types are 64 bytes, any of which are valid.
        unsafe { transmute(*lanes) }
    }

    #[inline(always)]
    fn splat_i64(self, value: i64) -> Register {
        avx512!(Register(_mm512_set1_epi64(value)))
    }

    #[inline(always)]
    fn load_u32(self, lanes: &[u32; 16]) -> Register {
        // SAFETY: both types are 64 bytes, any of which are valid.
        unsafe { transmute(*lanes) }
    }

    #[inline(always)]
    fn splat_u32(self, value: u32) -> Register {
        avx512!(Register(_mm512_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn rank(self, sorted: &[u64; 16], limit: u64) -> usize {
        // SAFETY: both types are 128 bytes, any of which are valid.
        let [low, high]: [__m512i; 2] = unsafe { transmute(*sorted) };
        avx512! {
            let limit = _mm512_set1_epi64(limit as i64);
            let (low, high) = (_mm512_cmplt_epu64_mask(low, limit), _mm512_cmplt_epu64_mask(high, limit));
            _mm512_kunpackb(high.into(), low.into()).count_ones() as usize
        }
    }
}

impl Add for Register {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        avx512!(Self(_mm512_add_epi64(self.0, other.0)))
    }
}

impl Sub for Register {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        avx512!(Self(_mm512_sub_epi64(self.0, other.0)))
    }
}

impl I64s for Register {
    #[inline(always)]
    fn to_array(self) -> [i64; 8] {
        // SAFETY: both types are 64 bytes, any of which are valid.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn replace(self, mask: Mask, other: Self) -> Self {
        avx512!(Self(_mm512_mask_mov_epi64(self.0, mask as u8, other.0)))
    }

    #[inline(always)]
    fn shift_in(self, before: Self) -> Self {
        avx512!(Self(_mm512_alignr_epi64::<7>(self.0, before.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        avx512!(Self(_mm512_min_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        avx512!(Self(_mm512_max_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn least(self) -> i64 {
        avx512!(_mm512_reduce_min_epi64(self.0))
    }

    #[inline(always)]
    fn greatest(self) -> i64 {
        avx512!(_mm512_reduce_max_epi64(self.0))
    }
}

impl Register {
    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        avx512!(Self(_mm512_set1_epi32(value as i32)))
    }

    /// The full products of the even 32-bit lanes, and of the odd ones.
    #[inline(always)]
    fn products(self, other: Self) -> [Self; 2] {
        avx512! {
            let odd = _mm512_shuffle_epi32::<_MM_PERM_DDBB>(self.0);
            let other_odd = _mm512_shuffle_epi32::<_MM_PERM_DDBB>(other.0);
            [Self(_mm512_mul_epu32(self.0, other.0)), Self(_mm512_mul_epu32(odd, other_odd))]
        }
    }

    /// Takes `amount` off each 32-bit lane that holds that much.
    #[inline(always)]
    fn take_off(self, amount: u32) -> Self {
        avx512! {
            let less = _mm512_sub_epi32(self.0, _mm512_set1_epi32(amount as i32));
            Self(_mm512_min_epu32(self.0, less))
        }
    }

    /// Reduces 64-bit lanes, `self` to the even 32-bit lanes and `odd` to the odd ones, and adds
    /// `addend`, for which the remainders have room.
    #[inline(always)]
    fn residues(self, odd: Self, addend: Self, modulus: &Modulus) -> Self {
        avx512! {
            let shift = _mm512_set1_epi64(modulus.shift.into());
            let reciprocal = _mm512_set1_epi32(modulus.lane_reciprocal as i32);
            let even_quotient = _mm512_mul_epu32(_mm512_srlv_epi64(self.0, shift), reciprocal);
            let odd_quotient = _mm512_mul_epu32(_mm512_srlv_epi64(odd.0, shift), reciprocal);
            let quotient = _mm512_mask_shuffle_epi32::<_MM_PERM_DDBB>(odd_quotient, 0x5555, even_quotient);
            let low = _mm512_mask_shuffle_epi32::<_MM_PERM_CCAA>(self.0, 0xaaaa, odd.0);
            let multiple = _mm512_mullo_epi32(quotient, _mm512_set1_epi32(modulus.value as i32));
            let low = _mm512_add_epi32(low, addend.0);
            Self(_mm512_sub_epi32(low, multiple)).take_off(2 * modulus.value).take_off(modulus.value)
        }
    }
}

impl U32s for Register {
    #[inline(always)]
    fn to_array(self) -> [u32; 16] {
        // SAFETY: both types are 64 bytes, any of which are valid.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn replace(self, mask: Mask, other: Self) -> Self {
        avx512!(Self(_mm512_mask_mov_epi32(self.0, mask as u16, other.0)))
    }

    #[inline(always)]
    fn add(self, other: Self, modulus: &Modulus) -> Self {
        avx512!(Self(_mm512_add_epi32(self.0, other.0))).take_off(modulus.value)
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, addend: Self, modulus: &Modulus) -> Self {
        let [even, odd] = self.products(factor);
        even.residues(odd, addend, modulus)
    }

    #[inline(always)]
    fn mul(self, other: Self, modulus: &Modulus) -> Self {
        self.mul_add(other, self.splat(0), modulus)
    }

    #[inline(always)]
    fn dot(self, factor: Self, other: Self, other_factor: Self, modulus: &Modulus) -> Self {
        let (first, second) = (self.products(factor), other.products(other_factor));
        (first[0] + second[0]).residues(first[1] + second[1], self.splat(0), modulus)
    }

    #[inline(always)]
    fn total(self) -> u64 {
        let [even, odd] = self.products(self.splat(1));
        avx512!(_mm512_reduce_add_epi64((even + odd).0)) as u64
    }
}
