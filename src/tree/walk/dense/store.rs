//! The dense walk as the public tree uses it.

use super::levels::Dense;
use crate::algebra::store::{Batch, DenseStore, Store};
use crate::algebra::Algebra;
use crate::tree::nodes::{Arithmetic, Change, Nodes};
use crate::tree::walk::search::{search, BACKWARD, FORWARD};
use crate::tree::walk::shape::Walk;
use crate::tree::walk::sieve::Sinking;
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Store<N::Value, N::Summary, N::Update> for Dense<N, W> {
    #[inline]
    fn get(&self, index: u64) -> N::Value {
        let (index, mut carry) = (index as usize, self.top().carry.clone());
        for level in (0..self.levels.len()).rev() {
            let (branch, lane) = Self::step(level, index);
            carry = self.nodes.descend(&self.levels[level][branch], &carry, lane);
        }
        self.nodes.value(&self.leaves[index / N::LEAF], &carry, index % N::LEAF)
    }

    fn fold(&self, range: Range<u64>) -> N::Summary {
        self.worker.enter(
            #[inline(always)]
            move || self.fold_between(range.start as usize, range.end as usize - 1),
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

    fn read_leaf(&self, position: u64, range: Range<u64>, runs: &mut Batch<N::Value>) -> usize {
        self.leaf_runs(position, range, runs)
    }

    fn try_update(&mut self, range: Range<u64>, update: N::Update) -> bool {
        if !self.fits(&range, &update) {
            return false;
        }
        if N::Algebra::__RANGEFOLD_SINKS {
            self.sift(range, &mut Sinking::new(&self.nodes, update));
        } else {
            self.apply(range, &self.nodes.change(Change::Update(update)));
        }
        true
    }

    fn fill(&mut self, range: Range<u64>, mut value: N::Value) {
        self.nodes.algebra().__rangefold_admit(&mut value);
        self.apply(range, &self.nodes.change(Change::Fill(value)));
    }

    #[cfg(test)]
    fn check_invariants(&self, compare: &dyn Fn(&N::Summary, &N::Summary)) {
        crate::tree::walk::invariants::check_summaries(self, self.len as u64, compare);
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
}
