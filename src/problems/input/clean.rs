//! The fast scan, for text that is only plain integers and ASCII white space.

use crate::simd::Short;

/// How many bytes the scan may look at before its text, and after it.
pub(super) const BEFORE: usize = 32;
pub(super) const AFTER: usize = 64;

/// How many ends of numbers are noted at once. A loop over just those of a block would stop at a
/// point that no CPU predicts.
const NOTED: usize = 12;

/// Puts the numbers of `padded`, less its margins, in `numbers`, and counts its line ends. `None` if
/// it meets anything else, which it does not stop to identify.
#[inline(always)]
pub(super) fn scan(isa: impl Short, padded: &[u8], numbers: &mut Vec<i64>) -> Option<u64> {
    let (count, line_ends) = find_ends(isa, padded, numbers)?;
    numbers.truncate(count);
    // Each number takes the place of its end.
    let last = numbers.last().copied().unwrap_or(0);
    numbers.resize(count.next_multiple_of(4), last);
    for four in numbers.as_chunks_mut().0 {
        let window = |end: i64| padded.get(end as usize..)?.first_chunk();
        let [a, b, c, d] = *four;
        *four = isa.parse_integers([window(a)?, window(b)?, window(c)?, window(d)?])?;
    }
    numbers.truncate(count);
    Some(line_ends)
}

/// Starts `ends` with where each number ends. Returns how many there are, and how many line ends.
#[inline(always)]
fn find_ends(isa: impl Short, padded: &[u8], ends: &mut Vec<i64>) -> Option<(usize, u64)> {
    let len = padded.len() - BEFORE - AFTER;
    let (mut count, mut unclean, mut line_ends) = (0, 0, 0);
    let (mut earlier_digits, mut earlier_minus, mut earlier_returns) = (0u64, 0u64, 0u64);
    for start in (0..len).step_by(64) {
        let block = padded[BEFORE + start..].first_chunk()?;
        let inside = !u64::MAX.unbounded_shl((len - start).min(64) as u32);
        let digits = isa.find_bytes(block, b'0', b'9') & inside;
        let minus = isa.find_bytes(block, b'-', b'-') & inside;
        let returns = isa.find_bytes(block, b'\r', b'\r') & inside;
        let feeds = isa.find_bytes(block, b'\n', b'\n');
        let spaces = isa.find_bytes(block, b' ', b' ') | isa.find_bytes(block, b'\t', b'\r');

        let after = |marks: u64, earlier: u64| marks << 1 | earlier >> 63;
        let after_digit = after(digits, earlier_digits);
        unclean |= inside & !(digits | minus | spaces)
            | minus & after_digit
            | after(minus, earlier_minus) & !digits;
        line_ends +=
            u64::from((inside & (returns | feeds & !after(returns, earlier_returns))).count_ones());
        (earlier_digits, earlier_minus, earlier_returns) = (digits, minus, returns);

        let (mut marks, mut at) = (after_digit & !digits, count);
        count += marks.count_ones() as usize;
        if ends.len() < count + NOTED {
            ends.resize(count + 16 * NOTED, 0);
        }
        while marks != 0 {
            for end in ends[at..].first_chunk_mut::<NOTED>()? {
                *end = start as i64 + i64::from(marks.trailing_zeros());
                marks &= marks.wrapping_sub(1);
            }
            at += NOTED;
        }
    }
    (unclean == 0).then_some((count, line_ends))
}
