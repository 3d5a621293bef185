//! The dense walk: a complete tree, a level to an array, in which an index spells its own path.
//!
//! A range is walked along the paths to its first and last elements, and only the lanes between
//! those paths are covered whole. So no change ever lands on a spare lane or a part-filled node.

mod algebraic;

use crate::simd::memory::{large_vec, prefetch};
use crate::simd::{dispatch, Cpu, Isa};
use crate::tree::nodes::{End, Even, Nodes, Singles, Subtree, Visit};

#[derive(Clone)]
pub(crate) struct Dense<N: Nodes> {
    pub(crate) nodes: N,
    pub(crate) cpu: Cpu,
    len: usize,
    leaves: Vec<N::Leaf>,
    /// From the parents of the leaves up to the root.
    levels: Vec<Vec<N::Branch>>,
    /// Spare lanes may widen its summary. An empty tree has none.
    pub(crate) root: Option<Subtree<N>>,
}

impl<N: Nodes> Dense<N> {
    pub(crate) fn new(nodes: N, values: impl Iterator<Item = N::Value>) -> Self {
        let leaves = large_vec(values.size_hint().0.div_ceil(N::LEAF));
        let mut tree =
            Self { cpu: nodes.cpu(), nodes, len: 0, leaves, levels: Vec::new(), root: None };
        let built = &mut tree;
        dispatch!(built.cpu, |isa| built.build(isa, values));
        tree
    }

    #[inline(always)]
    fn build(&mut self, isa: impl Isa, mut values: impl Iterator<Item = N::Value>) {
        let nodes = &self.nodes;
        let mut children = Vec::with_capacity(self.leaves.capacity());
        // Values wait here a while, since loading a vector just after storing its lanes stalls.
        let (mut waiting, batch) = (Vec::new(), 16 * N::LEAF);
        while self.len.is_multiple_of(batch) {
            waiting.clear();
            waiting.extend(values.by_ref().take(batch));
            if waiting.is_empty() {
                break;
            }
            for group in waiting.chunks(N::LEAF) {
                let mut leaf = nodes.leaf(group);
                children.push(Subtree::sealed(
                    nodes,
                    nodes.seal_leaf(isa, &mut leaf, Singles(group.len())),
                ));
                self.leaves.push(leaf);
            }
            self.len += waiting.len();
        }
        self.leaves.shrink_to_fit();
        while children.len() > 1 {
            let mut level = large_vec(children.len().div_ceil(N::FAN));
            let mut parents = Vec::with_capacity(level.capacity());
            for group in children.chunks(N::FAN) {
                let mut branch = nodes.branch(group);
                let summary =
                    nodes.seal_branch(isa, &mut branch, Self::spans(self.levels.len()), []);
                parents.push(Subtree::sealed(nodes, summary));
                level.push(branch);
            }
            self.levels.push(level);
            children = parents;
        }
        self.root = children.pop();
    }

    /// The base-2 logarithm of the elements under one lane of a branch on `level`.
    #[inline(always)]
    fn shift(level: usize) -> u32 {
        N::LEAF.ilog2() + level as u32 * N::FAN.ilog2()
    }

    #[inline(always)]
    fn spans(level: usize) -> Even {
        Even { count: N::FAN, len: 1 << Self::shift(level) }
    }

    /// The branch on `level` above element `index`, and the lane that leads to it.
    #[inline(always)]
    fn step(level: usize, index: usize) -> (usize, usize) {
        let child = index >> Self::shift(level);
        (child / N::FAN, child % N::FAN)
    }

    #[inline(always)]
    fn leaf_spans(&self, leaf: usize) -> Singles {
        Singles(N::LEAF.min(self.len - leaf * N::LEAF))
    }

    #[inline(always)]
    fn root_carry(&self) -> N::Carry {
        self.root.as_ref().expect("a tree with elements has a root").carry.clone()
    }

