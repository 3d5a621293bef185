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
pub(super) fn checked<'a, V>(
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

/// The stored runs of a range. It reads a leaf at a time.
pub(super) struct Stored<'a, A: Algebra, G: GeneralStore<A>> {
    engine: &'a Engine<A, G>,
    pub(super) unread: Range<u64>,
    buffer: Batch<A::Value>,
    pub(super) buffered: Range<usize>,
}

impl<'a, A: Algebra, G: GeneralStore<A>> Stored<'a, A, G> {
    pub(super) fn new(engine: &'a Engine<A, G>, range: Range<u64>) -> Self {
        Self { engine, unread: range, buffer: Default::default(), buffered: 0..0 }
    }

    fn read_leaf(&mut self) {
        let count = self.engine.read_leaf(self.unread.start, self.unread.clone(), &mut self.buffer);
        self.buffered = 0..count;
        if let Some((last, _)) = &self.buffer[count - 1] {
            self.unread.start = last.end;
        }
    }

    /// Merges equal neighbours.
    pub(super) fn maximal(self) -> impl Iterator<Item = Run<u64, A::Value>> + use<'a, A, G> {
        let mut stored = self.peekable();
        std::iter::from_fn(move || {
            let (mut range, value) = stored.next()?;
            while let Some((further, _)) = stored.next_if(|(_, next)| *next == value) {
                range.end = further.end;
            }
            Some(Run { range, value })
        })
    }
}

impl<A: Algebra, G: GeneralStore<A>> Iterator for Stored<'_, A, G> {
    type Item = (Range<u64>, A::Value);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.buffered.is_empty() && !self.unread.is_empty() {
            self.read_leaf();
        }
        self.buffer[self.buffered.next()?].take()
    }
}
