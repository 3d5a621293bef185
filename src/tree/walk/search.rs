//! `search` and `rsearch`, over either walk.

use super::shape::{Node, Walk};
use crate::algebra::Summarize;
use crate::tree::nodes::Nodes;
use std::ops::Range;

pub(crate) const FORWARD: bool = true;
pub(crate) const BACKWARD: bool = false;

/// The position in `range` at which `reached` first holds for everything passed over.
pub(crate) fn search<const FORWARD: bool, N: Nodes>(
    walk: &impl Walk<N>,
    range: Range<u64>,
    reached: impl FnMut(&N::Summary) -> bool,
) -> Option<u64> {
    let (place, root) = walk.root();
    let seen = walk.nodes().algebra().empty();
    Search::<FORWARD, _, N, _> { walk, reached, seen, set_aside: None }.under(
        place,
        &root.carry,
        range,
    )
}

struct Search<'a, const FORWARD: bool, W, N: Nodes, F> {
    walk: &'a W,
    reached: F,
    /// The summary of the elements passed over.
    seen: N::Summary,
    /// If the search has missed, the summary of the elements before that, which `seen` leaves out.
    set_aside: Option<N::Summary>,
}

impl<'a, const FORWARD: bool, W: Walk<N>, N: Nodes + 'a, F: FnMut(&N::Summary) -> bool>
    Search<'a, FORWARD, W, N, F>
{
    #[inline(always)]
    fn followed_by(&self, earlier: &N::Summary, later: &N::Summary) -> N::Summary {
        let (left, right) = if FORWARD { (earlier, later) } else { (later, earlier) };
        self.walk.nodes().algebra().combine(left, right)
    }

    /// Passes over the elements of `summary`, unless the search ends among them.
    #[inline(always)]
    fn pass(&mut self, summary: N::Summary) -> bool {
        let seen = self.followed_by(&self.seen, &summary);
        let all = self.set_aside.as_ref().map(|earlier| self.followed_by(earlier, &seen));
        let passed = !(self.reached)(all.as_ref().unwrap_or(&seen));
        if passed {
            self.seen = seen;
        }
        passed
    }

    /// Passes over `lanes` in the search's order, and takes the one in which it ends.
    #[inline(always)]
    fn pass_lanes(
        &mut self,
        lanes: &mut Range<usize>,
        summary: impl Fn(usize) -> N::Summary,
    ) -> Option<usize> {
        let ends = |&lane: &usize| !self.pass(summary(lane));
        if FORWARD {
            lanes.find(ends)
        } else {
            lanes.rfind(ends)
        }
    }

    /// Sums of floats round, so a node may reach the goal though none of its parts does. The search
    /// then goes on, and counts afresh: added one by one to a large sum, small parts would be lost.
    #[cold]
    fn miss(&mut self) {
        if self.set_aside.is_none() {
            let empty = self.walk.nodes().algebra().empty();
            self.set_aside = Some(std::mem::replace(&mut self.seen, empty));
        }
    }

    /// Searches `range`, in offsets from the start of the node at `place`.
    fn under(&mut self, place: W::Place<'a>, carry: &N::Carry, range: Range<u64>) -> Option<u64> {
        let (walk, nodes) = (self.walk, self.walk.nodes());
        let (first, last) = (walk.lane_at(place, range.start), walk.lane_at(place, range.end - 1));
        let clipped = |span: Range<u64>| span.start.max(range.start)..span.end.min(range.end);
        let branch = match walk.node(place) {
            Node::Branch(branch) => branch,
            Node::Leaf(leaf) => {
                let run = |lane| {
                    if W::RUNS {
                        clipped(walk.span(place, lane))
                    } else {
                        lane as u64..lane as u64 + 1
                    }
                };
                let value = |lane| nodes.value(leaf, carry, lane);
                let lane = self.pass_lanes(&mut (first..last + 1), |lane| {
                    nodes.algebra().repeat(&value(lane), len(run(lane)))
                })?;
                return Some(self.bisect(&value(lane), run(lane)));
            }
        };
        let enter = |search: &mut Self, lane: usize| {
            let span = walk.span(place, lane);
            let inside = clipped(span.clone());
            let inside = inside.start - span.start..inside.end - span.start;
            Some(
                span.start
                    + search.under(
                        walk.child(place, lane),
                        &nodes.descend(branch, carry, lane),
                        inside,
                    )?,
            )
        };
        let front = (walk.span(place, first).start < range.start).then_some(first);
        let back = (walk.span(place, last).end > range.end).then_some(last);
        let mut whole = first + usize::from(front.is_some())..last + usize::from(back.is_none());
        let (near, far) = if FORWARD { (front, back) } else { (back, front) };
        if let Some(found) = near.and_then(|lane| enter(self, lane)) {
            return Some(found);
        }
        let summary = |lane| nodes.summary(branch, carry, lane, len(walk.span(place, lane)));
        while let Some(lane) = self.pass_lanes(&mut whole, summary) {
            match enter(self, lane) {
                None => self.miss(),
                found => return found,
            }
        }
        enter(self, far.filter(|_| far != near)?)
    }

    /// Finds where the search ends in a run of `value`, knowing that it does.
    fn bisect(&mut self, value: &N::Value, run: Range<u64>) -> u64 {
        let (mut passed, mut left) = (0, run.end - run.start);
        // Most searches end at the first element of a run, so that one is tried first.
        let mut stride = 1;
        while left > 1 {
            if self.pass(self.walk.nodes().algebra().repeat(value, stride)) {
                (passed, left) = (passed + stride, left - stride);
            } else {
                left = stride;
            }
            stride = left / 2;
        }
        if FORWARD {
            run.start + passed
        } else {
            run.end - 1 - passed
        }
    }
}

#[inline(always)]
fn len(range: Range<u64>) -> u64 {
    range.end - range.start
}
