//! The fast scan, for text that is only plain integers and ASCII white space.

use crate::simd::Short;

/// How many bytes the scan may look at before its text, and after it.
pub(super) const BEFORE: usize = 32;
pub(super) const AFTER: usize = 64;

/// Appends the numbers of `padded`, less its margins, and counts its line ends. `None` if it meets
/// anything else, which it does not stop to identify.
#[inline(always)]
pub(super) fn scan(isa: impl Short, padded: &[u8], numbers: &mut Vec<i64>) -> Option<u64> {
    let len = padded.len() - BEFORE - AFTER;
    let (mut unclean, mut line_ends) = (0, 0);
    let (mut earlier_digits, mut earlier_minus, mut earlier_returns) = (0u64, 0u64, 0u64);
    for start in (0..len).step_by(64) {
        let window: &[u8; BEFORE + 64] = padded[start..].first_chunk()?;
        let block = window.last_chunk()?;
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

        let recent_digits = u128::from(digits) << 64 | u128::from(earlier_digits);
        let mut ends = after_digit & !digits;
        numbers.reserve(32);
        while ends != 0 {
            let end = ends.trailing_zeros() as usize % 64;
            ends &= ends - 1;
            let count = ((recent_digits >> end) as u64).leading_ones() as usize;
            let (text, kept): (&[u8; 32], _) = (window[end..].first_chunk()?, count.min(19));
            let magnitude = isa.parse_digits(text, kept);
            unclean |= (count - kept) as u64 | magnitude >> 63;
            let sign = -i64::from(text[31 - kept] == b'-');
            numbers.push((magnitude as i64 ^ sign).wrapping_sub(sign));
        }
        (earlier_digits, earlier_minus, earlier_returns) = (digits, minus, returns);
    }
    (unclean == 0).then_some(line_ends)
}
