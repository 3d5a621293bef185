//! Decimal digits to a number in one 256-bit register, which is enough for AVX-512 too.

use super::avx2::Avx2;
use std::arch::x86_64::*;
use std::mem::transmute;

/// The 32 bytes from index `n` keep the value of a window's last `n` digits.
static KEEP: [[u8; 32]; 2] = [[0; 32], [0x0f; 32]];

#[inline(always)]
pub(super) fn parse(_proof: Avx2, window: &[u8; 32], digits: usize) -> u64 {
    let keep = &KEEP.as_flattened()[digits % 32..][..32];
    // SAFETY: `_proof` shows that the CPU has AVX2. Both loads read 32 bytes of a live slice, and
    // the transmuted types are 32 bytes, any of which are valid.
    let eights: [u32; 8] = unsafe {
        let text = _mm256_loadu_si256(window.as_ptr().cast());
        let ones = _mm256_and_si256(text, _mm256_loadu_si256(keep.as_ptr().cast()));
        let pairs = _mm256_maddubs_epi16(ones, _mm256_set1_epi16(1 << 8 | 10));
        let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
        let fours = _mm256_packus_epi32(fours, fours);
        transmute(_mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10_000)))
    };
    // Packing works within each 128-bit half, so the four groups land in lanes 0, 1, 4 and 5.
    let [high, middle, low] = [eights[1], eights[4], eights[5]].map(u64::from);
    high * 10_000_000_000_000_000 + middle * 100_000_000 + low
}
