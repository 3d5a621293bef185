//! Lanes as 512-bit registers, which have the 64-bit minimum and the masks that AVX2 lacks.

use super::avx2::Avx2;
use super::isa::{I64s, Isa, Mask};
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(pub(super) Avx2);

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
