//! Keeps a dense tree on the kernel's nodes until a write would make its values too large for them.
//! It then moves for good to the `General` nodes, which hold all of `i64`.

use super::adjust::Adjust;
use super::nodes::{Bounded, Clamping, LEAF, MOST_BITS};
use super::summary::ClampSummary;
use crate::algebra::kernel::Kernel;
use crate::algebra::store::{Batch, DenseStore, Store};
use crate::algebra::DenseKernel;
use crate::simd::Isa;
use crate::tree::nodes::{General, Plain};
use crate::tree::walk::{in_batches, Dense, Walk};
use std::ops::Range;

#[derive(Clone)]
enum Guarded<A: Clamping, I: Isa> {
    Small(Dense<Bounded<A>, I>),
    Large(Large<A>),
}

/// A `ClampSummary` is slow to combine, so these branches have four lanes.
type Large<A> = Dense<General<A, 8, 4>, Plain>;

pub(super) fn kernel<A: Clamping, I: Isa>(algebra: A, isa: I) -> DenseKernel<A> {
    // Without vectors, the kernel's nodes lose on short ranges what they gain on long ones.
    if I::VECTORS {
        Kernel::dense(Guarded::empty(algebra, isa))
    } else {
        Kernel::dense(large(algebra))
    }
}

fn large<A: Clamping>(algebra: A) -> Large<A> {
    Dense::empty(General(algebra), Plain)
}

/// Whether `len` values, each as large as any of `values`, are sure to sum inside `i64`, and to be counted
/// in `u32`.
#[inline(always)]
fn are_small(values: impl IntoIterator<Item = i64>, len: u64) -> bool {
    let bits = MOST_BITS.min(62u32.saturating_sub(len.next_power_of_two().ilog2()));
    let size = values.into_iter().fold(0, |all, value| all | value.unsigned_abs());
    size >> bits == 0 && u32::try_from(len).is_ok()
}

impl<A: Clamping, I: Isa> Guarded<A, I> {
    fn empty(algebra: A, isa: I) -> Self {
        Self::Small(Dense::empty(Bounded(algebra), isa))
    }

    fn store(&self) -> &dyn DenseStore<i64, ClampSummary, Adjust> {
        match self {
            Self::Small(tree) => tree,
            Self::Large(tree) => tree,
        }
    }

    fn store_mut(&mut self) -> &mut dyn DenseStore<i64, ClampSummary, Adjust> {
        match self {
            Self::Small(tree) => tree,
            Self::Large(tree) => tree,
        }
    }

    /// Makes ready for `values`, and for the tree to be longer by `more`.
    fn enlarge_if_needed(&mut self, values: &[i64], more: usize) {
        let Self::Small(tree) = self else { return };
        let (old, len) = (0..tree.length(), tree.length() + more as u64);
        let stays = old.is_empty() || stays_small(tree, old, &Adjust::add(0), len);
        if !(stays && are_small(values.iter().copied(), len)) {
            self.enlarge();
        }
    }

    #[cold]
    fn enlarge(&mut self) {
        let Self::Small(small) = self else { return };
        let mut large = large(small.nodes.0);
        // If the room is refused, the tree grows as it is filled.
        large.try_reserve(small.leaves.capacity() * LEAF);
        let values = (0..small.length()).step_by(LEAF).flat_map(|start| {
            let mut runs = Batch::default();
            small.read_leaf(start, 0..small.length(), &mut runs);
            // Each run of a dense leaf is one element.
            runs.into_iter().flatten().map(|(_, value)| value)
        });
        in_batches(values, |values| large.extend(values));
        *self = Self::Large(large);
    }
}

/// Whether the values of `range`, after `adjust`, are small for a tree of `len`.
#[inline(always)]
fn stays_small(
    tree: &Dense<Bounded<impl Clamping>, impl Isa>,
    range: Range<u64>,
    adjust: &Adjust,
    len: u64,
) -> bool {
    let suits = |summary: &ClampSummary| {
        let [min, _, _, max] = summary.adjusted(adjust);
        are_small([min, max], len)
    };
    // What suits the whole tree suits the range, and costs no walk to find out.
    suits(&tree.top().summary) || suits(&tree.fold(range))
}

