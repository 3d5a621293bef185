//! A tree's elements, one at a time.

use super::engine::{Engine, GeneralStore};
use super::runs::{Stored, BACK, FRONT};
use crate::algebra::Algebra;
use std::ops::Range;

/// The elements of a tree, from both ends.
pub(super) struct Values<'a, A: Algebra, G: GeneralStore<A>> {
    engine: &'a Engine<A, G>,
    pub(super) left: Range<u64>,
    runs: Stored<'a, A, G>,
    /// The run that each end is in, if that is longer than one element.
    open: [Option<(Range<u64>, A::Value)>; 2],
}

impl<'a, A: Algebra, G: GeneralStore<A>> Values<'a, A, G> {
    pub(super) fn new(engine: &'a Engine<A, G>, range: Range<u64>) -> Self {
        Self { engine, left: range.clone(), runs: Stored::new(engine, range), open: [None, None] }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, end: usize) -> Option<A::Value> {
        let position = if end == FRONT { self.left.next() } else { self.left.next_back() }?;
        if G::RUNS {
            for (range, value) in self.open.iter().flatten() {
                if range.contains(&position) {
                    return Some(value.clone());
                }
            }
        }
        let (range, value) = self.runs.next_if(end, |_| true)?;
        if G::RUNS && range.end - range.start > 1 {
            self.open[end] = Some((range, value.clone()));
        }
        Some(value)
    }

    /// Passes over `count` elements at one `end`, in O(1), and takes the next.
    pub(super) fn take_after(&mut self, end: usize, count: usize) -> Option<A::Value> {
        if count > 0 {
            let Range { start, end: stop } = self.left;
            let count = (stop - start).min(count as u64);
            let left = if end == BACK { start..stop - count } else { start + count..stop };
            *self = Self::new(self.engine, left);
        }
        self.take(end)
    }
}
