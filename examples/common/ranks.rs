//! Lets a dense tree stand for a long sequence, with an element for each stretch that no range splits.

use std::ops::Range;

/// The distinct ends of some half-open ranges, in order, and each range as places among them.
pub fn of(ends: &[[u64; 2]]) -> (Vec<u64>, Vec<Range<usize>>) {
    let mut sorted: Vec<_> = ends.iter().flatten().copied().zip(0..).collect();
    sorted.sort_unstable_by_key(|&(end, _)| end);
    let (mut cuts, mut ranks) = (Vec::new(), vec![0; sorted.len()]);
    for (end, index) in sorted {
        if cuts.last() != Some(&end) {
            cuts.push(end);
        }
        ranks[index] = cuts.len() - 1;
    }
    (cuts, ranks.chunks(2).map(|pair| pair[0]..pair[1]).collect())
}
