//! Finds the runs that `map_where` is to change, over either walk.

use super::shape::{Node, Walk};
use crate::algebra::store::Batch;
use crate::algebra::Summarize;
use crate::tree::nodes::Nodes;
use std::ops::Range;
use std::slice::IterMut;

/// Writes the first stored runs of `range` that are `wanted`, clipped to it, as many as fit.
pub(crate) fn wanted_runs<N: Nodes>(
    walk: &impl Walk<N>,
    range: Range<u64>,
    wanted: impl FnMut(&N::Summary) -> bool,
    runs: &mut Batch<N::Value>,
) {
    let (place, root) = walk.root();
    let mut search = Wanted::<_, N, _> { walk, range, wanted, free: runs.iter_mut() };
    search.under(place, &root.carry, 0..walk.length());
}

struct Wanted<'a, W, N: Nodes, F> {
    walk: &'a W,
    range: Range<u64>,
    wanted: F,
    free: IterMut<'a, Option<(Range<u64>, N::Value)>>,
}

impl<'a, W: Walk<N>, N: Nodes + 'a, F: FnMut(&N::Summary) -> bool> Wanted<'a, W, N, F> {
    /// Looks through the node at `place`, which has the positions `node`. `None` once it is full.
    fn under(&mut self, place: W::Place<'a>, carry: &N::Carry, node: Range<u64>) -> Option<()> {
        let (walk, nodes) = (self.walk, self.walk.nodes());
        let (from, to) = (self.range.start.max(node.start), self.range.end.min(node.end));
        let start = node.start;
        let lanes = walk.lane_at(place, from - start)..walk.lane_at(place, to - 1 - start) + 1;
        match walk.node(place) {
            Node::Leaf(leaf) => {
                for lane in lanes {
                    let value = nodes.value(leaf, carry, lane);
                    if (self.wanted)(&nodes.algebra().single(&value)) {
                        let span = walk.span(place, lane);
                        let run = from.max(start + span.start)..to.min(start + span.end);
                        *self.free.next()? = Some((run, value));
                    }
                }
            }
            Node::Branch(branch) => {
                for lane in lanes {
                    let span = walk.span(place, lane);
                    // A lane that reaches past the tree's end has no true summary.
                    if start + span.end > walk.length()
                        || (self.wanted)(&nodes.summary(branch, carry, lane, span.end - span.start))
                    {
                        let carry = nodes.descend(branch, carry, lane);
                        self.under(
                            walk.child(place, lane),
                            &carry,
                            start + span.start..start + span.end,
                        )?;
                    }
                }
            }
        }
        Some(())
    }
}