    /// Starts loading the two lowest nodes above element `index`, for a caller that knows its future.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        if let (Some(leaf), Some(level)) = (self.leaves.get(index / N::LEAF), self.levels.first()) {
            prefetch(leaf);
            prefetch(&level[Self::step(0, index).0]);
        }
    }

    #[inline(always)]
    pub(crate) fn value(&self, index: usize) -> N::Value {
        let mut carry = self.root_carry();
        for (level, branches) in self.levels.iter().enumerate().rev() {
            let (branch, lane) = Self::step(level, index);
            carry = self.nodes.descend(&branches[branch], &carry, lane);
        }
        self.nodes.value(&self.leaves[index / N::LEAF], &carry, index % N::LEAF)
    }

    /// Summarises the elements `first..=last`.
    #[inline(always)]
    pub(crate) fn fold_with<I: Isa>(&self, isa: I, first: usize, last: usize) -> N::Summary {
        let nodes = &self.nodes;
        let mut fold = nodes.begin_fold(isa);
        let (mut left, mut right) = (self.root_carry(), self.root_carry());
        for (level, branches) in self.levels.iter().enumerate().rev() {
            let ((a, a_lane), (b, b_lane)) = (Self::step(level, first), Self::step(level, last));
            let spans = Self::spans(level);
            if a != b {
                nodes.fold_branch(
                    Visit::new(isa, spans, &left, a_lane + 1..N::FAN),
                    &branches[a],
                    End::Front,
                    &mut fold,
                );
                nodes.fold_branch(
                    Visit::new(isa, spans, &right, 0..b_lane),
                    &branches[b],
                    End::Back,
                    &mut fold,
                );
            } else {
                nodes.fold_branch(
                    Visit::new(isa, spans, &left, a_lane + 1..b_lane),
                    &branches[a],
                    End::Back,
                    &mut fold,
                );
            }
            left = nodes.descend(&branches[a], &left, a_lane);
            right = nodes.descend(&branches[b], &right, b_lane);
            // Asking once, halfway down, keeps the answer predictable and spares the cold levels.
            if level >= 2
                && level == self.levels.len() / 2
                && nodes.absorbs(isa, &fold, [&left, &right])
            {
                return nodes.finish_fold(isa, fold);
            }
        }
        let (a, b) = (first / N::LEAF, last / N::LEAF);
        let spans = Singles(N::LEAF);
        let mut start = first % N::LEAF;
        if a != b {
            nodes.fold_leaf(
                Visit::new(isa, spans, &left, start..N::LEAF),
                &self.leaves[a],
                End::Front,
                &mut fold,
            );
            start = 0;
        }
        nodes.fold_leaf(
            Visit::new(isa, spans, &right, start..last % N::LEAF + 1),
            &self.leaves[b],
            End::Back,
            &mut fold,
        );
        nodes.finish_fold(isa, fold)
    }

    /// Changes the elements `first..=last`.
    #[inline(always)]
    pub(crate) fn apply_with<I: Isa>(
        &mut self,
        isa: I,
        first: usize,
        last: usize,
        change: &N::Change,
    ) {
        let root = self.root.as_ref().and_then(|root| self.nodes.own_frame(&root.summary, change));
        match root {
            Some(frame) => self.apply_upward(isa, first, last, change, &frame),
            None => self.apply_down_and_up(isa, first, last, change),
        }
    }

    #[inline(always)]
    fn apply_upward<I: Isa>(
        &mut self,
        isa: I,
        first: usize,
        last: usize,
        change: &N::Change,
        frame: &N::Carry,
    ) {
        let (mut left, mut right) = self.apply_to_leaves(isa, first, last, change, [frame; 2]);
        let nodes = &self.nodes;
        for (level, branches) in self.levels.iter_mut().enumerate() {
            let ((a, a_lane), (b, b_lane)) = (Self::step(level, first), Self::step(level, last));
            let (branches, spans) = (&mut branches[..], Self::spans(level));
            macro_rules! rewrite {
                ($branch:expr, $lanes:expr, $($lane:ident: $child:ident),*) => {{
                    let branch = &mut branches[$branch];
                    let fresh = [$(($lane, nodes.reframe($child, &nodes.descend(branch, frame, $lane)))),*];
                    nodes.push_branch(Visit::new(isa, spans, frame, $lanes), branch, change);
                    nodes.seal_branch(isa, branch, spans, fresh)
                }};
            }
            (left, right) = match left {
                Some(left) if a != b => (
                    Some(rewrite!(a, a_lane + 1..N::FAN, a_lane: left)),
                    rewrite!(b, 0..b_lane, b_lane: right),
                ),
                Some(left) => (None, rewrite!(b, a_lane + 1..b_lane, a_lane: left, b_lane: right)),
                None => (None, rewrite!(b, 0..0, b_lane: right)),
            };
        }
        self.root = Some(Subtree::sealed(nodes, nodes.reframe(right, &self.root_carry())));
    }

    /// Returns the summaries of the left leaf, if it is not the right one, and of the right.
    #[inline(always)]
    fn apply_to_leaves<I: Isa>(
        &mut self,
        isa: I,
        first: usize,
        last: usize,
        change: &N::Change,
        [left, right]: [&N::Carry; 2],
    ) -> (Option<N::Summary>, N::Summary) {
        let (nodes, a, b) = (&self.nodes, first / N::LEAF, last / N::LEAF);
        let (mut start, spans) = (first % N::LEAF, self.leaf_spans(b));
        let mut left_summary = None;
        if a != b {
            let (leaf, spans) = (&mut self.leaves[a], Singles(N::LEAF));
            nodes.push_leaf(Visit::new(isa, spans, left, start..N::LEAF), leaf, change);
            left_summary = Some(nodes.seal_leaf(isa, leaf, spans));
            start = 0;
        }
        let leaf = &mut self.leaves[b];
        nodes.push_leaf(Visit::new(isa, spans, right, start..last % N::LEAF + 1), leaf, change);
        (left_summary, nodes.seal_leaf(isa, leaf, spans))
    }

    #[inline(always)]
    fn apply_down_and_up<I: Isa>(&mut self, isa: I, first: usize, last: usize, change: &N::Change) {
        let nodes = &self.nodes;
        let (mut left, mut right) = (self.root_carry(), self.root_carry());
        for (level, branches) in self.levels.iter_mut().enumerate().rev() {
            let ((a, a_lane), (b, b_lane)) = (Self::step(level, first), Self::step(level, last));
            let (branches, spans) = (&mut branches[..], Self::spans(level));
            let below = (
                nodes.descend(&branches[a], &left, a_lane),
                nodes.descend(&branches[b], &right, b_lane),
            );
            if a != b {
                nodes.push_branch(
                    Visit::new(isa, spans, &left, a_lane + 1..N::FAN),
                    &mut branches[a],
                    change,
                );
                nodes.push_branch(
                    Visit::new(isa, spans, &right, 0..b_lane),
                    &mut branches[b],
                    change,
                );
            } else {
                nodes.push_branch(
                    Visit::new(isa, spans, &left, a_lane + 1..b_lane),
                    &mut branches[a],
                    change,
                );
            }
            (left, right) = below;
        }

        let (mut left_summary, mut summary) =
            self.apply_to_leaves(isa, first, last, change, [&left, &right]);
        let nodes = &self.nodes;
        for (level, branches) in self.levels.iter_mut().enumerate() {
            let ((a, a_lane), (b, b_lane)) = (Self::step(level, first), Self::step(level, last));
            let (branches, spans) = (&mut branches[..], Self::spans(level));
            summary = match left_summary {
                Some(left) if a == b => {
                    left_summary = None;
                    nodes.seal_branch(
                        isa,
                        &mut branches[b],
                        spans,
                        [(a_lane, left), (b_lane, summary)],
                    )
                }
                _ => {
                    if let Some(left) = left_summary {
                        left_summary =
                            Some(nodes.seal_branch(isa, &mut branches[a], spans, [(a_lane, left)]));
                    }
                    nodes.seal_branch(isa, &mut branches[b], spans, [(b_lane, summary)])
                }
            };
        }
        self.root = Some(Subtree::sealed(nodes, summary));
    }
}
