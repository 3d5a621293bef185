//! A wavelet matrix in base 4. Each level sorts the ranks by one more digit, from the highest, so the
//! ranks of a range that share their first digits are always one range of a level.

use super::block::{Block, BLOCK};
use crate::simd::memory::{advise_huge_pages, prefetch};
use std::mem::swap;
use std::ops::Range;

/// What a query adds up.
#[derive(Clone, Copy)]
pub(super) enum Amount {
    Count,
    Weight,
}

#[derive(Clone)]
pub(super) struct Matrix {
    len: usize,
    levels: usize,
    /// Level by level.
    blocks: Vec<Block>,
    /// For each level, the running sums of the weights in the next one's order. Empty if each weighs 1.
    sums: Vec<u64>,
}

impl Matrix {
    /// `ranks` are under `distinct`. `weights` is empty, or has one for each; their sum fits.
    pub(super) fn new(mut ranks: Vec<u32>, distinct: usize, mut weights: Vec<u64>) -> Self {
        let (len, levels) =
            (ranks.len(), distinct.saturating_sub(1).max(1).ilog2() as usize / 2 + 1);
        let mut blocks = on_huge_pages(levels * (len / BLOCK + 1));
        let mut sums = on_huge_pages(if weights.is_empty() { 0 } else { levels * (len + 1) });
        let (mut next_ranks, mut next_weights) = (vec![0; len], vec![0; weights.len()]);
        with_bit_count(
            #[inline(always)]
            || {
                for level in (0..levels as u32).rev() {
                    let first = blocks.len();
                    Block::push_level(&mut blocks, &ranks, 2 * level);
                    if level > 0 {
                        deal(&blocks[first..], &mut ranks, &mut next_ranks);
                    }
                    if !weights.is_empty() {
                        deal(&blocks[first..], &mut weights, &mut next_weights);
                        let mut sum = 0;
                        sums.push(sum);
                        sums.extend(weights.iter().map(|weight| {
                            sum += weight;
                            sum
                        }));
                    }
                }
            },
        );
        Self { len, levels, blocks, sums }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The least rank such that those of `range` up to it amount to more than `k`.
    pub(super) fn kth(&self, range: Range<usize>, k: u64, amount: Amount) -> Option<usize> {
        with_bit_count(
            #[inline(always)]
            || match self.is_weighed(amount) {
                true => self.select::<true>(range, k),
                false => self.select::<false>(range, k),
            },
        )
    }

    /// What the ranks of `range` that lie among `ranks` amount to.
    pub(super) fn among(&self, range: Range<usize>, ranks: Range<usize>, amount: Amount) -> u64 {
        if ranks.is_empty() {
            return 0;
        }
        let (before, last) = (ranks.start.checked_sub(1), ranks.end - 1);
        self.up_to(range.clone(), last, amount)
            - before.map_or(0, |before| self.up_to(range, before, amount))
    }

    fn up_to(&self, range: Range<usize>, last: usize, amount: Amount) -> u64 {
        with_bit_count(
            #[inline(always)]
            || match self.is_weighed(amount) {
                true => self.gather::<true>(range, last),
                false => self.gather::<false>(range, last),
            },
        )
    }

    fn is_weighed(&self, amount: Amount) -> bool {
        matches!(amount, Amount::Weight) && !self.sums.is_empty()
    }

    #[inline(always)]
    fn select<const WEIGHED: bool>(&self, mut range: Range<usize>, mut k: u64) -> Option<usize> {
        let mut rank = 0;
        for level in 0..self.levels {
            let split = self.split::<WEIGHED>(level, &range);
            if k >= split.before[4] {
                return None;
            }
            let digit = (1..4).map(|digit| usize::from(split.before[digit] <= k)).sum();
            (rank, k, range) = (4 * rank + digit, k - split.before[digit], split.part(digit));
        }
        Some(rank)
    }

    #[inline(always)]
    fn gather<const WEIGHED: bool>(&self, mut range: Range<usize>, last: usize) -> u64 {
        let (mut less, mut same) = (0, 0);
        for level in 0..self.levels {
            let split = self.split::<WEIGHED>(level, &range);
            let digit = last >> (2 * (self.levels - 1 - level)) & 3;
            less += split.before[digit];
            (same, range) = (split.before[digit + 1] - split.before[digit], split.part(digit));
        }
        less + same
    }

    /// No CPU could predict a digit, so this works out all four, and nothing branches on them.
    #[inline(always)]
    fn split<const WEIGHED: bool>(&self, level: usize, range: &Range<usize>) -> Split {
        let per_level = self.len / BLOCK + 1;
        let first = level * per_level;
        let starts = self.blocks[first + range.start / BLOCK].places(range.start % BLOCK);
        let ends = self.blocks[first + range.end / BLOCK].places(range.end % BLOCK);
        // Two of these come next, and can load while the digit is found.
        let next = self.blocks.as_ptr().wrapping_add(first + per_level);
        for place in [starts, ends].as_flattened() {
            prefetch(next.wrapping_add(*place as usize / BLOCK));
        }
        let sum = |place: u32| match WEIGHED {
            true => self.sums[level * (self.len + 1) + place as usize],
            false => place.into(),
        };
        let mut before = [0; 5];
        for digit in 0..4 {
            before[digit + 1] = before[digit] + (sum(ends[digit]) - sum(starts[digit]));
        }
        Split { starts, ends, before }
    }
}

/// A range of one level, as a range of the next for each digit.
struct Split {
    starts: [u32; 4],
    ends: [u32; 4],
    /// What the parts of all lesser digits amount to.
    before: [u64; 5],
}

impl Split {
    #[inline(always)]
    fn part(&self, digit: usize) -> Range<usize> {
        self.starts[digit] as usize..self.ends[digit] as usize
    }
}

/// Puts `items` in the order of the level after that of `blocks`.
#[inline(always)]
fn deal<T: Copy>(blocks: &[Block], items: &mut Vec<T>, spare: &mut Vec<T>) {
    for (block, items) in blocks.iter().zip(items.chunks(BLOCK)) {
        block.deal(items, spare);
    }
    swap(items, spare);
}

fn on_huge_pages<T>(capacity: usize) -> Vec<T> {
    let mut items = Vec::with_capacity(capacity);
    advise_huge_pages(items.spare_capacity_mut());
    items
}

/// Runs `work` with the CPU's own instruction to count bits, if it has one.
#[cfg(not(rangefold_plain))]
#[inline(always)]
fn with_bit_count<T>(work: impl FnOnce() -> T) -> T {
    crate::simd::dispatch!(crate::simd::Cpu::detect(), |_isa| work())
}

#[cfg(rangefold_plain)]
fn with_bit_count<T>(work: impl FnOnce() -> T) -> T {
    work()
}
