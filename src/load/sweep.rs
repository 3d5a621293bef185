//! Turns intervals into a tree of levels, by visiting their starts and ends in order.

use super::error::Error;
use crate::int::Moments;
use crate::{Run, SparseTree};
use std::ops::Range;

/// The tree is indexed from the window's start.
pub(super) fn levels(
    window: &Range<i64>,
    intervals: impl IntoIterator<Item = (Range<i64>, i64)>,
) -> Result<SparseTree<Moments>, Error> {
    if window.end < window.start {
        return Err(Error::Reversed(window.clone()));
    }
    // Most intervals weigh 1, and those take half the room and sort twice as fast.
    let (mut units, mut weighted) = (Edges::default(), Edges::default());
    for (span, weight) in intervals {
        if span.end < span.start {
            return Err(Error::Reversed(span));
        }
        let [start, end] = [span.start, span.end]
            .map(|time| time.clamp(window.start, window.end).abs_diff(window.start));
        match weight {
            _ if start == end => {}
            1 => units.push(start, end, ()),
            _ => weighted.push(start, end, weight),
        }
    }
    units.sort();
    weighted.sort();

    let (len, mut now, mut level, mut overflow) = (window.end.abs_diff(window.start), 0, 0, None);
    let runs = std::iter::from_fn(|| {
        level += units.take(now, |()| 1) + weighted.take(now, i128::from);
        let next = units.next().min(weighted.next()).min(len);
        let range =
            Some(std::mem::replace(&mut now, next)..next).filter(|range| !range.is_empty())?;
        let value = level.try_into().inspect_err(|_| overflow = Some(range.start)).ok()?;
        Some(Run { range, value })
    });
    let tree = SparseTree::from_runs(Moments, runs).expect("each run starts where the last ended");
    overflow
        .map_or(Ok(tree), |at| Err(Error::Overflow { at: window.start.wrapping_add_unsigned(at) }))
}

/// The starts and the ends, each with its weight, and how many of each have been taken.
#[derive(Default)]
struct Edges<W> {
    sides: [Vec<(u64, W)>; 2],
    taken: [usize; 2],
}

impl<W: Copy> Edges<W> {
    fn push(&mut self, start: u64, end: u64, weight: W) {
        self.sides[0].push((start, weight));
        self.sides[1].push((end, weight));
    }

    fn sort(&mut self) {
        self.sides.iter_mut().for_each(|side| side.sort_unstable_by_key(|&(time, _)| time));
    }

    fn next(&self) -> u64 {
        let next = |side: usize| {
            self.sides[side].get(self.taken[side]).map_or(u64::MAX, |&(time, _)| time)
        };
        next(0).min(next(1))
    }

    /// What the level gains at `now`.
    fn take(&mut self, now: u64, amount: impl Fn(W) -> i128) -> i128 {
        let mut sums = [0; 2];
        for (side, sum) in sums.iter_mut().enumerate() {
            while let Some(&(_, weight)) =
                self.sides[side].get(self.taken[side]).filter(|edge| edge.0 == now)
            {
                *sum += amount(weight);
                self.taken[side] += 1;
            }
        }
        sums[0] - sums[1]
    }
}
