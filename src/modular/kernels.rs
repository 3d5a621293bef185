//! Makes the kernels. Without vectors, or for a modulus too wide for them, the core's nodes are quicker.

use super::residues::{Powers, Residues};
use crate::algebra::kernel::Opaque;
use crate::algebra::{DenseKernel, SparseKernel};
use crate::simd::{with_isa, Cpu, Isa};
use crate::tree::nodes::{General, Plain};
use crate::tree::walk::WIDTH;
use crate::tuned::{dense_kernel, sparse_kernel};

pub(super) fn dense<A: Powers<N, Summary: Opaque>, const N: usize>(algebra: A) -> DenseKernel<A> {
    fn on<I: Isa, A: Powers<N, Summary: Opaque>, const N: usize>(
        isa: I,
        algebra: A,
    ) -> DenseKernel<A> {
        if I::VECTORS {
            dense_kernel(Residues(algebra), isa)
        } else {
            dense_kernel(General::<_, 8, 8>(algebra), Plain)
        }
    }
    with_isa!(Cpu::for_modulus(algebra.modulus()), |isa| on(isa, algebra))
}

pub(super) fn sparse<A: Powers<N, Summary: Opaque>, const N: usize>(algebra: A) -> SparseKernel<A> {
    fn on<I: Isa, A: Powers<N, Summary: Opaque>, const N: usize>(
        isa: I,
        algebra: A,
    ) -> SparseKernel<A> {
        if I::VECTORS {
            sparse_kernel(Residues(algebra), isa)
        } else {
            sparse_kernel(General::<_, WIDTH, WIDTH>(algebra), Plain)
        }
    }
    with_isa!(Cpu::for_modulus(algebra.modulus()), |isa| on(isa, algebra))
}
