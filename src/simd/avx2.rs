//! Lanes as pairs of 256-bit registers.

use super::isa::{I64s, Isa, Mask, U32s, MAX_LEADING};
use crate::modulus::Modulus;
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitOr, Sub};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

/// Evaluates intrinsics on registers, in a method of `Avx2` or of a vector that one made.
macro_rules! avx2 {
    ($($body:tt)*) => {
        // SAFETY: `self` proves that the CPU has AVX2, and the body touches no memory.
        unsafe { $($body)* }
    };
}

/// Applies an intrinsic to both halves of its operands. Each is evaluated once, or nested calls would
/// multiply the code that the compiler has to see through.
macro_rules! halves {
    ($intrinsic:path: $a:expr) => {{
        let a = $a.0;
        Halves([$intrinsic(a[0]), $intrinsic(a[1])])
    }};
    ($intrinsic:path: $a:expr, $b:expr $(, $c:ident)?) => {{
        let (a, b) = ($a.0, $b.0);
        Halves([$intrinsic(a[0], b[0] $(, $c.0[0])?), $intrinsic(a[1], b[1] $(, $c.0[1])?)])
    }};
}

/// Applies an intrinsic of `f64` lanes to the bits of some vectors. The intrinsics that cast would
/// each be one more call to inline.
macro_rules! as_floats {
    ($intrinsic:path: $($operand:ident),*) => {{
        let floats = avx2!([
            $intrinsic($(transmute::<__m256i, __m256d>($operand.0[0])),*),
            $intrinsic($(transmute::<__m256i, __m256d>($operand.0[1])),*),
        ]);
        avx2!(transmute::<[__m256d; 2], Halves>(floats))
    }};
}

#[derive(Clone, Copy)]
pub(crate) struct Halves([__m256i; 2]);

impl Isa for Avx2 {
    type I64s = Halves;
    type U32s = Halves;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `detect` makes an `Avx2`, and it found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load_i64(self, lanes: &[i64; 8]) -> Halves {
        // SAFETY: both types are 64 bytes, any of which are valid.
        unsafe { transmute(*lanes) }
    }

    #[inline(always)]
    fn splat_i64(self, value: i64) -> Halves {
        avx2!(Halves([_mm256_set1_epi64x(value); 2]))
    }

    #[inline(always)]
    fn rank(self, sorted: &[u64; 16], limit: u64) -> usize {
        // SAFETY: both types are 128 bytes, any of which are valid.
        let [low, high]: [Halves; 2] = unsafe { transmute(*sorted) };
        // AVX2 compares signed lanes only; moving both sides by 2^63 keeps their order.
        let bias = self.splat_i64(i64::MIN);
        let limit = self.splat_i64(limit as i64) + bias;
        avx2! {
            let low = halves!(_mm256_cmpgt_epi64: limit, low + bias);
            let high = halves!(_mm256_cmpgt_epi64: limit, high + bias);
            let packed = halves!(_mm256_packs_epi32: low, high);
            let packed = _mm256_packs_epi32(packed.0[0], packed.0[1]);
            _mm256_movemask_epi8(packed).count_ones() as usize / 2
        }
    }

    #[inline(always)]
    fn load_u32(self, lanes: &[u32; 16]) -> Halves {
        // SAFETY: both types are 64 bytes, any of which are valid.
        unsafe { transmute(*lanes) }
    }

    #[inline(always)]
    fn splat_u32(self, value: u32) -> Halves {
        avx2!(Halves([_mm256_set1_epi32(value as i32); 2]))
    }

    #[inline(always)]
    fn find_bytes(self, block: &[u8; 64], low: u8, high: u8) -> u64 {
        // SAFETY: both types are 64 bytes, any of which are valid.
        let bytes: Halves = unsafe { transmute(*block) };
        avx2! {
            let least = Halves([_mm256_set1_epi8(low as i8); 2]);
            let most = Halves([_mm256_set1_epi8(high as i8); 2]);
            let clamped = match low == high {
                true => least,
                false => halves!(_mm256_min_epu8: halves!(_mm256_max_epu8: bytes, least), most),
            };
            let Halves([first, second]) = halves!(_mm256_cmpeq_epi8: bytes, clamped);
            u64::from(_mm256_movemask_epi8(first) as u32) | (_mm256_movemask_epi8(second) as u64) << 32
        }
    }

