//! How far some rows reach.

use std::cmp::Ordering;
use std::ops::Range;

/// From the first time seen to the last.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) start: i64,
    pub(crate) end: i64,
    /// The rows with no start that end at `start`, and those with no end that start at `end`.
    pub(crate) open: [usize; 2],
}

impl From<Range<i64>> for Extent {
    #[inline]
    fn from(Range { start, end }: Range<i64>) -> Self {
        Self { start, end, open: [0; 2] }
    }
}

impl Extent {
    pub(crate) const NONE: Self = Self { start: i64::MAX, end: i64::MIN, open: [0; 2] };

    #[inline]
    pub(crate) fn join(self, other: Self) -> Self {
        let open = |side: usize, further: Ordering| match further {
            Ordering::Greater => self.open[side],
            Ordering::Equal => self.open[side].saturating_add(other.open[side]),
            Ordering::Less => other.open[side],
        };
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
            open: [open(0, other.start.cmp(&self.start)), open(1, self.end.cmp(&other.end))],
        }
    }

    pub(crate) fn span(self) -> Option<Range<i64>> {
        (self.start <= self.end).then_some(self.start..self.end)
    }
}
