//! The nodes of a solver's tree, which never grows: a complete tree in one array.

use crate::simd::memory::prefetch;
use crate::simd::LargeVec;

pub(super) const FAN: usize = 8;

/// How many operations ahead a solver has nodes start to load.
pub(super) const LOOKAHEAD: usize = 8;

pub(super) struct Levels<T: Copy> {
    pub(super) nodes: LargeVec<T>,
    /// Where each level starts in `nodes`, from the leaves up to the root.
    pub(super) starts: Vec<usize>,
}

impl<T: Copy + Default> Levels<T> {
    /// Has a lane of a leaf for each of `len` elements.
    pub(super) fn new(len: usize) -> Self {
        let (mut starts, mut count, mut width) = (Vec::new(), 0, len);
        while starts.is_empty() || width > 1 {
            starts.push(count);
            width = width.div_ceil(FAN);
            count += width;
        }
        Self { nodes: LargeVec::filled(T::default(), count), starts }
    }

    /// Starts loading the two lowest nodes above `element`.
    #[inline(always)]
    pub(super) fn expect_visit(&self, element: usize) {
        if let Some(parents) = self.starts.get(1) {
            prefetch(self.nodes.as_ptr().wrapping_add(element / FAN));
            prefetch(self.nodes.as_ptr().wrapping_add(parents + element / FAN / FAN));
        }
    }
}