    #[inline(always)]
    fn parse_integers(self, windows: [&[u8; 32]; 4]) -> Option<[i64; 4]> {
        let mut digits = Digits::new(self);
        let [middle, low] = self.words(windows, 1);
        let (low, middle) = (digits.read(low), digits.read(middle));
        avx2! {
            let mut sizes = _mm256_add_epi64(low, _mm256_mul_epu32(middle, _mm256_set1_epi64x(100_000_000)));
            if _mm256_testz_si256(digits.open, digits.open) == 0 {
                let high = digits.read(self.words(windows, 0)[1]);
                let refused = _mm256_or_si256(digits.open, _mm256_cmpgt_epi64(high, _mm256_set1_epi64x(MAX_LEADING)));
                if _mm256_testz_si256(refused, refused) == 0 {
                    return None;
                }
                // 10^16 is 5^7 · 5^9 · 2^16, and each factor and the first product fit in 32 bits.
                let high = _mm256_mul_epu32(high, _mm256_set1_epi64x(5i64.pow(7)));
                let high = _mm256_mul_epu32(high, _mm256_set1_epi64x(5i64.pow(9)));
                sizes = _mm256_add_epi64(sizes, _mm256_slli_epi64::<16>(high));
            }
            let positive = _mm256_cmpeq_epi64(digits.minus, _mm256_setzero_si256());
            Some(transmute::<__m256i, [i64; 4]>(_mm256_sub_epi64(positive, _mm256_xor_si256(sizes, positive))))
        }
    }
}

impl Avx2 {
    /// The two words of one `half` of each window. A word has a lane, and its last byte is lowest.
    #[inline(always)]
    fn words(self, [a, b, c, d]: [&[u8; 32]; 4], half: usize) -> [__m256i; 2] {
        let half = |window: &[u8; 32]| window.as_chunks::<16>().0[half];
        // SAFETY: both types are 64 bytes, any of which are valid.
        let text: Halves = unsafe { transmute([half(a), half(c), half(b), half(d)]) };
        avx2! {
            let (first, second) = (0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f);
            let backwards = Halves([_mm256_setr_epi64x(first, second, first, second); 2]);
            let Halves([even, odd]) = halves!(_mm256_shuffle_epi8: text, backwards);
            [_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd)]
        }
    }
}

/// Reads four integers from their ends, eight bytes at a time. Only an `Avx2` makes one.
struct Digits {
    /// All ones in the lanes that have had only digits so far.
    open: __m256i,
    /// Not zero in the lanes whose digits stopped at a minus sign.
    minus: __m256i,
}

impl Digits {
    #[inline(always)]
    fn new(isa: Avx2) -> Self {
        Self { open: isa.splat_i64(-1).0[0], minus: isa.splat_i64(0).0[0] }
    }

    /// The value of the digits that `word` adds to each integer.
    #[inline(always)]
    fn read(&mut self, word: __m256i) -> __m256i {
        avx2! {
            let others = _mm256_cmpgt_epi8(_mm256_set1_epi8(b'0' as i8), word);
            // Taking one off sets the bits below the first of the others, and clears that one.
            let changed = _mm256_xor_si256(others, _mm256_add_epi64(others, self.open));
            let signs = _mm256_cmpeq_epi8(word, _mm256_set1_epi8(b'-' as i8));
            self.minus = _mm256_or_si256(self.minus, _mm256_and_si256(signs, changed));
            self.open = _mm256_and_si256(self.open, _mm256_cmpeq_epi64(others, _mm256_setzero_si256()));
            let ones = _mm256_and_si256(_mm256_subs_epu8(word, _mm256_set1_epi8(b'0' as i8)), _mm256_andnot_si256(others, changed));
            let pairs = _mm256_maddubs_epi16(ones, _mm256_set1_epi16(10 << 8 | 1));
            let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
            let fours = _mm256_packus_epi32(fours, fours);
            let eights = _mm256_madd_epi16(fours, _mm256_set1_epi32(10_000 << 16 | 1));
            _mm256_unpacklo_epi32(eights, _mm256_setzero_si256())
        }
    }
}

