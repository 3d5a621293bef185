//! Replaces positions by their ranks, so that a dense tree can stand for a huge axis.

use super::radix::{self, index, INDEX, KEY};
use crate::simd::{dispatch, Cpu, LargeVec};

/// Replaces each key by the number of distinct keys below it, of those whose indexes are `counted`.
/// Returns how many of those there are.
pub(super) fn rank(keys: &mut [u64], counted: impl Fn(usize) -> bool) -> usize {
    let greatest = keys.iter().copied().max().unwrap_or(0);
    if greatest / 64 <= keys.len() as u64 {
        dispatch!(Cpu::detect(), |_isa| by_bitmap(keys, greatest, counted))
    } else {
        by_sorting(keys, greatest, counted)
    }
}

#[inline(always)]
fn by_bitmap(keys: &mut [u64], greatest: u64, counted: impl Fn(usize) -> bool) -> usize {
    // For each 32 keys, which are present, and how many before them.
    let mut blocks = LargeVec::filled([0u32; 2], greatest as usize / 32 + 1);
    for (index, &key) in keys.iter().enumerate() {
        blocks[key as usize / 32][0] |= u32::from(counted(index)) << (key % 32);
    }
    let mut count = 0;
    for [present, before] in blocks.iter_mut() {
        *before = count;
        count += present.count_ones();
    }
    for key in keys {
        let [present, before] = blocks[*key as usize / 32];
        *key = (before + (present & !(u32::MAX << (*key % 32))).count_ones()).into();
    }
    count as usize
}

/// Radix-sorts words that hold a key's leading bits above its index, then settles the ties.
fn by_sorting(keys: &mut [u64], greatest: u64, counted: impl Fn(usize) -> bool) -> usize {
    let dropped = (64 - greatest.leading_zeros()).saturating_sub(KEY);
    let word = |(index, key): (usize, &u64)| key >> dropped << INDEX | index as u64;
    let mut words = radix::sorted(LargeVec::of(keys.iter().enumerate().map(word)));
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
