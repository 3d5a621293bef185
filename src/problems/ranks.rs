//! Replaces positions by their ranks, so that a dense tree can stand for a huge axis.

use crate::simd::memory::large_vec;
use crate::simd::{dispatch, Cpu, Isa};
use crate::tree::nodes::Nodes;
use crate::tree::walk::Dense;

/// The first and last element of `ranges[index]`. The nodes for a later range start to load.
#[inline(always)]
pub(super) fn elements<T: Copy + Into<u64>>(
    isa: impl Isa,
    tree: &Dense<impl Nodes>,
    ranges: &[[T; 2]],
    index: usize,
) -> (usize, usize) {
    const LOOKAHEAD: usize = 8;
    let closed = |[start, end]: [T; 2]| (start.into() as usize, end.into() as usize - 1);
    if let Some((first, last)) = ranges.get(index + LOOKAHEAD).copied().map(closed) {
        tree.expect_visit(isa, first);
        tree.expect_visit(isa, last);
    }
    closed(ranges[index])
}

/// Replaces each key by the number of distinct keys below it, and returns those in order.
pub(super) fn rank(keys: &mut [u64]) -> Vec<u64> {
    let greatest = keys.iter().copied().max().unwrap_or(0);
    if greatest / 128 <= keys.len() as u64 {
        dispatch!(Cpu::detect(), |_isa| by_bitmap(keys, greatest))
    } else {
        by_sorting(keys, greatest)
    }
}

#[inline(always)]
fn by_bitmap(keys: &mut [u64], greatest: u64) -> Vec<u64> {
    // Which of 32 keys are present, and how many are present before those.
    let mut blocks = vec![[0u32; 2]; greatest as usize / 32 + 1];
    for &key in &*keys {
        blocks[key as usize / 32][0] |= 1 << (key % 32);
    }
    let mut count = 0;
    for [present, before] in &mut blocks {
        *before = count;
        count += present.count_ones();
    }
    let mut distinct = vec![0; count as usize];
    for key in keys {
        let [present, before] = blocks[*key as usize / 32];
        let rank = before + (present & !(u32::MAX << (*key % 32))).count_ones();
        distinct[rank as usize] = std::mem::replace(key, rank.into());
    }
    distinct
}

/// Radix-sorts words that hold a key's leading bits above its index, then settles the ties.
fn by_sorting(keys: &mut [u64], greatest: u64) -> Vec<u64> {
    const DIGIT: u32 = 11;
    const PASSES: u32 = 3;
    const INDEX: u32 = 64 - PASSES * DIGIT;
    let dropped = (64 - greatest.leading_zeros()).saturating_sub(PASSES * DIGIT);
    let digit =
        |word: u64, pass: usize| (word >> (INDEX + DIGIT * pass as u32)) as usize % (1 << DIGIT);
    let index = |word: u64| word as usize % (1 << INDEX);

    let mut words = large_vec(keys.len());
    words.extend(keys.iter().zip(0..).map(|(key, index)| key >> dropped << INDEX | index));
    let mut starts = [[0u32; 1 << DIGIT]; PASSES as usize];
    for &word in &words {
        for (pass, counts) in starts.iter_mut().enumerate() {
            counts[digit(word, pass)] += 1;
        }
    }
    let mut spare = large_vec(keys.len());
    spare.resize(keys.len(), 0);
    for (pass, starts) in starts.iter_mut().enumerate() {
        starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &word in &words {
            let start = &mut starts[digit(word, pass)];
            spare[*start as usize] = word;
            *start += 1;
        }
        std::mem::swap(&mut words, &mut spare);
    }

    let mut distinct = spare;
    distinct.clear();
    for tied in words.chunk_by_mut(|a, b| a >> INDEX == b >> INDEX) {
        if tied.len() > 1 && dropped > 0 {
            // What was dropped takes the place of what is tied.
            tied.iter_mut().for_each(|word| {
                *word = (keys[index(*word)] % (1 << dropped)) << INDEX | index(*word) as u64
            });
            tied.sort_unstable();
        }
        for &word in &*tied {
            let key = &mut keys[index(word)];
            if distinct.last() != Some(key) {
                distinct.push(*key);
            }
            *key = distinct.len() as u64 - 1;
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    #[test]
    fn ranks_keys_of_every_width() {
        let mut rng = fastrand::Rng::with_seed(2);
        for (bits, len) in (0..64).flat_map(|bits| [0, 1, 500].map(|len| (bits, len))) {
            let keys: Vec<u64> = (0..len).map(|_| rng.u64(..) >> bits >> rng.u32(..64)).collect();
            let mut sorted = keys.clone();
            sorted.sort_unstable();
            sorted.dedup();
            let mut ranks = keys.clone();
            assert_eq!(super::rank(&mut ranks), sorted);
            assert!(ranks.iter().map(|&rank| sorted[rank as usize]).eq(keys));
        }
    }
}
