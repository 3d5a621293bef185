//! Answers as text.

use crate::simd::{dispatch, Cpu};
use std::io::{self, Write};

/// The longest line: a sign, 19 digits and a line feed.
const LINE: usize = 21;
const BATCH: usize = 256;
/// The bytes that are written at once, at least.
const WRITTEN: usize = 32 << 10;
const ZEROS: u128 = u128::from_le_bytes([b'0'; 16]);
const SIXTEEN_DIGITS: u64 = 10u64.pow(16);

/// Writes `answers` one to a line, as a judge expects, in large writes that need no buffering.
///
/// # Errors
///
/// Those of `sink`.
///
/// # Examples
///
/// ```
/// let mut text = Vec::new();
/// rangefold::problems::write_answers(&[5, -10], &mut text)?;
/// assert_eq!(text, b"5\n-10\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_answers(answers: &[i64], mut sink: impl Write) -> io::Result<()> {
    let (mut text, mut len) = (vec![0; (answers.len() * LINE).min(WRITTEN + BATCH * LINE) + 16], 0);
    for batch in answers.chunks(BATCH) {
        let into = &mut text[len..];
        len += dispatch!(Cpu::detect(), |_isa| write_lines(batch, into));
        if len >= WRITTEN {
            sink.write_all(&text[..std::mem::take(&mut len)])?;
        }
    }
    sink.write_all(&text[..len])?;
    sink.flush()
}

/// Returns where the lines end. Up to sixteen bytes after that are overwritten.
#[inline(always)]
fn write_lines(answers: &[i64], text: &mut [u8]) -> usize {
    // The last sixteen digits of each are found first, in a loop that is vectorised.
    let mut eights = [[0; 2]; BATCH];
    for (eights, answer) in eights.iter_mut().zip(answers) {
        let magnitude = answer.unsigned_abs();
        *eights = [magnitude / 100_000_000 % 100_000_000, magnitude % 100_000_000]
            .map(|eight| eight as u32);
    }
    let mut digits = [[0; 8]; 2 * BATCH];
    for (digits, &eight) in digits.iter_mut().zip(eights.as_flattened()) {
        let [high, low] = [eight / 10_000, eight % 10_000].map(four_digits);
        *digits = (u64::from(high) | u64::from(low) << 32).to_le_bytes();
    }
    let mut at = 0;
    for (&answer, &digits) in answers.iter().zip(digits.as_flattened().as_chunks().0) {
        text[at] = b'-';
        at += usize::from(answer < 0);
        let digits = u128::from_le_bytes(digits);
        let mut zeros = (digits | 1 << 120).trailing_zeros() / 8;
        if answer.unsigned_abs() >= SIXTEEN_DIGITS {
            let leading = four_digits((answer.unsigned_abs() / SIXTEEN_DIGITS) as u32);
            at += write_digits(
                &mut text[at..],
                u128::from(leading) << 96,
                12 + leading.trailing_zeros() / 8,
            );
            zeros = 0;
        }
        at += write_digits(&mut text[at..], digits, zeros);
        text[at] = b'\n';
        at += 1;
    }
    at
}

/// Writes sixteen `digits` but for the first few, and counts them.
#[inline(always)]
fn write_digits(text: &mut [u8], digits: u128, skipped: u32) -> usize {
    text[..16].copy_from_slice(&((digits | ZEROS) >> (8 * skipped)).to_le_bytes());
    16 - skipped as usize
}

/// The first is in the lowest byte. Each step halves all of its fields at once.
#[inline(always)]
fn four_digits(four: u32) -> u32 {
    let hundreds = four.wrapping_mul(10_486) >> 20;
    let pairs = hundreds | four.wrapping_sub(hundreds * 100) << 16;
    let tens = pairs.wrapping_mul(103) >> 10 & 0x000f_000f;
    tens | pairs.wrapping_sub(tens * 10) << 8
}

#[cfg(test)]
mod tests {
    #[test]
    fn writes_what_display_does() {
        let powers = (0..19).flat_map(|exponent| [-1, 0, 1].map(|off| 10i64.pow(exponent) + off));
        let every_four_digits = (0..10_000).map(|four| four * 10_001);
        let positive = powers.chain(every_four_digits).chain([i64::MAX]);
        let answers: Vec<i64> = positive.flat_map(|x| [x, -x]).chain([i64::MIN; 5000]).collect();
        let mut text = Vec::new();
        super::write_answers(&answers, &mut text).unwrap();
        let expected: String = answers.iter().map(|answer| format!("{answer}\n")).collect();
        assert_eq!(String::from_utf8(text).unwrap(), expected);
    }
}
