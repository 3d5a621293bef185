//! Makes the kernels.

use super::narrow::Narrow;
use super::nodes::Extremes;
use super::tally::Tallied;
use crate::algebra::kernel::Kernel;
use crate::algebra::{DenseKernel, SparseKernel};
use crate::simd::{with_isa, Cpu};
use crate::tuned::sparse_kernel;

#[inline(always)]
pub(in crate::int) fn dense<A: Tallied>() -> DenseKernel<A> {
    with_isa!(Cpu::detect(), |isa| Kernel::dense(Narrow::<A, _>::empty(isa)))
}

#[inline(always)]
pub(in crate::int) fn sparse<A: Tallied>() -> SparseKernel<A> {
    const { assert!(!A::TALLIES) };
    with_isa!(Cpu::detect(), |isa| sparse_kernel(Extremes::<A, 16, false>::default(), isa))
}
