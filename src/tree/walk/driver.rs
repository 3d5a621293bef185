//! A walk and a worker, as a store.

use super::search::{BACKWARD, FORWARD};
use super::shape::Walk;
use super::strategy::Strategy;
use crate::algebra::store::{Batch, Duplicate, Store};
use crate::algebra::Algebra;
use crate::tree::nodes::Algebraic;
use std::ops::Range;

pub(crate) struct Driver<T, W>(pub(crate) T, pub(crate) W);

impl<T: Duplicate, W: Copy> Duplicate for Driver<T, W> {
    fn duplicate(&self) -> Self {
        Self(self.0.duplicate(), self.1)
    }
}

impl<N, T, W> Store<N::Value, N::Summary, N::Update> for Driver<T, W>
where
    N: Algebraic,
    T: Walk<Nodes = N>,
    W: Strategy<T>,
{
    fn get(&self, index: u64) -> N::Value {
        self.1.get(&self.0, index)
    }

    fn fold(&self, range: Range<u64>) -> N::Summary {
        self.1.fold(&self.0, range)
    }

    fn find_first(
        &self,
        range: Range<u64>,
        reached: &mut dyn FnMut(&N::Summary) -> bool,
    ) -> Option<u64> {
        self.1.search::<FORWARD>(&self.0, range, reached)
    }

    fn find_last(
        &self,
        range: Range<u64>,
        reached: &mut dyn FnMut(&N::Summary) -> bool,
    ) -> Option<u64> {
        self.1.search::<BACKWARD>(&self.0, range, reached)
    }

    fn read_leaf(&self, position: u64, range: Range<u64>, runs: &mut Batch<N::Value>) -> usize {
        self.0.read_leaf(position, range, runs)
    }

    fn try_update(&mut self, range: Range<u64>, update: N::Update) -> bool {
        self.1.try_update(&mut self.0, range, update)
    }

    fn fill(&mut self, range: Range<u64>, mut value: N::Value) {
        self.0.nodes().algebra().admit(&mut value);
        self.1.fill(&mut self.0, range, value);
    }

    #[cfg(test)]
    fn check_invariants(&self, compare: &dyn Fn(&N::Summary, &N::Summary)) {
        if self.0.len() > 0 {
            self.0.check_shape();
            let (place, root) = self.0.root();
            super::invariants::check_summaries(&self.0, place, &root.carry, self.0.len(), compare);
        }
    }
}
