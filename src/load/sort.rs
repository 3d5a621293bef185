//! Sorts many times by dealing them into piles, which is quicker than comparing them.

/// The piles of the first deal. Each then fits in the cache, and is dealt to about one time a pile.
const PILES: usize = 256;
const MOST_PILES: usize = 1 << 16;
/// With no more in any pile, insertion finishes the work.
const FEW: usize = 16;

/// Returns `rows`, each a time and a number, in order of time. Ties come in any order.
#[cfg(feature = "profile")]
pub(crate) fn in_order(
    rows: impl IntoIterator<Item = (i64, usize), IntoIter: ExactSizeIterator>,
) -> Vec<(i64, usize)> {
    let rows = rows.into_iter();
    let (len, mut both) = (rows.len(), Vec::with_capacity(2 * rows.len()));
    crate::simd::memory::advise_huge_pages(both.spare_capacity_mut());
    both.extend(rows);
    if !both.is_sorted_by_key(|row| row.0) {
        both.extend_from_within(..);
        let (edges, spare) = both.split_at_mut(len);
        sort_by_time(edges, spare);
        both.truncate(len);
    }
    both
}

/// `spare` is as long as `edges`.
pub(super) fn sort_by_time<W: Copy>(edges: &mut [(i64, W)], spare: &mut [(i64, W)]) {
    if edges.len() < PILES * FEW || edges.is_sorted_by_key(|edge| edge.0) {
        return edges.sort_unstable_by_key(|edge| edge.0);
    }
    let (mut ends, mut places, mut start) = ([0; PILES], Vec::new(), 0);
    deal(edges, spare, &mut ends);
    for end in ends {
        let pile = &mut edges[start..end];
        places.clear();
        places.resize(pile.len().next_power_of_two().clamp(2, MOST_PILES), 0);
        if deal(&spare[start..end], pile, &mut places) <= FEW {
            insert_each(pile);
        } else {
            pile.sort_unstable_by_key(|edge| edge.0);
        }
        start = end;
    }
}

/// Copies `from` to `to`, in piles of equal stretches of time. `ends`, which are zeros and a power
/// of two in number, get where each pile ends. Returns the size of the largest.
fn deal<W: Copy>(from: &[(i64, W)], to: &mut [(i64, W)], ends: &mut [usize]) -> usize {
    let (least, most) = (from.iter())
        .fold((i64::MAX, i64::MIN), |(least, most), edge| (least.min(edge.0), most.max(edge.0)));
    let shift = (64 - most.abs_diff(least).leading_zeros()).saturating_sub(ends.len().ilog2());
    let pile = |edge: &(i64, W)| (edge.0.wrapping_sub(least) as u64 >> shift) as usize;
    from.iter().for_each(|edge| ends[pile(edge)] += 1);
    let (mut start, mut largest) = (0, 0);
    for end in &mut *ends {
        (largest, start, *end) = (largest.max(*end), start + *end, start);
    }
    for edge in from {
        let end = &mut ends[pile(edge)];
        to[*end] = *edge;
        *end += 1;
    }
    largest
}

fn insert_each<W: Copy>(edges: &mut [(i64, W)]) {
    for index in 1..edges.len() {
        let (edge, mut place) = (edges[index], index);
        while place > 0 && edges[place - 1].0 > edge.0 {
            edges[place] = edges[place - 1];
            place -= 1;
        }
        edges[place] = edge;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorts_times_however_they_are_spread() {
        let mut rng = fastrand::Rng::with_seed(4);
        for (len, bits, skew) in
            [(4095, 0, 1), (4096, 0, 1), (50_000, 40, 1), (50_000, 60, 1), (90_000, 0, 64)]
        {
            let time = |rng: &mut fastrand::Rng| rng.i64(..) >> bits >> rng.u32(..skew);
            let mut edges: Vec<_> = (0..len).map(|index| (time(&mut rng), index)).collect();
            let mut expected = edges.clone();
            super::sort_by_time(&mut edges, &mut expected.clone());
            assert!(edges.is_sorted_by_key(|edge| edge.0));
            edges.sort_unstable();
            expected.sort_unstable();
            assert!(edges == expected);
        }
    }
}
