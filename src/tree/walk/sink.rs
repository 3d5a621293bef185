//! An update that *sinks*: it goes on to the parts of each lane whose summary does not decide it.

use crate::tree::nodes::{mask, Arithmetic, Nodes, Spans, Visit};
use std::ops::Range;

/// Changes the lanes visited, and seals the leaf.
#[inline(always)]
pub(super) fn sink_into_leaf<N: Nodes>(
    worker: impl Arithmetic<N>,
    at: Visit<N, impl Spans>,
    leaf: &mut N::Leaf,
    change: &N::Change,
) -> N::Summary {
    let (nodes, spans) = (at.nodes, at.spans);
    worker.push_leaf(at, leaf, Some(change));
    worker.seal_leaf(nodes, leaf, spans)
}

/// Changes the offsets `range` of a branch, which lie in the lanes visited, and seals it.
///
/// `enter` gets a lane, its carry and its part of the range, and returns its new summary.
#[inline(always)]
pub(super) fn sink_into_branch<N: Nodes>(
    worker: impl Arithmetic<N>,
    Visit { nodes, spans, carry, lanes }: Visit<N, impl Spans>,
    branch: &mut N::Branch,
    (range, change): (Range<u64>, &N::Change),
    mut enter: impl FnMut(usize, &N::Carry, Range<u64>) -> N::Summary,
) -> N::Summary {
    let start_of = |lane| if lane == 0 { 0 } else { spans.total(0..lane) };
    let whole = lanes.start + usize::from(start_of(lanes.start) < range.start)
        ..lanes.end - usize::from(range.end < start_of(lanes.end));
    let done = worker.sink_branch(Visit::new(nodes, spans, carry, whole), branch, change);
    let mut left = mask(&lanes) & !done;
    while left != 0 {
        let lane = left.trailing_zeros() as usize % N::FAN;
        let (start, len) = (start_of(lane), spans.len(lane));
        let part = range.start.saturating_sub(start)..len.min(range.end - start);
        let summary = enter(lane, &nodes.descend(branch, &nodes.pushed(), lane), part);
        nodes.set_lane(branch, lane, len, summary);
        left &= left - 1;
    }
    worker.seal_branch(nodes, branch, spans, [])
}
