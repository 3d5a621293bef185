//! Which lanes of a node are meant, and how many elements each stands for.

use crate::simd::{Isa, Mask, Modulus};
use std::ops::Range;

/// The lanes `start..end`, none if `start >= end`.
#[derive(Clone, Copy)]
pub(crate) struct Lanes {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl From<Range<usize>> for Lanes {
    #[inline(always)]
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end }
    }
}

impl Lanes {
    #[inline(always)]
    pub(crate) fn mask(self) -> Mask {
        Mask::MAX << self.start & !(Mask::MAX << self.end)
    }
}

/// The lengths of a node's lanes.
pub(crate) trait Spans: Copy {
    /// Whether each lane is one element.
    const SINGLE: bool = false;

    /// The number of lanes in use.
    fn count(self) -> usize;

    fn len(self, lane: usize) -> u64;

    /// The elements in one or more `lanes`.
    #[inline(always)]
    fn total(self, lanes: Lanes) -> u64 {
        self.len(0) * (lanes.end - lanes.start) as u64
    }

    /// The lanes that a seal may read. Spare lanes stay harmless only where nothing changes them.
    #[inline(always)]
    fn sealable(self) -> Mask {
        Mask::MAX
    }

    #[inline(always)]
    fn residues<I: Isa>(self, isa: I, modulus: &Modulus) -> I::U32s {
        isa.splat_u32(modulus.reduce(self.len(0)))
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
