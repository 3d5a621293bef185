//! The sparse walk as the public tree uses it.

use super::tree::Sparse;
use crate::algebra::store::{Batch, SparseStore, Store};
use crate::algebra::Algebra;
use crate::tree::nodes::{Arithmetic, Change, Nodes};
use crate::tree::walk::search::{search, BACKWARD, FORWARD};
use crate::tree::walk::shape::Walk;
use crate::tree::walk::wanted::wanted_runs;
use std::ops::Range;

impl<N: Nodes, W: Arithmetic<N>> Store<N::Value, N::Summary, N::Update> for Sparse<N, W> {
    fn get(&self, index: u64) -> N::Value {
        self.run_at(index).1
    }

    fn fold(&self, range: Range<u64>) -> N::Summary {
        self.worker.enter(
            #[inline(always)]
            move || self.fold_paths(range),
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
        self.leaf_runs(position, range, runs)
    }

    fn try_update(&mut self, range: Range<u64>, update: N::Update) -> bool {
        if !self.fits(&range, &update) {
            return false;
        }
        if N::Algebra::__RANGEFOLD_SINKS {
            self.sink(range, update);
        } else {
            self.apply(range, &self.nodes.change(Change::Update(update)));
        }
        true
    }

    fn fill(&mut self, range: Range<u64>, value: N::Value) {
        self.splice(range.clone(), &mut [(range.end - range.start, value)]);
    }

    #[cfg(test)]
    fn check_invariants(&self, compare: &dyn Fn(&N::Summary, &N::Summary)) {
        self.check_shape();
        crate::tree::walk::invariants::check_summaries(self, compare);
    }
}

impl<N: Nodes, W: Arithmetic<N>> SparseStore<N::Value, N::Summary, N::Update> for Sparse<N, W> {
    fn splice(&mut self, range: Range<u64>, runs: &mut [(u64, N::Value)]) {
        for (_, value) in &mut *runs {
            self.nodes.algebra().__rangefold_admit(value);
        }
        self.replace(range, runs);
    }

    fn stored_runs(&self) -> u64 {
        self.root.as_ref().map_or(0, |root| root.link.runs)
    }

    fn compact(&mut self) {
        self.rebuild();
    }
}
