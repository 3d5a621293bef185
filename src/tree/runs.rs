//! A tree's contents as runs of equal values.

use super::engine::{Engine, GeneralStore};
use super::error::{Cause, Error};
use crate::algebra::store::Batch;
use crate::algebra::Algebra;
use std::ops::Range;

/// Neighbouring elements that have one value.
///
/// # Examples
///
/// ```
/// # use rangefold::{int::MinMax, Run, SparseTree};
/// let runs = [Run { range: 0..10, value: 1 }, Run { range: 10..1 << 50, value: 2 }];
/// let tree = SparseTree::from_runs(MinMax, runs.clone())?;
/// assert!(tree.runs(..).eq(runs));
/// # Ok::<(), rangefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Run<I, V> {
    /// Where the elements are.
    pub range: Range<I>,
    /// The value of each.
    pub value: V,
}

/// The lengths and values of the non-empty `runs`, up to the first that is out of place.
pub(super) fn checked_runs<'a, V>(
    runs: impl Iterator<Item = Run<u64, V>> + 'a,
    outcome: &'a mut Result<(), Error>,
) -> impl Iterator<Item = (u64, V)> + 'a {
    let mut expected = 0;
    runs.filter(|run| run.range.start != run.range.end).map_while(move |Run { range, value }| {
        if range.start != expected || range.end < range.start {
            *outcome = Err(Error(Cause::MisplacedRun { run: range, expected }));
            return None;
        }
        expected = range.end;
        Some((range.end - range.start, value))
    })
}

/// The maximal runs of a range, from both ends. It reads the stored ones a leaf at a time.
pub(super) struct Stored<'a, A: Algebra, G: GeneralStore<A>> {
    engine: &'a Engine<A, G>,
    /// The elements that are in neither buffer.
    unread: Range<u64>,
    /// At the front, and at the back.
    buffers: [Buffer<A::Value>; 2],
}

struct Buffer<V> {
    runs: Batch<V>,
    left: Range<usize>,
}

pub(super) const FRONT: usize = 0;
pub(super) const BACK: usize = 1;

impl<'a, A: Algebra, G: GeneralStore<A>> Stored<'a, A, G> {
    pub(super) fn new(engine: &'a Engine<A, G>, range: Range<u64>) -> Self {
        let empty = || Buffer { runs: Default::default(), left: 0..0 };
        Self { engine, unread: range, buffers: [empty(), empty()] }
    }

    #[inline(never)]
    fn read_leaf(&mut self, end: usize) {
        let (Buffer { runs, left }, unread) = (&mut self.buffers[end], &mut self.unread);
        let position = if end == FRONT { unread.start } else { unread.end - 1 };
        *left = 0..self.engine.read_leaf(position, unread.clone(), runs);
        match (end, &runs[0], &runs[left.end - 1]) {
            (FRONT, _, Some((last, _))) => unread.start = last.end,
            (_, Some((first, _)), _) => unread.end = first.start,
            _ => unreachable!("a leaf has a run"),
        }
    }

    /// Takes the run at one `end`, if it is `wanted`.
    #[inline(always)]
    fn next_if(
        &mut self,
        end: usize,
        wanted: impl FnOnce(&A::Value) -> bool,
    ) -> Option<(Range<u64>, A::Value)> {
        if self.buffers[end].left.is_empty() && !self.unread.is_empty() {
            self.read_leaf(end);
        }
        let source = if self.buffers[end].left.is_empty() { 1 - end } else { end };
        let Buffer { runs, left } = &mut self.buffers[source];
        let mut rest = left.clone();
        let index = if end == FRONT { rest.next() } else { rest.next_back() }?;
        runs[index].take_if(|(_, value)| wanted(value)).inspect(|_| *left = rest)
    }

    /// Takes the maximal run at one `end`.
    #[inline(always)]
    fn next_maximal(&mut self, end: usize) -> Option<Run<u64, A::Value>> {
        let (mut range, value) = self.next_if(end, |_| true)?;
        while let Some((more, _)) = self.next_if(end, |next| *next == value) {
            range = range.start.min(more.start)..range.end.max(more.end);
        }
        Some(Run { range, value })
    }
}

impl<A: Algebra, G: GeneralStore<A>> Iterator for Stored<'_, A, G> {
    type Item = Run<u64, A::Value>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_maximal(FRONT)
    }
}

impl<A: Algebra, G: GeneralStore<A>> DoubleEndedIterator for Stored<'_, A, G> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.next_maximal(BACK)
    }
}
