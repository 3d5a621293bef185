//! Where the core meets the instruction sets: makes a kernel of tuned nodes on either walk.

use crate::algebra::kernel::{Kernel, Opaque};
use crate::algebra::store::Duplicate;
use crate::algebra::{DenseKernel, SparseKernel};
use crate::simd::{memory, Isa, Mask, Row};
use crate::tree::nodes::{Algebraic, Spans, Worker};
use crate::tree::walk::{Dense, Driver, Sparse, Strategy};
use std::mem::MaybeUninit;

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
        memory::prefetch(node);
    }

    fn expect_nodes<T>(self, memory: &mut [MaybeUninit<T>]) {
        memory::advise_huge_pages(memory);
    }
}

pub(crate) fn dense_kernel<N: Algebraic, W: Strategy<Dense<N>>>(
    nodes: N,
    worker: W,
) -> DenseKernel<N::Algebra>
where
    Driver<Dense<N>, W>: Opaque + Duplicate,
{
    Kernel::dense(Driver(Dense::empty(nodes), worker))
}

pub(crate) fn sparse_kernel<N: Algebraic, W: Strategy<Sparse<N>>>(
    nodes: N,
    worker: W,
) -> SparseKernel<N::Algebra>
where
    Driver<Sparse<N>, W>: Opaque + Duplicate,
{
    Kernel::sparse(Driver(Sparse::empty(nodes), worker))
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