impl Add for Halves {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        avx2!(halves!(_mm256_add_epi64: self, other))
    }
}

impl BitOr for Halves {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        avx2!(halves!(_mm256_or_si256: self, other))
    }
}

impl Sub for Halves {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        avx2!(halves!(_mm256_sub_epi64: self, other))
    }
}

impl Halves {
    /// Takes from `other` the 64-bit lanes in which `signs` is negative.
    #[inline(always)]
    fn blend(self, other: Self, signs: Self) -> Self {
        as_floats!(_mm256_blendv_pd: self, other, signs)
    }
}

/// Combines the eight 64-bit lanes of `$vector` with `$operation`, into every lane.
macro_rules! spread {
    ($vector:expr, $operation:path) => {{
        let all = Halves([$operation($vector, Halves([$vector.0[1]; 2])).0[0]; 2]);
        let all = $operation(all, avx2!(halves!(_mm256_permute2x128_si256::<1>: all, all)));
        $operation(all, avx2!(halves!(_mm256_shuffle_epi32::<0b01_00_11_10>: all)))
    }};
}

impl I64s for Halves {
    #[inline(always)]
    fn to_array(self) -> [i64; 8] {
        // SAFETY: both types are 64 bytes, any of which are valid.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn replace(self, mask: Mask, other: Self) -> Self {
        let signs = avx2! {
            let shifts = [_mm256_setr_epi64x(63, 62, 61, 60), _mm256_setr_epi64x(59, 58, 57, 56)];
            halves!(_mm256_sllv_epi64: Halves([_mm256_set1_epi32(mask as i32); 2]), Halves(shifts))
        };
        self.blend(other, signs)
    }

