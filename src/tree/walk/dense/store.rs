//! The dense walk as the public tree uses it.

use super::levels::Dense;
use crate::algebra::store::{Batch, DenseStore, Store};
use crate::algebra::Algebra;
use crate::tree::nodes::{Arithmetic, Change, Nodes};
use crate::tree::walk::search::{search, BACKWARD, FORWARD};
use crate::tree::walk::shape::Walk;
use crate::tree::walk::wanted::wanted_runs;
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Dense<N, W> {
    #[inline(always)]
    fn write(&mut self, range: Range<u64>, change: Change<N::Update, N::Value>) {
        let change = self.nodes.change(change);
        if N::Algebra::__RANGEFOLD_SINKS {
            self.sink(range, &change);
        } else {
            self.apply(range, &change);
        }
    }
}

impl<N: Nodes, W: Arithmetic<N>> Store<N::Value, N::Summary, N::Update> for Dense<N, W> {
    #[inline]
    fn get(&self, index: u64) -> N::Value {
        let index = index as usize;
        self.nodes.value(&self.leaves[index / N::LEAF], &self.carry_at(index), index % N::LEAF)
    }

    #[inline]
    fn fold(&self, range: Range<u64>) -> N::Summary {
        let (first, last) = (range.start as usize, range.end as usize - 1);
        self.worker.enter(
            #[inline(always)]
            move || {
                if N::LIFTS {
                    self.fold_upward(first, last)
                } else {
                    self.fold_between(first, last)
                }
            },
        )
    }

    fn find_first(
        &self,
        range: Range<u64>,
        reached: &mut dyn FnMut(&N::Summary) -> bool,
    ) -> Option<u64> {
        search::<FORWARD, N>(self, range, reached)
    }

    fn find_last(
        &self,
        range: Range<u64>,
        reached: &mut dyn FnMut(&N::Summary) -> bool,
    ) -> Option<u64> {
        search::<BACKWARD, N>(self, range, reached)
    }

    fn find_runs(
        &self,
        range: Range<u64>,
        wanted: &mut dyn FnMut(&N::Summary) -> bool,
        runs: &mut Batch<N::Value>,
    ) {
        wanted_runs(self, range, wanted, runs);
    }

    fn read_leaf(&self, position: u64, range: Range<u64>, runs: &mut Batch<N::Value>) -> usize {
        self.leaf_runs(position as usize, &self.carry_at(position as usize), range, runs)
    }

    fn try_update(&mut self, range: Range<u64>, update: N::Update) -> bool {
        if !self.fits(&range, &update) {
            return false;
        }
        self.write(range, Change::Update(update));
        true
    }

    #[inline]
    fn fill(&mut self, range: Range<u64>, mut value: N::Value) {
        self.nodes.algebra().__rangefold_admit(&mut value);
        if Self::ONLY_FILLS && !self.deferred && range.end - range.start == 1 {
            return self.set_upward(range.start as usize, value);
        }
        self.write(range, Change::Fill(value));
    }

    #[cfg(test)]
    fn check_invariants(&self, compare: &dyn Fn(&N::Summary, &N::Summary)) {
        crate::tree::walk::invariants::check_summaries(self, compare);
    }
}

impl<N: Nodes, W: Arithmetic<N>> DenseStore<N::Value, N::Summary, N::Update> for Dense<N, W> {
    fn try_reserve(&mut self, len: usize) -> bool {
        self.make_room(len)
    }

    fn extend(&mut self, values: &mut [N::Value]) {
        values.iter_mut().for_each(|value| self.nodes.algebra().__rangefold_admit(value));
        self.rewrite_tail(self.len, values);
    }

    fn add_one(&mut self, value: N::Value) {
        match self.take_spare_lane() {
            Some(index) => self.fill(index..index + 1, value),
            None => self.extend(&mut [value]),
        }
    }

    fn keep_first(&mut self, len: usize) {
        self.rewrite_tail(len, &[]);
    }

    fn shrink_to_fit(&mut self) {
        self.leaves.shrink_to_fit();
        self.levels.iter_mut().for_each(Vec::shrink_to_fit);
    }

    fn expect_range(&self, range: Range<u64>) {
        self.expect_ends([range.start as usize, range.end as usize - 1]);
    }
}
