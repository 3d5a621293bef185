//! Puts keys in order, by sorting words that hold a key's leading bits above its index.

use crate::simd::LargeVec;

const DIGIT: u32 = 11;
const PASSES: usize = 3;

/// The bits of a word that are its key, and the lower ones, which are not sorted.
const KEY: u32 = PASSES as u32 * DIGIT;
const INDEX: u32 = 64 - KEY;

pub(super) fn index(word: u64) -> usize {
    word as usize % (1 << INDEX)
}

/// A word for each of `items`, in order of `key` and then of [`index`].
pub(super) fn order<T>(items: &[T], key: impl Fn(&T) -> u64) -> LargeVec<u64> {
    let bits = 64 - items.iter().fold(0, |all, item| all | key(item)).leading_zeros();
    let dropped = bits.saturating_sub(KEY);
    let word = |(index, item): (usize, &T)| key(item) >> dropped << INDEX | index as u64;
    let mut words = sorted(LargeVec::of(items.iter().enumerate().map(word)));
    if dropped > 0 {
        for tied in
            words.chunk_by_mut(|a, b| a >> INDEX == b >> INDEX).filter(|tied| tied.len() > 1)
        {
            // What was dropped takes the place of what is tied.
            for word in tied.iter_mut() {
                *word = (key(&items[index(*word)]) % (1 << dropped)) << INDEX | index(*word) as u64;
            }
            tied.sort_unstable();
        }
    }
    words
}

fn sorted(mut words: LargeVec<u64>) -> LargeVec<u64> {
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
