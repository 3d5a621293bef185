//! One digit in base 4 of each of 64 ranks, and where those ranks go on the next level.

pub(super) const BLOCK: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Block {
    /// The two bits of each digit.
    high: u64,
    low: u64,
    /// For each digit, the place on the next level of the block's first rank that has it.
    firsts: [u32; 4],
}

impl Block {
    /// Appends those of one level, which has the digits at `shift`. The next level has the ranks in
    /// order of that digit, and otherwise as they were. The level's end lies in a block too.
    #[inline(always)]
    pub(super) fn push_level(blocks: &mut Vec<Self>, ranks: &[u32], shift: u32) {
        let (first, mut counts) = (blocks.len(), [0; 4]);
        let (whole, rest) = ranks.as_chunks::<BLOCK>();
        let mut last = [0; BLOCK];
        last[..rest.len()].copy_from_slice(rest);
        for ranks in whole.iter().chain([&last]) {
            let digits = ranks.map(|rank| (rank >> shift) as u8);
            let block = Self { high: bits(&digits, 1), low: bits(&digits, 0), firsts: counts };
            counts =
                block.places(if blocks.len() - first < whole.len() { BLOCK } else { rest.len() });
            blocks.push(block);
        }
        let starts = [0, counts[0], counts[0] + counts[1], counts[0] + counts[1] + counts[2]];
        for block in &mut blocks[first..] {
            block.firsts = [0, 1, 2, 3].map(|digit| block.firsts[digit] + starts[digit]);
        }
    }

    /// For each digit, the place on the next level of the first rank from `lane` on that has it.
    #[inline(always)]
    pub(super) fn places(&self, lane: usize) -> [u32; 4] {
        let before = if lane < BLOCK { (1 << lane) - 1 } else { u64::MAX };
        let (high, low) = (self.high & before, self.low & before);
        let (highs, lows, threes) =
            (high.count_ones(), low.count_ones(), (high & low).count_ones());
        let [zero, one, two, three] = self.firsts;
        [
            zero + (lane as u32 + threes - highs - lows),
            one + (lows - threes),
            two + (highs - threes),
            three + threes,
        ]
    }

    /// Moves what goes with each of its ranks to its place on the `next` level.
    #[inline(always)]
    pub(super) fn deal<T: Copy>(&self, items: &[T], next: &mut [T]) {
        let Self { high, low, firsts } = *self;
        let used = u64::MAX >> (BLOCK - items.len());
        for (lanes, first) in
            [!high & !low, !high & low, high & !low, high & low].into_iter().zip(firsts)
        {
            let mut lanes = lanes & used;
            for place in &mut next[first as usize..][..lanes.count_ones() as usize] {
                *place = items[lanes.trailing_zeros() as usize];
                lanes &= lanes - 1;
            }
        }
    }
}

/// One `bit` of each byte. A product gathers those of eight in its top byte.
#[inline(always)]
fn bits(bytes: &[u8; BLOCK], bit: u32) -> u64 {
    bytes.as_chunks().0.iter().rev().fold(0, |all, &eight| {
        let apart = u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101;
        all << 8 | apart.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
