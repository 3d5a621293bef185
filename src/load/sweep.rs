//! Turns intervals into steps, by visiting their starts and ends in order.

use super::error::Error;
use super::sort::sort_by_time;
use super::steps::Steps;
use crate::simd::memory::advise_huge_pages;
use std::hint::select_unpredictable;
use std::ops::Range;

pub(super) fn steps(
    window: Range<i64>,
    intervals: impl IntoIterator<Item = (Range<i64>, i64)>,
) -> Result<Steps, Error> {
    if window.end < window.start {
        return Err(Error::Reversed(window));
    }
    // Usually all intervals weigh 1, and those take half the room and sort twice as fast.
    let (mut units, mut weighted) = (Edges::default(), Edges::default());
    let intervals = intervals.into_iter();
    units.reserve(intervals.size_hint().0);
    for (span, weight) in intervals {
        if span.end < span.start {
            return Err(Error::Reversed(span));
        }
        let span = span.start.max(window.start)..span.end.min(window.end);
        match weight {
            _ if span.is_empty() => {}
            1 => units.push(span, ()),
            _ => weighted.push(span, weight),
        }
    }
    sum(window, units, weighted)
}

fn sum(window: Range<i64>, units: Edges<()>, mut weighted: Edges<i64>) -> Result<Steps, Error> {
    if weighted.starts.is_empty() {
        return units.sweep(window, |()| 1);
    }
    for ((start, ()), (end, ())) in units.starts.into_iter().zip(units.ends) {
        weighted.push(start..end, 1);
    }
    weighted.sweep(window, i128::from)
}

#[derive(Default)]
struct Edges<W> {
    starts: Vec<(i64, W)>,
    ends: Vec<(i64, W)>,
}

impl<W: Copy + Default> Edges<W> {
    /// Makes room for the steps of `count` intervals, if it can: some may never come.
    fn reserve(&mut self, count: usize) {
        for side in [&mut self.starts, &mut self.ends] {
            let _ = side.try_reserve(count.saturating_add(1).saturating_mul(2));
            advise_huge_pages(side.spare_capacity_mut());
        }
    }

    #[inline]
    fn push(&mut self, span: Range<i64>, weight: W) {
        self.starts.push((span.start, weight));
        self.ends.push((span.end, weight));
    }

    /// Fresh memory costs as much as the sweep, so each list is doubled and the sorted edges go in
    /// its second half. The steps then grow from the front, no faster than the edges are read: their
    /// bounds over the starts, and their levels over the ends.
    fn sweep(mut self, window: Range<i64>, amount: impl Fn(W) -> i128) -> Result<Steps, Error> {
        let len = self.ends.len();
        for side in [&mut self.starts, &mut self.ends] {
            side.reserve_exact(len + 2);
            advise_huge_pages(side.spare_capacity_mut());
            side.extend_from_within(..);
            let (spare, edges) = side.split_at_mut(len);
            sort_by_time(edges, spare);
            side.push((window.end, W::default()));
        }
        let (starts, ends) = (&mut self.starts[..], &mut self.ends[..]);
        let (mut started, mut ended, mut count) = (len, len, 0);
        let (mut now, mut level, mut previous) = (window.start, 0, i128::MAX);
        // No CPU could predict whether a start or an end is next, so nothing branches on that.
        while now < window.end {
            let (start, end) = (starts[started], ends[ended]);
            let (rises, next) = (start.0 < end.0, start.0.min(end.0));
            // The level at `now` is known only once time moves on.
            let is_step = (next > now) & (level != previous);
            if is_step & i64::try_from(level).is_err() {
                return Err(Error::Overflow { at: now });
            }
            (starts[count].0, ends[count].0) = (now, level as i64);
            count += usize::from(is_step);
            previous = select_unpredictable(is_step, level, previous);
            level += select_unpredictable(rises, amount(start.1), -amount(end.1));
            (now, started, ended) =
                (next, started + usize::from(rises), ended + usize::from(!rises));
        }
        self.starts.truncate(count);
        self.starts.push((window.end, W::default()));
        self.ends.truncate(count);
        Ok(Steps::new(numbers(self.starts), numbers(self.ends)))
    }
}

fn numbers<W>(edges: Vec<(i64, W)>) -> Vec<i64> {
    let mut numbers: Vec<i64> = edges.into_iter().map(|edge| edge.0).collect();
    if numbers.len() < numbers.capacity() - numbers.capacity() / 8 {
        numbers.shrink_to_fit();
    }
    numbers
}
