//! Writes that look at each lane of their range, and go only as deep as they must.

use crate::algebra::Algebra;
use crate::tree::nodes::{Arithmetic, Change, Nodes, Spans, Visit};
use std::ops::Range;

/// What is to become of the elements under a lane.
pub(super) enum Verdict<'a, C> {
    Apply(&'a C),
    /// It depends on the parts.
    Enter,
}

/// It meets the lanes and the values of its range from left to right.
pub(super) trait Sieve<N: Nodes> {
    fn judge(&mut self, nodes: &N, summary: &N::Summary) -> Verdict<'_, N::Change>;

    /// What replaces an element, or a run of equal ones, if anything does.
    fn rewrite(&mut self, nodes: &N, value: &N::Value) -> Option<N::Value>;

    /// Rewrites the lanes visited, and seals the leaf.
    #[inline(always)]
    fn sift_leaf(
        &mut self,
        worker: impl Arithmetic<N>,
        Visit { nodes, spans, carry, lanes }: Visit<N, impl Spans>,
        leaf: &mut N::Leaf,
    ) -> N::Summary {
        worker.push_leaf(Visit::new(nodes, spans, carry, 0..0), leaf, None);
        for value in &mut N::values(leaf)[lanes] {
            if let Some(new) = self.rewrite(nodes, value) {
                *value = new;
            }
        }
        worker.seal_leaf(nodes, leaf, spans)
    }

    /// Changes the offsets `range` of a branch, which lie in the lanes visited, and seals it.
    ///
    /// `enter` gets a lane, its carry and its part of the range, and returns its new summary.
    #[inline(always)]
    fn sift_branch(
        &mut self,
        worker: impl Arithmetic<N>,
        Visit { nodes, spans, carry, lanes }: Visit<N, impl Spans>,
        branch: &mut N::Branch,
        range: Range<u64>,
        mut enter: impl FnMut(&mut Self, usize, &N::Carry, Range<u64>) -> N::Summary,
    ) -> N::Summary {
        worker.push_branch(Visit::new(nodes, spans, carry, 0..0), branch, None);
        let pushed = &nodes.pushed();
        let mut start = if lanes.start == 0 { 0 } else { spans.total(0..lanes.start) };
        for lane in lanes {
            let len = spans.len(lane);
            let part = range.start.saturating_sub(start)..len.min(range.end - start);
            let verdict = match part == (0..len) {
                true => self.judge(nodes, &nodes.summary(branch, pushed, lane, len)),
                false => Verdict::Enter,
            };
            match verdict {
                Verdict::Apply(change) => {
                    let at = Visit::new(nodes, spans, pushed, lane..lane + 1);
                    worker.push_branch(at, branch, Some(change));
                }
                Verdict::Enter => {
                    let summary = enter(self, lane, &nodes.descend(branch, pushed, lane), part);
                    nodes.set_lane(branch, lane, len, summary);
                }
            }
            start += len;
        }
        worker.seal_branch(nodes, branch, spans, [])
    }
}

/// An update that goes on to the parts of a lane whose summary does not decide it.
pub(super) struct Sinking<N: Nodes> {
    update: N::Update,
    change: N::Change,
}

impl<N: Nodes> Sinking<N> {
    pub(super) fn new(nodes: &N, update: N::Update) -> Self {
        Self { change: nodes.change(Change::Update(update.clone())), update }
    }
}

impl<N: Nodes> Sieve<N> for Sinking<N> {
    #[inline(always)]
    fn judge(&mut self, nodes: &N, summary: &N::Summary) -> Verdict<'_, N::Change> {
        match nodes.algebra().__rangefold_decides(&self.update, summary) {
            true => Verdict::Apply(&self.change),
            false => Verdict::Enter,
        }
    }

    #[inline(always)]
    fn rewrite(&mut self, nodes: &N, value: &N::Value) -> Option<N::Value> {
        Some(nodes.algebra().update_value(&self.update, value))
    }
}