    #[inline(always)]
    fn shift_in(self, before: Self) -> Self {
        let preceding = Halves([before.0[1], self.0[0]]);
        avx2! {
            let straddling = halves!(_mm256_permute2x128_si256::<0x21>: preceding, self);
            halves!(_mm256_alignr_epi8::<8>: self, straddling)
        }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.blend(other, avx2!(halves!(_mm256_cmpgt_epi64: self, other)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.blend(other, avx2!(halves!(_mm256_cmpgt_epi64: other, self)))
    }

    #[inline(always)]
    fn least(self) -> i64 {
        spread!(self, I64s::min).first()
    }

    #[inline(always)]
    fn greatest(self) -> i64 {
        spread!(self, I64s::max).first()
    }

    #[inline(always)]
    fn first(self) -> i64 {
        avx2!(_mm256_extract_epi64::<0>(self.0[0]))
    }

    #[inline(always)]
    fn negative_lanes(self) -> Mask {
        let Self([low, high]) = self;
        avx2!(
            _mm256_movemask_pd(_mm256_castsi256_pd(low))
                | _mm256_movemask_pd(_mm256_castsi256_pd(high)) << 4
        ) as Mask
    }

    #[inline(always)]
    fn sum(self) -> i64 {
        spread!(self, Add::add).first()
    }

    #[inline(always)]
    fn shifted(self, bits: u32) -> Self {
        avx2!(halves!(_mm256_sllv_epi64: self, Self([_mm256_set1_epi64x(bits.into()); 2])))
    }

    #[inline(always)]
    fn low_products(self, factor: u32) -> Self {
        avx2!(halves!(_mm256_mul_epu32: self, self.splat(factor)))
    }

    #[inline(always)]
    fn times(self, factors: Self) -> Self {
        let high = avx2!(halves!(_mm256_mul_epu32: self.odd_lanes(), factors));
        avx2!(halves!(_mm256_mul_epu32: self, factors) + halves!(_mm256_slli_epi64::<32>: high))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        avx2!(halves!(_mm256_cmpeq_epi64: self, other))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        avx2!(halves!(_mm256_cmpgt_epi64: self, other))
    }

    #[inline(always)]
    fn take_off_halves(self, amount: u32) -> Self {
        self.take_off(amount)
    }

    #[inline(always)]
    fn without(self, hidden: Self) -> Self {
        avx2!(halves!(_mm256_andnot_si256: hidden, self))
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        self.blend(other, chosen)
    }

    #[inline(always)]
    fn if_negative(self, other: Self) -> Self {
        self.blend(other, self)
    }

    #[inline(always)]
    fn biased_min(self, other: Self) -> Self {
        as_floats!(_mm256_min_pd: other, self)
    }

    #[inline(always)]
    fn biased_max(self, other: Self) -> Self {
        as_floats!(_mm256_max_pd: other, self)
    }

    #[inline(always)]
    fn spread_min(self) -> Self {
        spread!(self, Self::biased_min)
    }

    #[inline(always)]
    fn spread_max(self) -> Self {
        spread!(self, Self::biased_max)
    }
}

impl Halves {
    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        avx2!(Self([_mm256_set1_epi32(value as i32); 2]))
    }

    /// The full products of the even 32-bit lanes, and of the odd ones.
    #[inline(always)]
    fn products(self, other: Self) -> [Self; 2] {
        avx2!([
            halves!(_mm256_mul_epu32: self, other),
            halves!(_mm256_mul_epu32: self.odd_lanes(), other.odd_lanes()),
        ])
    }

    /// Copies each odd 32-bit lane over the even one below it.
    #[inline(always)]
    fn odd_lanes(self) -> Self {
        avx2!(halves!(_mm256_shuffle_epi32::<0b11_11_01_01>: self))
    }

    /// Takes `amount` off each 32-bit lane that holds that much.
    #[inline(always)]
    fn take_off(self, amount: u32) -> Self {
        avx2!(halves!(_mm256_min_epu32: self, halves!(_mm256_sub_epi32: self, self.splat(amount))))
    }

    /// Reduces 64-bit lanes, `self` to the even 32-bit lanes and `odd` to the odd ones, and adds
    /// `addend`, for which the remainders have room.
    #[inline(always)]
    fn residues(self, odd: Self, addend: Self, modulus: &Modulus) -> Self {
        let shift = avx2!(Self([_mm256_set1_epi64x(modulus.shift.into()); 2]));
        let reciprocal = self.splat(modulus.lane_reciprocal);
        avx2! {
            let even_quotient = halves!(_mm256_mul_epu32: halves!(_mm256_srlv_epi64: self, shift), reciprocal);
            let odd_quotient = halves!(_mm256_mul_epu32: halves!(_mm256_srlv_epi64: odd, shift), reciprocal);
            let quotient = halves!(_mm256_blend_epi32::<0xaa>: even_quotient.odd_lanes(), odd_quotient);
            let low = halves!(_mm256_blend_epi32::<0xaa>: self, halves!(_mm256_slli_epi64::<32>: odd));
            let multiple = halves!(_mm256_mullo_epi32: quotient, self.splat(modulus.value));
            let low = halves!(_mm256_add_epi32: low, addend);
            halves!(_mm256_sub_epi32: low, multiple).take_off(2 * modulus.value).take_off(modulus.value)
        }
    }
}

impl U32s for Halves {
    #[inline(always)]
    fn to_array(self) -> [u32; 16] {
        // SAFETY: both types are 64 bytes, any of which are valid.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn replace(self, mask: Mask, other: Self) -> Self {
        avx2! {
            let low_bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
            let bits = Halves([low_bits, _mm256_slli_epi32::<8>(low_bits)]);
            let chosen = halves!(_mm256_cmpeq_epi32: halves!(_mm256_and_si256: self.splat(mask), bits), bits);
            halves!(_mm256_blendv_epi8: self, other, chosen)
        }
    }

    #[inline(always)]
    fn add(self, other: Self, modulus: &Modulus) -> Self {
        avx2!(halves!(_mm256_add_epi32: self, other)).take_off(modulus.value)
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
        (even + odd).sum() as u64
    }
}
