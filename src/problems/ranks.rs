//! Replaces positions by their ranks, so that a dense tree can stand for a huge axis.

use super::radix;
use crate::simd::{dispatch, Cpu, LargeVec};

/// Replaces each key by the number of distinct keys below it, of those whose indexes are `counted`.
/// Returns how many of those there are.
pub(super) fn rank(keys: &mut [u64], counted: impl Fn(usize) -> bool) -> usize {
    let all = &*keys;
    let greatest = dispatch!(Cpu::detect(), |_isa| all.iter().copied().max().unwrap_or(0));
    if greatest / 64 <= keys.len() as u64 {
        dispatch!(Cpu::detect(), |_isa| by_bitmap(keys, greatest, counted))
    } else {
        by_sorting(keys, counted)
    }
}

#[inline(always)]
fn by_bitmap(keys: &mut [u64], greatest: u64, counted: impl Fn(usize) -> bool) -> usize {
    // For each 64 keys, which are present, and then how many before them.
    let words = greatest as usize / 64 + 1;
    let mut table = LargeVec::filled(0u64, 2 * words);
    let (present, before) = table.split_at_mut(words);
    for (index, &key) in keys.iter().enumerate() {
        present[key as usize / 64] |= u64::from(counted(index)) << (key % 64);
    }
    let mut count = 0;
    for (present, before) in present.iter().zip(before.iter_mut()) {
        *before = count;
        count += u64::from(present.count_ones());
    }
    for key in keys {
        let word = *key as usize / 64;
        *key = before[word] + u64::from((present[word] & !(u64::MAX << (*key % 64))).count_ones());
    }
    count as usize
}

fn by_sorting(keys: &mut [u64], counted: impl Fn(usize) -> bool) -> usize {
    let (mut count, mut previous, mut is_counted) = (0, 0, false);
    for index in radix::order(keys, |&key| key).iter().map(|&word| radix::index(word)) {
        let is_new = keys[index] != previous;
        count += usize::from(is_new & is_counted);
        is_counted = is_counted & !is_new | counted(index);
        previous = std::mem::replace(&mut keys[index], count as u64);
    }
    count + usize::from(is_counted)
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
