//! The sparse walk: a B+ tree of runs, whose nodes also hold where each lane ends.
//!
//! A leaf at rest keeps two lanes spare, so an update cuts its runs in place. Whatever changes
//! which nodes there are is rarer, and is in `reshape`.

mod arena;
mod ends;
mod range;
mod reshape;

use super::driver::Driver;
use super::shape::{Node, Place, Walk};
use crate::algebra::store::{Batch, SparseStore};
use crate::tree::nodes::{Algebraic, Arithmetic, Change, Nodes, Plain, Subtree};
use arena::Arena;
use ends::Ends;
use std::ops::{Range, RangeInclusive};

/// The lanes of every node.
pub(crate) const WIDTH: usize = 16;
/// How many lanes a node uses at rest. The root may use fewer.
const LEAF_LOAD: RangeInclusive<usize> = 5..=WIDTH - 2;
const BRANCH_LOAD: RangeInclusive<usize> = 6..=WIDTH;
/// More levels of branches than 2^32 leaves can need.
const MAX_HEIGHT: usize = 14;

#[derive(Clone)]
pub(crate) struct Sparse<N: Nodes> {
    nodes: N,
    len: u64,
    runs: usize,
    height: usize,
    root_id: u32,
    /// An empty tree has none.
    root: Option<Subtree<N>>,
    leaves: Arena<Leaf<N::Leaf>>,
    branches: Arena<Branch<N::Branch>>,
}

#[derive(Clone)]
struct Leaf<L> {
    ends: Ends,
    lanes: L,
}

#[derive(Clone)]
struct Branch<B> {
    ends: Ends,
    children: [u32; WIDTH],
    lanes: B,
}

impl<N: Algebraic> Sparse<N> {
    pub(crate) fn empty(nodes: N) -> Self {
        const { assert!(N::LEAF == WIDTH && N::FAN == WIDTH) };
        let (leaves, branches) = (Arena::new(), Arena::new());
        Self { nodes, len: 0, runs: 0, height: 0, root_id: 0, root: None, leaves, branches }
    }

    /// The stored run that holds `position`.
    fn run_at(&self, position: u64) -> (Range<u64>, N::Value) {
        let (place, leaf, carry, start) = self.leaf_at(position);
        let lane = self.lane_at(place, position - start);
        let span = self.span(place, lane);
        (start + span.start..start + span.end, self.nodes.value(leaf, &carry, lane))
    }

    /// Builds the tree afresh, with equal neighbours merged and no spare nodes.
    fn compact(&mut self) {
        let mut runs = Vec::with_capacity(self.runs);
        let mut start = 0;
        while start < self.len {
            let mut leaf = Batch::default();
            self.read_leaf(start, start..self.len, &mut leaf);
            for (range, value) in leaf.into_iter().flatten() {
                runs.push((range.end - range.start, value));
                start = range.end;
            }
        }
        (self.len, self.runs, self.height) = (0, 0, 0);
        (self.leaves, self.branches) = (Arena::new(), Arena::new());
        self.build(&mut runs.into_iter());
    }

    /// Merges the runs that meet at `position` if they are equal, wherever they are stored.
    #[cold]
    fn merge_across(&mut self, position: u64) {
        if 0 < position && position < self.len {
            let value = self.get(position);
            if self.get(position - 1) == value {
                self.replace(position..position + 1, value);
            }
        }
    }

    /// Replaces the runs of `range`, and its neighbours if they equal `value`, with one.
    fn replace(&mut self, range: Range<u64>, value: N::Value) {
        let equal_run = |position| Some(self.run_at(position)).filter(|run| run.1 == value);
        let before = range.start.checked_sub(1).and_then(equal_run);
        let after = Some(range.end).filter(|&end| end < self.len).and_then(equal_run);
        let start = before.map_or(range.start, |(run, _)| run.start);
        let end = after.map_or(range.end, |(run, _)| run.end);
        self.splice(start..end, value);
    }

