//! The dense walk as the public tree uses it.

use super::levels::Dense;
use crate::algebra::store::{DenseStore, Store};
use crate::algebra::Algebra;
use crate::tree::nodes::{Algebraic, Arithmetic, Change, Subtree};
use crate::tree::walk::driver::Driver;
use crate::tree::walk::shape::{Node, Walk};
use crate::tree::walk::strategy::Strategy;
use std::ops::Range;

/// A node's address. Leaves have height 0.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    height: usize,
    index: usize,
}

impl<N: Algebraic> Walk for Dense<N> {
    type Nodes = N;
    type Place<'a>
        = Place
    where
        N: 'a;
    const RUNS: bool = false;

    #[inline(always)]
    fn nodes(&self) -> &N {
        &self.nodes
    }

    #[inline(always)]
    fn root(&self) -> (Place, &Subtree<N>) {
        (Place { height: self.levels.len(), index: 0 }, self.top())
    }

    #[inline(always)]
    fn node(&self, place: Place) -> Node<'_, N> {
        match place.height {
            0 => Node::Leaf(&*self.leaves[place.index]),
            height => Node::Branch(&*self.levels[height - 1][place.index]),
        }
    }

    #[inline(always)]
    fn lane_at(&self, place: Place, offset: u64) -> usize {
        (offset >> place.height.checked_sub(1).map_or(0, Self::shift)) as usize
    }

    #[inline(always)]
    fn span(&self, place: Place, lane: usize) -> Range<u64> {
        let shift = place.height.checked_sub(1).map_or(0, Self::shift);
        (lane as u64) << shift..(lane as u64 + 1) << shift
    }

    #[inline(always)]
    fn child(&self, place: Place, lane: usize) -> Place {
        Place { height: place.height - 1, index: place.index * N::FAN + lane }
    }

    #[inline]
    fn get(&self, position: u64) -> N::Value {
        self.value(position as usize)
    }

    fn fold(&self, worker: impl Arithmetic<N>, range: Range<u64>) -> N::Summary {
        worker.enter(
            #[inline(always)]
            move || self.fold_with(worker, range.start as usize, range.end as usize - 1),
        )
    }

    fn apply(&mut self, worker: impl Arithmetic<N>, range: Range<u64>, change: &N::Change) {
        let (first, last) = (range.start as usize, range.end as usize - 1);
        self.expect_ends(worker, [first, last]);
        worker.enter(
            #[inline(always)]
            move || self.apply_with(worker, first, last, change),
        );
    }

    fn fill(&mut self, worker: impl Arithmetic<N>, range: Range<u64>, value: N::Value) {
        self.apply(worker, range, &self.nodes.change(Change::Fill(value)));
    }

    #[cfg(test)]
    fn len(&self) -> u64 {
        self.len as u64
    }
}

impl<N: Algebraic, W: Strategy<Dense<N>>> DenseStore<N::Value, N::Summary, N::Update>
    for Driver<Dense<N>, W>
{
    fn try_reserve(&mut self, len: usize) -> bool {
        self.0.try_reserve(self.1, len)
    }

    fn extend(&mut self, values: &mut [N::Value]) {
        values.iter_mut().for_each(|value| self.0.nodes.algebra().admit(value));
        self.0.rewrite_tail(self.1, self.0.len, values);
    }

    fn add_one(&mut self, value: N::Value) {
        let len = self.0.len;
        if len.is_multiple_of(N::LEAF) {
            return self.extend(&mut [value]);
        }
        // Nothing is pending above a spare lane, so setting it is all that it takes.
        self.0.len += 1;
        self.fill(len as u64..len as u64 + 1, value);
    }

    fn keep_first(&mut self, len: usize) {
        self.0.rewrite_tail(self.1, len, &[]);
    }

    fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }
}
