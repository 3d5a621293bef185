//! What the public trees ask of a walk, and the reads that are the same for both.

use super::Dense;
use crate::algebra::Summarize;
use crate::simd::dispatch;
use crate::tree::nodes::{Algebraic, Change, Nodes, Subtree};
use std::ops::Range;

/// A node's address. Leaves have height 0.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) height: usize,
    pub(crate) index: usize,
}

pub(crate) enum Node<'a, N: Nodes> {
    Leaf(&'a N::Leaf),
    Branch(&'a N::Branch),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

/// Every range given to a walk is in bounds and not empty. Offsets count from a node's start.
pub(crate) trait Walk<N: Algebraic>: Sized {
    /// Builds a tree of non-empty runs, given as lengths and admitted values.
    fn from_runs(nodes: N, runs: impl Iterator<Item = (u64, N::Value)>) -> Self;

    fn from_values(nodes: N, values: impl Iterator<Item = N::Value>) -> Self {
        Self::from_runs(nodes, values.map(|value| (1, value)))
    }

    fn nodes(&self) -> &N;
    fn len(&self) -> u64;
    /// The root, whose summary covers at least every element. An empty tree has none.
    fn root(&self) -> Option<(Place, &Subtree<N>)>;
    fn node(&self, place: Place) -> Node<'_, N>;
    fn lane_at(&self, place: Place, offset: u64) -> usize;
    /// The offsets under `lane`. The tree's last lane may reach past its end.
    fn span(&self, place: Place, lane: usize) -> Range<u64>;
    fn child(&self, place: Place, lane: usize) -> Place;

    fn fold(&self, range: Range<u64>) -> N::Summary;
    fn update(&mut self, range: Range<u64>, update: N::Update);
    fn fill(&mut self, range: Range<u64>, value: N::Value);

    /// Asserts whatever the walk promises about its nodes' sizes.
    #[cfg(test)]
    fn check_shape(&self) {}

    /// The leaf that holds `position`: its place, its lanes, its carry and its first position.
    #[inline(always)]
    fn leaf_at<'a>(&'a self, position: u64) -> (Place, &'a N::Leaf, N::Carry, u64)
    where
        N: 'a,
    {
        let (mut place, root) = self.root().expect("a tree with elements has a root");
        let (mut carry, mut start) = (root.carry.clone(), 0);
        loop {
            match self.node(place) {
                Node::Leaf(leaf) => return (place, leaf, carry, start),
                Node::Branch(branch) => {
                    let lane = self.lane_at(place, position - start);
                    carry = self.nodes().descend(branch, &carry, lane);
                    start += self.span(place, lane).start;
                    place = self.child(place, lane);
                }
            }
        }
    }

    /// The stored run that holds `position`.
    #[inline(always)]
    fn run_at(&self, position: u64) -> (Range<u64>, N::Value) {
        let (place, leaf, carry, start) = self.leaf_at(position);
        let lane = self.lane_at(place, position - start);
        let span = self.span(place, lane);
        (start + span.start..start + span.end, self.nodes().value(leaf, &carry, lane))
    }

    #[inline]
    fn get(&self, position: u64) -> N::Value {
        self.run_at(position).1
    }

    /// Calls `visit` with the end and value of each stored run of `range`, as far as one leaf goes.
    fn visit_leaf(&self, range: Range<u64>, mut visit: impl FnMut(u64, N::Value)) {
        let (place, leaf, carry, start) = self.leaf_at(range.start);
        let mut reached = range.start;
        for lane in self.lane_at(place, range.start - start)..N::LEAF {
            let end = range.end.min(start + self.span(place, lane).end);
            if end == reached {
                break;
            }
            visit(end, self.nodes().value(leaf, &carry, lane));
            reached = end;
        }
    }

    #[inline]
    fn search(
        &self,
        range: Range<u64>,
        direction: Direction,
        reached: impl FnMut(&N::Summary) -> bool,
    ) -> Option<u64> {
        let (place, root) = self.root()?;
        let nodes = self.nodes();
        Search { walk: self, nodes, direction, reached, seen: nodes.algebra().empty() }.under(
            place,
            &root.carry,
            range,
        )
    }
}

struct Search<'a, W, N: Nodes, F> {
    walk: &'a W,
    nodes: &'a N,
    direction: Direction,
    reached: F,
    /// The summary of the elements passed over.
    seen: N::Summary,
}

impl<W: Walk<N>, N: Algebraic, F: FnMut(&N::Summary) -> bool> Search<'_, W, N, F> {
    /// Passes over the elements of `summary`, unless the search ends among them.
    #[inline(always)]
    fn pass(&mut self, summary: N::Summary) -> bool {
        let seen = match self.direction {
            Direction::Forward => self.nodes.algebra().combine(&self.seen, &summary),
            Direction::Backward => self.nodes.algebra().combine(&summary, &self.seen),
        };
        let passed = !(self.reached)(&seen);
        if passed {
            self.seen = seen;
        }
        passed
    }

    fn under(&mut self, place: Place, carry: &N::Carry, range: Range<u64>) -> Option<u64> {
        let (walk, nodes) = (self.walk, self.nodes);
        let node = walk.node(place);
        let (first, last) = (walk.lane_at(place, range.start), walk.lane_at(place, range.end - 1));
        for step in 0..last - first + 1 {
            let lane =
                if self.direction == Direction::Forward { first + step } else { last - step };
            let span = walk.span(place, lane);
            let part = span.start.max(range.start)..span.end.min(range.end);
            let len = part.end - part.start;
            match node {
                Node::Leaf(leaf) => {
                    let value = nodes.value(leaf, carry, lane);
                    if !self.pass(nodes.algebra().repeat(&value, len)) {
                        return Some(self.bisect(&value, part));
                    }
                }
                Node::Branch(branch) => {
                    if part == span && self.pass(nodes.summary(branch, carry, lane, len)) {
                        continue;
                    }
                    let inside = part.start - span.start..part.end - span.start;
                    let carry = nodes.descend(branch, carry, lane);
                    if let Some(offset) = self.under(walk.child(place, lane), &carry, inside) {
                        return Some(span.start + offset);
                    }
                }
            }
        }
        None
    }

    /// Finds where the search ends in a run of `value`, knowing that it does.
    fn bisect(&mut self, value: &N::Value, run: Range<u64>) -> u64 {
        let (mut passed, mut left) = (0, run.end - run.start);
        // Most searches end at the first element of a run, so that one is tried first.
        let mut stride = 1;
        while left > 1 {
            if self.pass(self.nodes.algebra().repeat(value, stride)) {
                (passed, left) = (passed + stride, left - stride);
            } else {
                left = stride;
            }
            stride = left / 2;
        }
        match self.direction {
            Direction::Forward => run.start + passed,
            Direction::Backward => run.end - 1 - passed,
        }
    }
}

impl<N: Algebraic> Walk<N> for Dense<N> {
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
            let change = self.nodes.change(Change::Update(update));
            self.apply_with(isa, range.start as usize, range.end as usize - 1, &change);
        });
    }

    #[inline]
    fn fill(&mut self, range: Range<u64>, value: N::Value) {
        dispatch!(self.cpu, |isa| {
            let change = self.nodes.change(Change::Fill(value));
            self.apply_with(isa, range.start as usize, range.end as usize - 1, &change);
        });
    }
}
