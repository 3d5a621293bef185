//! Checks what the nodes of either walk store against the values under them.

use super::shape::{Node, Walk};
use crate::algebra::Summarize;
use crate::tree::nodes::Nodes;

pub(super) fn check_summaries<N: Nodes>(
    walk: &impl Walk<N>,
    compare: &dyn Fn(&N::Summary, &N::Summary),
) {
    let len = walk.length();
    if len > 0 {
        let (place, root) = walk.root();
        check_under(walk, place, &root.carry, len, compare);
    }
}

/// Calls `compare` with the stored and the true summary of each lane under `place` that lies inside
/// the tree, and returns the true summary of them all.
fn check_under<'a, N: Nodes + 'a, W: Walk<N>>(
    walk: &'a W,
    place: W::Place<'a>,
    carry: &N::Carry,
    len: u64,
    compare: &dyn Fn(&N::Summary, &N::Summary),
) -> N::Summary {
    let (nodes, algebra) = (walk.nodes(), walk.nodes().algebra());
    (0..=walk.lane_at(place, len - 1)).fold(algebra.empty(), |before, lane| {
        let span = walk.span(place, lane);
        let lane_len = span.end.min(len) - span.start;
        let actual = match walk.node(place) {
            Node::Leaf(leaf) => algebra.repeat(&nodes.value(leaf, carry, lane), lane_len),
            Node::Branch(branch) => {
                let below = nodes.descend(branch, carry, lane);
                let actual = check_under(walk, walk.child(place, lane), &below, lane_len, compare);
                if span.end <= len {
                    compare(&nodes.summary(branch, carry, lane, lane_len), &actual);
                }
                actual
            }
        };
        algebra.combine(&before, &actual)
    })
}
