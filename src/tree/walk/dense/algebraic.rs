//! The dense walk as the public tree uses it.

use super::Dense;
use crate::simd::dispatch;
use crate::tree::nodes::{Algebraic, Change, Subtree};
use crate::tree::walk::{Node, Place, Walk};
use std::ops::Range;

impl<N: Algebraic> Dense<N> {
    /// Where the leaves outgrow the cache, has the lowest nodes load while the top ones are walked.
    #[inline(always)]
    fn prefetch_if_large(&self, range: &Range<u64>) {
        if size_of_val(&self.leaves[..]) > 1 << 20 {
            self.prefetch(range.start as usize);
            self.prefetch(range.end as usize - 1);
        }
    }
}

impl<N: Algebraic> Walk<N> for Dense<N> {
    const RUNS: bool = false;

    fn from_runs(nodes: N, runs: impl Iterator<Item = (u64, N::Value)>) -> Self {
        // Counting the elements first lets the leaves be allocated once.
        let runs: Vec<_> = runs.collect();
        let len = runs.iter().map(|&(len, _)| len as usize).sum();
        let mut values =
            runs.into_iter().flat_map(|(len, value)| std::iter::repeat_n(value, len as usize));
        Self::new(nodes, (0..len).map(|_| values.next().expect("the runs hold that many")))
    }

    fn from_values(nodes: N, values: impl Iterator<Item = N::Value>) -> Self {
        Self::new(nodes, values)
    }

    #[inline(always)]
    fn nodes(&self) -> &N {
        &self.nodes
    }

    #[inline(always)]
    fn len(&self) -> u64 {
        self.len as u64
    }

    #[inline(always)]
    fn root(&self) -> Option<(Place, &Subtree<N>)> {
        Some((Place { height: self.levels.len(), index: 0 }, self.root.as_ref()?))
    }

    #[inline(always)]
    fn node(&self, place: Place) -> Node<'_, N> {
        match place.height {
            0 => Node::Leaf(&self.leaves[place.index]),
            height => Node::Branch(&self.levels[height - 1][place.index]),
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

    #[inline]
    fn fold(&self, range: Range<u64>) -> N::Summary {
        dispatch!(self.cpu, |isa| self.fold_with(isa, range.start as usize, range.end as usize - 1))
    }

    #[inline]
    fn update(&mut self, range: Range<u64>, update: N::Update) {
        dispatch!(self.cpu, |isa| {
            self.prefetch_if_large(&range);
            let change = self.nodes.change(Change::Update(update));
            self.apply_with(isa, range.start as usize, range.end as usize - 1, &change);
        });
    }

    #[inline]
    fn fill(&mut self, range: Range<u64>, value: N::Value) {
        if range.end - range.start > N::LEAF as u64 {
            self.nodes.expect_fills();
        }
        dispatch!(self.cpu, |isa| {
            self.prefetch_if_large(&range);
            let change = self.nodes.change(Change::Fill(value));
            self.apply_with(isa, range.start as usize, range.end as usize - 1, &change);
        });
    }
}
