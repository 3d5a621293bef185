//! Makes the kernels, and chooses for each operation between the exact way and a short one.

use super::narrow::{self, is_narrow, Tree};
use super::nodes::{Extremes, LEAF};
use super::tally::{Tallied, FAN};
use crate::algebra::{DenseKernel, SparseKernel};
use crate::simd::{with_isa, Cpu, Isa};
use crate::tree::nodes::Change;
use crate::tree::walk::{self, Sparse, Strategy, Walk};
use crate::tuned::{dense_kernel, sparse_kernel};
use std::ops::Range;

#[inline(always)]
pub(in crate::int) fn dense<A: Tallied>() -> DenseKernel<A> {
    let nodes = Extremes::<A, FAN, true>::default();
    // AVX-512 speeds up only the exact extremes, and tallies take longer than those.
    if A::TALLIES {
        with_isa!(Cpu::detect(), |isa| dense_kernel(nodes, isa.short()))
    } else {
        with_isa!(Cpu::detect(), |isa| dense_kernel(nodes, isa))
    }
}

#[inline(always)]
pub(in crate::int) fn sparse<A: Tallied>() -> SparseKernel<A> {
    const { assert!(!A::TALLIES) };
    with_isa!(Cpu::detect(), |isa| sparse_kernel(Extremes::<A, 16, false>::default(), isa))
}

impl<I: Isa, A: Tallied> Strategy<Sparse<Extremes<A, 16, false>>> for I {}

impl<I: Isa, A: Tallied> Strategy<Tree<A>> for I {
    #[inline(always)]
    fn get(self, tree: &Tree<A>, index: u64) -> i64 {
        if tree.nodes.filled {
            return tree.get(index);
        }
        narrow::get(tree, index as usize)
    }

    #[inline(always)]
    fn fold(self, tree: &Tree<A>, range: Range<u64>) -> A::Summary {
        if !is_narrow(tree, 0) {
            return tree.fold(self, range);
        }
        narrow::fold(self.short(), tree, ends(range))
    }

    #[inline(always)]
    fn search<const FORWARD: bool>(
        self,
        tree: &Tree<A>,
        range: Range<u64>,
        reached: &mut dyn FnMut(&A::Summary) -> bool,
    ) -> Option<u64> {
        if !is_narrow(tree, 0) {
            return walk::search::<FORWARD, _>(tree, range, reached);
        }
        Some(narrow::search::<FORWARD, A>(self.short(), tree, ends(range), reached)? as u64)
    }

    #[inline(always)]
    fn update(self, tree: &mut Tree<A>, range: Range<u64>, amount: i64) {
        if !is_narrow(tree, amount.unsigned_abs()) {
            return tree.apply(self, range, &Change::Update(amount));
        }
        narrow::add(self.short(), tree, ends(range), amount);
    }

    #[inline(always)]
    fn fill(self, tree: &mut Tree<A>, range: Range<u64>, value: i64) {
        let (index, len) = (range.start as usize, range.end - range.start);
        if len == 1 && !tree.nodes.filled {
            let old = narrow::get(tree, index);
            if is_narrow(tree, value.abs_diff(old)) {
                return narrow::add_at(self.short(), tree, index, value - old);
            }
        }
        tree.nodes.filled |= len > LEAF as u64;
        tree.fill(self, range, value);
    }
}

#[inline(always)]
fn ends(range: Range<u64>) -> [usize; 2] {
    [range.start as usize, range.end as usize - 1]
}
