//! Answers as text.

use std::io::{self, Write};

/// The longest line: a sign, 19 digits and a line feed.
const LINE: usize = 21;
const BATCH: usize = 2048;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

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
    let mut text = vec![0; answers.len().min(BATCH) * LINE + 8];
    for batch in answers.chunks(BATCH) {
        let len = batch.iter().fold(0, |at, &answer| write_line(&mut text, at, answer));
        sink.write_all(&text[..len])?;
    }
    sink.flush()
}

/// Returns where the line ends. Up to seven bytes after it are overwritten.
#[inline(always)]
fn write_line(text: &mut [u8], mut at: usize, answer: i64) -> usize {
    const EIGHT: u64 = 100_000_000;
    text[at] = b'-';
    at += usize::from(answer < 0);
    let magnitude = answer.unsigned_abs();
    let groups = [magnitude / EIGHT / EIGHT, magnitude / EIGHT % EIGHT, magnitude % EIGHT];
    let first = usize::from(magnitude < EIGHT * EIGHT) + usize::from(magnitude < EIGHT);
    for (index, &group) in groups.iter().enumerate().skip(first) {
        let digits = eight_digits(group);
        let skipped = if index == first { (digits | 1 << 56).trailing_zeros() / 8 } else { 0 };
        text[at..at + 8].copy_from_slice(&((digits | ZEROS) >> (8 * skipped)).to_le_bytes());
        at += 8 - skipped as usize;
    }
    text[at] = b'\n';
    at + 1
}

/// The digits of `group`, the first in the lowest byte. Each step halves all of its fields at once.
#[inline(always)]
fn eight_digits(group: u64) -> u64 {
    let fours = (group / 10_000) | (group % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x0000_007f_0000_007f;
    let pairs = hundreds | (fours - hundreds * 100) << 16;
    let tens = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (pairs - tens * 10) << 8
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
