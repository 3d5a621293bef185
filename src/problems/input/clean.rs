//! The fast scan, for text that is only plain integers and ASCII white space.

use crate::simd::Isa;
use std::ops::Range;

/// How many bytes the scan may look at before its text.
pub(super) const BEFORE: usize = 32;

/// Every `u16` starts a window in it, so no index needs a check. Text lies in its first half or so.
pub(super) type Buffer = [u8; (1 << 16) + BEFORE];

/// How many ends of numbers are noted at once. A loop over just those of a block would stop at a
/// point that no CPU predicts.
const NOTED: usize = 12;

/// Where the numbers and the lines of a text end, counted from `BEFORE` in its buffer.
#[derive(Default)]
pub(super) struct Ends {
    /// For each number, the place after it. Stale places follow.
    numbers: Vec<u16>,
    /// For each 64 bytes, how many lines end before them, and which of them end one.
    lines: Vec<(u32, u64)>,
    start: u16,
}

impl Ends {
    /// Puts the numbers of the `text` of `buffer` in `numbers`, and counts its line ends. `None`
    /// if it meets anything else, which it does not stop to identify.
    #[inline(always)]
    pub(super) fn scan(
        &mut self,
        isa: impl Isa,
        (buffer, text): (&Buffer, Range<usize>),
        numbers: &mut Vec<i64>,
    ) -> Option<u32> {
        let (count, line_ends) = self.find(isa, buffer, text)?;
        numbers.resize(count.next_multiple_of(4), 0);
        if let [.., last] = self.numbers[..count] {
            self.numbers[count..numbers.len()].fill(last);
        }
        for (four, &[a, b, c, d]) in
            numbers.as_chunks_mut().0.iter_mut().zip(self.numbers.as_chunks().0)
        {
            let window = |end: u16| buffer[end.into()..].first_chunk();
            *four = isa.parse_integers([window(a)?, window(b)?, window(c)?, window(d)?])?;
        }
        numbers.truncate(count);
        Some(line_ends)
    }

    /// How many lines end before the number that has this `index`.
    #[inline(always)]
    pub(super) fn lines_before(&self, index: usize) -> u32 {
        let end = usize::from(self.numbers[index] - self.start);
        let (earlier, own) = self.lines[end / 64];
        earlier + (own & !(u64::MAX << (end % 64))).count_ones()
    }

    /// Returns how many numbers there are, and how many line ends.
    #[inline(always)]
    fn find(&mut self, isa: impl Isa, buffer: &Buffer, text: Range<usize>) -> Option<(usize, u32)> {
        self.start = (text.start - BEFORE) as u16;
        let len = text.len();
        let (mut count, mut unclean, mut line_ends) = (0, 0, 0);
        let (mut earlier_digits, mut earlier_minus, mut earlier_returns) = (0u64, 0u64, 0u64);
        self.lines.resize(len.div_ceil(64), (0, 0));
        self.numbers.resize(self.numbers.len().max(len / 2 + NOTED), 0);
        let ends = &mut self.numbers[..];
        let mut start = self.start;
        for lines in &mut self.lines {
            let block = buffer[BEFORE + usize::from(start)..].first_chunk()?;
            let left = text.end - BEFORE - usize::from(start);
            let inside = if left < 64 { !(u64::MAX << left) } else { u64::MAX };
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
            *lines = (line_ends, inside & (returns | feeds & !after(returns, earlier_returns)));
            line_ends += lines.1.count_ones();
            (earlier_digits, earlier_minus, earlier_returns) = (digits, minus, returns);

            let (mut marks, mut at) = (after_digit & !digits, count);
            count += marks.count_ones() as usize;
            while marks != 0 {
                for end in ends[at..].first_chunk_mut::<NOTED>()? {
                    *end = start + marks.trailing_zeros() as u16;
                    marks &= marks.wrapping_sub(1);
                }
                at += NOTED;
            }
            start += 64;
        }
        (unclean == 0).then_some((count, line_ends))
    }
}
