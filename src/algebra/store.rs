//! What a public tree asks of whatever holds its elements: the core's general walk, or a kernel.
//!
//! `V`, `S` and `U` are an algebra's value, summary and update. Every range is in bounds and not
//! empty, and a store admits the values that it is given. These items are `pub` because a hidden
//! part of `Algebra` mentions them, but no path from outside the crate does.

use std::ops::Range;

/// Room for the runs of one leaf, or as many from anywhere.
pub type Batch<V> = [Option<(Range<u64>, V)>; 16];

pub trait Store<V, S, U> {
    fn get(&self, index: u64) -> V;

    fn fold(&self, range: Range<u64>) -> S;

    fn find_first(&self, range: Range<u64>, reached: &mut dyn FnMut(&S) -> bool) -> Option<u64>;

    fn find_last(&self, range: Range<u64>, reached: &mut dyn FnMut(&S) -> bool) -> Option<u64>;

    /// Writes the first stored runs of `range` that are `wanted`, clipped to it, as many as fit.
    fn find_runs(&self, range: Range<u64>, wanted: &mut dyn FnMut(&S) -> bool, runs: &mut Batch<V>);

    /// Writes the stored runs of the leaf that holds `position`, clipped to `range`, and counts them.
    fn read_leaf(&self, position: u64, range: Range<u64>, runs: &mut Batch<V>) -> usize;

    /// Tells whether `update` fits. If not, nothing has changed.
    fn try_update(&mut self, range: Range<u64>, update: U) -> bool;

    fn fill(&mut self, range: Range<u64>, value: V);

    /// Asserts what the nodes promise, with `compare` for each stored summary and the true one.
    #[cfg(test)]
    fn check_invariants(&self, compare: &dyn Fn(&S, &S));
}

pub trait DenseStore<V, S, U>: Store<V, S, U> {
    /// Makes room for `len` elements in all, or tells that there is no memory for so many.
    fn try_reserve(&mut self, len: usize) -> bool;

    fn extend(&mut self, values: &mut [V]);

    fn add_one(&mut self, value: V);

    /// `len` is less than the length.
    fn keep_first(&mut self, len: usize);

    fn shrink_to_fit(&mut self);

    /// A hint that `range` is about to be used.
    fn expect_range(&self, range: Range<u64>);
}

pub trait SparseStore<V, S, U>: Store<V, S, U> {
    /// Replaces `range`, which may be empty, with non-empty `runs`, given as lengths and values.
    fn splice(&mut self, range: Range<u64>, runs: &mut [(u64, V)]);

    fn stored_runs(&self) -> u64;

    fn compact(&mut self);
}
