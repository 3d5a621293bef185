//! A tree's elements, one at a time.

use super::engine::{Engine, GeneralStore};
use super::runs::{BACK, FRONT};
use crate::algebra::store::Batch;
use crate::algebra::Algebra;
use std::mem::needs_drop;
use std::ops::Range;

/// The elements of a tree, from both ends.
pub(super) struct Values<'a, A: Algebra, G: GeneralStore<A>> {
    engine: &'a Engine<A, G>,
    pub(super) left: Range<u64>,
    /// At the front, and at the back.
    leaves: [OpenLeaf<A::Value>; 2],
}

/// The runs of the leaf that one end is in.
struct OpenLeaf<V> {
    runs: Batch<V>,
    positions: Range<u64>,
    /// Where runs can be long, the one that the end was last in.
    lane: usize,
}

impl<'a, A: Algebra, G: GeneralStore<A>> Values<'a, A, G> {
    pub(super) fn new(engine: &'a Engine<A, G>, range: Range<u64>) -> Self {
        let empty = |at| OpenLeaf { runs: Default::default(), positions: at..at, lane: 0 };
        Self { engine, leaves: [empty(range.start), empty(range.end)], left: range }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, end: usize) -> Option<A::Value> {
        let position = if end == FRONT { self.left.next() } else { self.left.next_back() }?;
        let leaf = &mut self.leaves[end];
        let is_past = if end == FRONT {
            position >= leaf.positions.end
        } else {
            position < leaf.positions.start
        };
        if is_past {
            leaf.open(self.engine, position);
        }
        if !G::RUNS {
            let run = &mut leaf.runs[(position - leaf.positions.start) as usize % 16];
            // Copying a plain value is quicker than marking it as taken.
            return Some(if needs_drop::<A::Value>() {
                run.take()?.1
            } else {
                run.as_ref()?.1.clone()
            });
        }
        loop {
            match leaf.runs[leaf.lane].as_ref()? {
                (run, _) if position < run.start => leaf.lane -= 1,
                (run, _) if position >= run.end => leaf.lane += 1,
                (_, value) => return Some(value.clone()),
            }
        }
    }

    /// Passes over `count` elements at one `end`, in O(1), and takes the next.
    pub(super) fn take_after(&mut self, end: usize, count: usize) -> Option<A::Value> {
        let count = (self.left.end - self.left.start).min(count as u64);
        if end == BACK {
            self.left.end -= count;
        } else {
            self.left.start += count;
        }
        self.take(end)
    }
}

impl<V> OpenLeaf<V> {
    #[inline(never)]
    fn open<A: Algebra<Value = V>>(
        &mut self,
        engine: &Engine<A, impl GeneralStore<A>>,
        position: u64,
    ) {
        let count = engine.read_leaf(position, 0..engine.len, &mut self.runs);
        if let (Some((first, _)), Some((last, _))) = (&self.runs[0], &self.runs[count - 1]) {
            (self.positions, self.lane) = (first.start..last.end, 0);
        }
    }
}