impl<A: Clamping, I: Isa> Store<i64, ClampSummary, Adjust> for Guarded<A, I> {
    fn get(&self, index: u64) -> i64 {
        self.store().get(index)
    }

    fn fold(&self, range: Range<u64>) -> ClampSummary {
        self.store().fold(range)
    }

    fn find_first(
        &self,
        range: Range<u64>,
        reached: &mut dyn FnMut(&ClampSummary) -> bool,
    ) -> Option<u64> {
        self.store().find_first(range, reached)
    }

    fn find_last(
        &self,
        range: Range<u64>,
        reached: &mut dyn FnMut(&ClampSummary) -> bool,
    ) -> Option<u64> {
        self.store().find_last(range, reached)
    }

    fn find_runs(
        &self,
        range: Range<u64>,
        wanted: &mut dyn FnMut(&ClampSummary) -> bool,
        runs: &mut Batch<i64>,
    ) {
        self.store().find_runs(range, wanted, runs);
    }

    fn read_leaf(&self, position: u64, range: Range<u64>, runs: &mut Batch<i64>) -> usize {
        self.store().read_leaf(position, range, runs)
    }

    fn try_update(&mut self, range: Range<u64>, adjust: Adjust) -> bool {
        if let Self::Small(tree) = self {
            if !stays_small(tree, range.clone(), &adjust, tree.length()) {
                if !tree.fits(&range, &adjust) {
                    return false;
                }
                self.enlarge();
            }
        }
        self.store_mut().try_update(range, adjust)
    }

    fn fill(&mut self, range: Range<u64>, value: i64) {
        self.enlarge_if_needed(&[value], 0);
        self.store_mut().fill(range, value);
    }

    #[cfg(test)]
    fn check_invariants(&self, compare: &dyn Fn(&ClampSummary, &ClampSummary)) {
        self.store().check_invariants(compare);
    }
}

impl<A: Clamping, I: Isa> DenseStore<i64, ClampSummary, Adjust> for Guarded<A, I> {
    fn try_reserve(&mut self, len: usize) -> bool {
        self.store_mut().try_reserve(len)
    }

    fn extend(&mut self, values: &mut [i64]) {
        self.enlarge_if_needed(values, values.len());
        self.store_mut().extend(values);
    }

    fn add_one(&mut self, value: i64) {
        self.enlarge_if_needed(&[value], 1);
        self.store_mut().add_one(value);
    }

    fn keep_first(&mut self, len: usize) {
        self.store_mut().keep_first(len);
    }

    fn shrink_to_fit(&mut self) {
        self.store_mut().shrink_to_fit();
    }

    fn expect_range(&self, range: Range<u64>) {
        self.store().expect_range(range);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::int::Clamp;
    use crate::simd::Portable;

    #[test]
    fn only_a_write_that_makes_a_value_too_large_leaves_the_kernel() {
        const LARGEST: i64 = (1 << 52) - 1;
        let stays = |write: fn(&mut Guarded<Clamp, Portable>)| {
            let mut tree = Guarded::empty(Clamp, Portable);
            tree.extend(&mut [0; 1023]);
            tree.add_one(LARGEST);
            write(&mut tree);
            matches!(tree, Guarded::Small(_))
        };
        assert!(stays(|tree| assert!(tree.try_update(0..1023, Adjust::add(LARGEST)))));
        assert!(stays(|tree| assert!(tree.try_update(0..1024, Adjust::at_most(i64::MAX)))));
        assert!(stays(|tree| assert!(!tree.try_update(0..1024, Adjust::add(i64::MAX)))));
        assert!(stays(|tree| tree.fill(0..9, -LARGEST)));
        assert!(!stays(|tree| assert!(tree.try_update(0..1024, Adjust::add(1)))));
        assert!(!stays(|tree| tree.fill(0..9, -LARGEST - 1)));
        assert!(!stays(|tree| tree.add_one(0)));
    }
}
