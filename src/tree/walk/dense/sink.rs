//! Applies an update that may have to go on to the parts of a range.

use super::levels::{Aligned, Dense};
use crate::algebra::Algebra;
use crate::tree::nodes::{Arithmetic, Change, General, Nodes, Plain, Singles, Subtree, Visit};
use crate::tree::walk::shape::Walk;
use crate::tree::walk::strategy::Strategy;
use std::ops::Range;

impl<A: Algebra, const LEAF: usize, const FAN: usize> Strategy<Dense<General<A, LEAF, FAN>>>
    for Plain
{
    fn update(self, tree: &mut Dense<General<A, LEAF, FAN>>, range: Range<u64>, update: A::Update) {
        let change = Change::Update(update);
        if A::SINKS {
            let Dense { nodes, len, leaves, levels, root } = tree;
            let mut sink = Sink { nodes: &*nodes, len: *len, leaves, change: &change };
            let summary = sink.under(levels, 0, &None, range);
            *root = Some(Subtree::sealed(nodes, summary));
        } else {
            tree.apply(self, range, &change);
        }
    }
}

struct Sink<'a, N: Nodes> {
    nodes: &'a N,
    len: usize,
    leaves: &'a mut [Aligned<N, N::Leaf>],
    change: &'a N::Change,
}

type Level<N> = Vec<Aligned<N, <N as Nodes>::Branch>>;

impl<A: Algebra, const LEAF: usize, const FAN: usize> Sink<'_, General<A, LEAF, FAN>> {
    /// Changes `range`, in offsets into node `index` of the top of `levels`, and returns its summary.
    fn under(
        &mut self,
        levels: &mut [Level<General<A, LEAF, FAN>>],
        index: usize,
        carry: &Option<Change<A::Update, A::Value>>,
        range: Range<u64>,
    ) -> A::Summary {
        let (nodes, change) = (self.nodes, self.change);
        let Some((branches, below)) = levels.split_last_mut() else {
            let (leaf, spans) =
                (&mut self.leaves[index], Singles(LEAF.min(self.len - index * LEAF)));
            let lanes = range.start as usize..range.end as usize;
            Plain.push_leaf(Visit::new(nodes, spans, carry, lanes), leaf, change);
            return Plain.seal_leaf(nodes, leaf, spans);
        };
        let spans = Dense::<General<A, LEAF, FAN>>::spans(below.len());
        let lane_at = |offset: u64| (offset >> spans.len.trailing_zeros()) as usize;
        let at = Visit::new(nodes, spans, carry, lane_at(range.start)..lane_at(range.end - 1) + 1);
        nodes.sink(at, &mut branches[index], range, change, |lane, carry, part| {
            self.under(below, index * FAN + lane, carry, part)
        })
    }
}
