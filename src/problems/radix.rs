//! Sorts words that hold a key above an index.

use crate::simd::LargeVec;

const DIGIT: u32 = 11;
const PASSES: usize = 3;

/// The bits of a word that are its key, and the lower ones, which are not sorted.
pub(super) const KEY: u32 = PASSES as u32 * DIGIT;
pub(super) const INDEX: u32 = 64 - KEY;

pub(super) fn index(word: u64) -> usize {
    word as usize % (1 << INDEX)
}

pub(super) fn sorted(mut words: LargeVec<u64>) -> LargeVec<u64> {
    let digit =
        |word: u64, pass: usize| (word >> (INDEX + DIGIT * pass as u32)) as usize % (1 << DIGIT);
    let mut starts = [[0u32; 1 << DIGIT]; PASSES];
    for &word in words.iter() {
        for (pass, counts) in starts.iter_mut().enumerate() {
            counts[digit(word, pass)] += 1;
        }
    }
    let mut spare = LargeVec::filled(0, words.len());
    for (pass, starts) in starts.iter_mut().enumerate() {
        // A digit that all the words share moves none.
        if starts.contains(&(words.len() as u32)) {
            continue;
        }
        starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &word in words.iter() {
            let start = &mut starts[digit(word, pass)];
            spare[*start as usize] = word;
            *start += 1;
        }
        std::mem::swap(&mut words, &mut spare);
    }
    words
}
