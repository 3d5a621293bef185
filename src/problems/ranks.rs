//! Replaces positions by their ranks, so that a dense tree can stand for a huge axis.

use crate::simd::memory::large_vec;
use crate::simd::{dispatch, Cpu};

/// Replaces each key by the number of distinct keys below it, of those whose indexes are `counted`.
/// Returns how many of those there are.
pub(super) fn rank(keys: &mut [u64], counted: impl Fn(usize) -> bool) -> usize {
    let greatest = keys.iter().copied().max().unwrap_or(0);
    if greatest / 128 <= keys.len() as u64 {
        dispatch!(Cpu::detect(), |_isa| by_bitmap(keys, greatest, counted))
    } else {
        by_sorting(keys, greatest, counted)
    }
}

#[inline(always)]
fn by_bitmap(keys: &mut [u64], greatest: u64, counted: impl Fn(usize) -> bool) -> usize {
    let mut present = vec![0u64; greatest as usize / 64 + 1];
    for (index, &key) in keys.iter().enumerate() {
        present[key as usize / 64] |= u64::from(counted(index)) << (key % 64);
    }
    let (mut before, mut count) = (vec![0; present.len()], 0);
    for (before, present) in before.iter_mut().zip(&present) {
        *before = count;
        count += present.count_ones();
    }
    for key in keys {
        let below = present[*key as usize / 64] & !(u64::MAX << (*key % 64));
        *key = (before[*key as usize / 64] + below.count_ones()).into();
    }
    count as usize
}

/// Radix-sorts words that hold a key's leading bits above its index, then settles the ties.
fn by_sorting(keys: &mut [u64], greatest: u64, counted: impl Fn(usize) -> bool) -> usize {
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

    let mut count = 0;
    for tied in words.chunk_by_mut(|a, b| a >> INDEX == b >> INDEX) {
        if tied.len() > 1 && dropped > 0 {
            // What was dropped takes the place of what is tied.
            tied.iter_mut().for_each(|word| {
                *word = (keys[index(*word)] % (1 << dropped)) << INDEX | index(*word) as u64
            });
            tied.sort_unstable();
        }
        for equal in tied.chunk_by(|a, b| a >> INDEX == b >> INDEX) {
            for &word in equal {
                keys[index(word)] = count as u64;
            }
            count += usize::from(equal.iter().any(|&word| counted(index(word))));
        }
    }
    count
}

#[cfg(test)]
mod tests {
    #[test]
    fn ranks_keys_of_every_width() {
        let mut rng = fastrand::Rng::with_seed(2);
        for (bits, len) in (0..64).flat_map(|bits| [0, 1, 500].map(|len| (bits, len))) {
            let keys: Vec<u64> = (0..len).map(|_| rng.u64(..) >> bits >> rng.u32(..64)).collect();
            let mut sorted: Vec<u64> = keys.iter().copied().step_by(2).collect();
            sorted.sort_unstable();
            sorted.dedup();
            let mut ranks = keys.clone();
            assert_eq!(super::rank(&mut ranks, |index| index % 2 == 0), sorted.len());
            let below = |&key: &u64| sorted.partition_point(|&other| other < key) as u64;
            assert!(keys.iter().map(below).eq(ranks));
        }
    }
}
