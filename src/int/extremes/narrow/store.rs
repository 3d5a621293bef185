//! Chooses for each operation between a short way and the dense walk's own.

use super::add::{add, add_at};
use super::fold::fold;
use super::search::search;
use super::tree::{is_narrow, Narrow};
use crate::algebra::store::{Batch, DenseStore, Store};
use crate::int::extremes::nodes::{fresh_carry, LEAF};
use crate::int::extremes::tally::Tallied;
use crate::simd::Isa;
use crate::tree::walk::{BACKWARD, FORWARD};
use std::ops::Range;

#[inline(always)]
fn ends(range: Range<u64>) -> [usize; 2] {
    [range.start as usize, range.end as usize - 1]
}

impl<A: Tallied, I: Isa> Store<i64, A::Summary, i64> for Narrow<A, I> {
    fn get(&self, index: u64) -> i64 {
        if self.filled {
            return self.tree.get(index);
        }
        self.fresh_value(index as usize)
    }

    fn fold(&self, range: Range<u64>) -> A::Summary {
        match is_narrow(&self.tree, 0) {
            true => fold(self, ends(range)),
            false => self.tree.fold(range),
        }
    }

    fn find_first(
        &self,
        range: Range<u64>,
        reached: &mut dyn FnMut(&A::Summary) -> bool,
    ) -> Option<u64> {
        match is_narrow(&self.tree, 0) {
            true => Some(search::<FORWARD, A>(self, ends(range), reached)? as u64),
            false => self.tree.find_first(range, reached),
        }
    }

    fn find_last(
        &self,
        range: Range<u64>,
        reached: &mut dyn FnMut(&A::Summary) -> bool,
    ) -> Option<u64> {
        match is_narrow(&self.tree, 0) {
            true => Some(search::<BACKWARD, A>(self, ends(range), reached)? as u64),
            false => self.tree.find_last(range, reached),
        }
    }

    fn find_runs(
        &self,
        range: Range<u64>,
        wanted: &mut dyn FnMut(&A::Summary) -> bool,
        runs: &mut Batch<i64>,
    ) {
        self.tree.find_runs(range, wanted, runs);
    }

    fn read_leaf(&self, position: u64, range: Range<u64>, runs: &mut Batch<i64>) -> usize {
        if self.filled {
            return self.tree.read_leaf(position, range, runs);
        }
        let max = self.tree.top().carry.max.wrapping_add(self.leaf_offset(position as usize, 0));
        self.tree.leaf_runs(position as usize, &fresh_carry(max), range, runs)
    }

    fn try_update(&mut self, range: Range<u64>, amount: i64) -> bool {
        let fits_all = A::default().fits(&amount, &self.tree.top().summary);
        if !(is_narrow(&self.tree, amount.unsigned_abs()) && fits_all) {
            return self.tree.try_update(range, amount);
        }
        let [first, last] = ends(range);
        self.tree.expect_ends([first, last]);
        self.freshen(first);
        if first == last {
            add_at(&mut self.tree, first, amount);
        } else {
            self.freshen(last);
            add(&mut self.tree, [first, last], amount);
        }
        true
    }

    fn fill(&mut self, range: Range<u64>, value: i64) {
        let (index, len) = (range.start as usize, range.end - range.start);
        if len == 1 {
            self.freshen(index);
            let old = self.fresh_value(index);
            if is_narrow(&self.tree, value.abs_diff(old)) {
                return add_at(&mut self.tree, index, value - old);
            }
        }
        self.filled |= len > LEAF as u64;
        self.tree.fill(range, value);
    }

    #[cfg(test)]
    fn check_invariants(&self, compare: &dyn Fn(&A::Summary, &A::Summary)) {
        self.tree.check_invariants(compare);
    }
}

impl<A: Tallied, I: Isa> DenseStore<i64, A::Summary, i64> for Narrow<A, I> {
    fn try_reserve(&mut self, len: usize) -> bool {
        self.tree.try_reserve(len)
    }

    fn extend(&mut self, values: &mut [i64]) {
        self.tree.extend(values);
    }

    fn add_one(&mut self, value: i64) {
        match self.tree.take_spare_lane() {
            Some(index) => self.fill(index..index + 1, value),
            None => self.tree.extend(&mut [value]),
        }
    }

    fn keep_first(&mut self, len: usize) {
        self.tree.keep_first(len);
    }

    fn shrink_to_fit(&mut self) {
        self.tree.shrink_to_fit();
    }

    fn expect_range(&self, range: Range<u64>) {
        self.tree.expect_range(range);
    }
}