    #[inline(always)]
    fn ends(&self, place: Place) -> &Ends {
        match place.height {
            0 => &self.leaves[place.index as u32].ends,
            _ => &self.branches[place.index as u32].ends,
        }
    }
}

impl<N: Algebraic> Walk for Sparse<N> {
    type Nodes = N;
    const RUNS: bool = true;

    #[inline(always)]
    fn nodes(&self) -> &N {
        &self.nodes
    }

    #[cfg(test)]
    fn len(&self) -> u64 {
        self.len
    }

    #[inline(always)]
    fn root(&self) -> (Place, &Subtree<N>) {
        let root = self.root.as_ref().expect("a tree with elements has a root");
        (Place { height: self.height, index: self.root_id as usize }, root)
    }

    #[inline(always)]
    fn node(&self, place: Place) -> Node<'_, N> {
        match place.height {
            0 => Node::Leaf(&self.leaves[place.index as u32].lanes),
            _ => Node::Branch(&self.branches[place.index as u32].lanes),
        }
    }

    #[inline(always)]
    fn lane_at(&self, place: Place, offset: u64) -> usize {
        self.ends(place).lane_at(Plain, offset)
    }

    #[inline(always)]
    fn span(&self, place: Place, lane: usize) -> Range<u64> {
        self.ends(place).span(lane)
    }

    #[inline(always)]
    fn child(&self, place: Place, lane: usize) -> Place {
        Place {
            height: place.height - 1,
            index: self.branches[place.index as u32].children[lane] as usize,
        }
    }

    fn get(&self, position: u64) -> N::Value {
        self.run_at(position).1
    }

    fn fold(&self, worker: impl Arithmetic<N>, range: Range<u64>) -> N::Summary {
        worker.enter(
            #[inline(always)]
            move || self.fold_with(worker, range),
        )
    }

    fn apply(&mut self, worker: impl Arithmetic<N>, range: Range<u64>, change: &N::Change) {
        worker.enter(
            #[inline(always)]
            move || self.apply_with(worker, range, change),
        );
    }

    #[cfg(test)]
    fn check_shape(&self) {
        let (root, _) = self.root();
        let (mut unvisited, mut nodes, mut runs) = (vec![(root, self.len)], 0, 0);
        while let Some((place, len)) = unvisited.pop() {
            let (ends, is_leaf) = (self.ends(place), place.height == 0);
            let (count, load) = (ends.count(Plain), if is_leaf { LEAF_LOAD } else { BRANCH_LOAD });
            let least =
                if place.height == root.height { 2 - usize::from(is_leaf) } else { *load.start() };
            assert!(
                (least..=*load.end()).contains(&count),
                "{count} lanes at height {}",
                place.height
            );
            assert_eq!(ends.len(), len);
            for (lane, span) in (0..count).map(|lane| (lane, ends.span(lane))) {
                assert!(!span.is_empty());
                match is_leaf {
                    true => runs += 1,
                    false => unvisited.push((self.child(place, lane), span.end - span.start)),
                }
            }
            nodes += 1;
        }
        assert_eq!((runs, nodes), (self.runs, self.leaves.in_use() + self.branches.in_use()));
    }

    fn fill(&mut self, worker: impl Arithmetic<N>, range: Range<u64>, value: N::Value) {
        if range.end - range.start == 1 {
            // One element hides no runs to free, so it can change in place.
            let change = self.nodes.change(Change::Fill(value));
            return self.apply(worker, range, &change);
        }
        self.replace(range, value);
        if self.leaves.is_mostly_free() {
            self.compact();
        }
    }
}

impl<N: Algebraic, W: Arithmetic<N>> SparseStore<N::Value, N::Summary, N::Update>
    for Driver<Sparse<N>, W>
{
    fn build(&mut self, runs: &mut dyn Iterator<Item = (u64, N::Value)>) -> u64 {
        self.0.build(runs);
        self.0.len
    }

    fn stored_runs(&self) -> usize {
        self.0.runs
    }

    fn compact(&mut self) {
        self.0.compact();
    }
}
