//! Where the core meets the instruction sets: makes a kernel of tuned nodes on either walk.

use crate::algebra::kernel::{known, known_mut, BoxedSparse, Kernel, Opaque};
use crate::algebra::{DenseKernel, SparseKernel};
use crate::simd::{memory, Isa, Mask, Row};
use crate::tree::nodes::{Arithmetic, Nodes, Spans, Worker};
use crate::tree::walk::{Dense, Shareable, Sparse};
use std::any::Any;
use std::mem::MaybeUninit;
use std::ops::Range;

/// The alignment of tuned nodes.
#[repr(align(64))]
pub(crate) struct CacheLine;

impl<I: Isa> Worker for I {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        self.enable(work)
    }

    #[inline(always)]
    fn count_below(self, sorted: &[u64; 16], limit: u64) -> usize {
        self.rank(sorted, limit)
    }

    #[inline(always)]
    fn insert_entry(self, entries: &mut [u64; 16], index: usize, entry: u64) {
        let mut row = Row(std::array::from_fn::<_, 16, _>(|lane| entries[lane] as i64));
        row.double_lane(self, index);
        row.fill(self, 1 << index, entry as i64);
        *entries = std::array::from_fn(|lane| row.0[lane] as u64);
    }

    #[inline(always)]
    fn expect_visit<T>(self, node: &T) {
        memory::prefetch::<T>(node);
    }

    fn expect_nodes<T>(self, memory: &mut [MaybeUninit<T>]) {
        memory::advise_huge_pages(memory);
    }
}

pub(crate) fn dense_kernel<N: Nodes, W: Arithmetic<N>>(
    nodes: N,
    worker: W,
) -> DenseKernel<N::Algebra>
where
    Dense<N, W>: Opaque + Clone,
{
    Kernel::dense(Dense::empty(nodes, worker))
}

pub(crate) fn sparse_kernel<N: Shareable, W: Arithmetic<N>>(
    nodes: N,
    worker: W,
) -> SparseKernel<N::Algebra>
where
    Sparse<N, W>: Opaque + Clone,
{
    Kernel::sparse(Sparse::empty(nodes, worker))
}

impl<N: Shareable, W: Arithmetic<N>> BoxedSparse<N::Value, N::Summary, N::Update> for Sparse<N, W>
where
    Self: Any,
{
    fn share_any(&mut self, source: &dyn Any) {
        self.share_nodes(known(source));
    }

    fn take_tail_any(&mut self, source: &mut dyn Any, at: u64) {
        self.take_tail(known_mut(source), at);
    }

    fn overwrite_any(&mut self, at: u64, source: &dyn Any, range: Range<u64>) {
        self.overwrite(at, known(source), range);
    }
}

/// The lanes that a seal may read. Spare lanes stay harmless only where nothing changes them.
#[inline(always)]
pub(crate) fn sealable<S: Spans>(spans: S) -> Mask {
    if S::EVEN {
        Mask::MAX
    } else {
        crate::simd::mask(&(0..spans.count()))
    }
}
