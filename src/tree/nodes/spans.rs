//! How many elements each lane of a node stands for.

use std::ops::Range;

/// A bit for each of `lanes`, lane 0 lowest. A reversed range has none.
#[inline(always)]
pub(crate) fn mask(lanes: &Range<usize>) -> u32 {
    u32::MAX << lanes.start & !(u32::MAX << lanes.end)
}

pub(crate) trait Spans: Copy {
    /// Whether each lane is one element.
    const SINGLE: bool = false;
    /// Whether all lanes have one length. If not, changes may have landed on the spare ones.
    const EVEN: bool = true;

    /// The number of lanes in use.
    fn count(self) -> usize;

    fn len(self, lane: usize) -> u64;

    /// The elements in one or more `lanes`.
    #[inline(always)]
    fn total(self, lanes: Range<usize>) -> u64 {
        self.len(0) * (lanes.end - lanes.start) as u64
    }
}

/// This many lanes of one element each.
#[derive(Clone, Copy)]
pub(crate) struct Singles(pub(crate) usize);

impl Spans for Singles {
    const SINGLE: bool = true;

    #[inline(always)]
    fn count(self) -> usize {
        self.0
    }

    #[inline(always)]
    fn len(self, _lane: usize) -> u64 {
        1
    }
}

/// Lanes of one length.
#[derive(Clone, Copy)]
pub(crate) struct Even {
    pub(crate) count: usize,
    pub(crate) len: u64,
}

impl Spans for Even {
    #[inline(always)]
    fn count(self) -> usize {
        self.count
    }

    #[inline(always)]
    fn len(self, _lane: usize) -> u64 {
        self.len
    }
}
