//! Reads the runs of one leaf.

use super::node::{Leaf, Pointer};
use super::tree::Sparse;
use crate::algebra::store::Batch;
use crate::tree::nodes::{Nodes, Plain};
use std::ops::Range;

impl<N: Nodes, W> Sparse<N, W> {
    /// The leaf that holds `position`, its carry and its first position.
    #[inline]
    fn leaf_at(&self, position: u64) -> (&Leaf<N>, N::Carry, u64) {
        let (mut link, mut carry, mut offset) =
            (&self.top().link, self.top().top.carry.clone(), position);
        while let Pointer::Branch(branch) = &link.to {
            let turn = branch.turn(Plain, &self.nodes, &carry, offset);
            (link, carry, offset) = (branch.child(turn.lane), turn.carry, turn.offset);
        }
        (link.leaf(), carry, position - offset)
    }

    /// The stored run that holds `position`.
    #[inline]
    pub(super) fn run_at(&self, position: u64) -> (Range<u64>, N::Value) {
        let (Leaf { ends, lanes }, carry, start) = self.leaf_at(position);
        let lane = ends.lane_at(Plain, position - start);
        let span = ends.span(lane);
        (start + span.start..start + span.end, self.nodes.value(lanes, &carry, lane))
    }

    /// Writes the runs of the leaf that holds `position`, clipped to `range`, and counts them.
    #[inline(never)]
    pub(super) fn leaf_runs(
        &self,
        position: u64,
        range: Range<u64>,
        runs: &mut Batch<N::Value>,
    ) -> usize {
        let (Leaf { ends, lanes }, carry, start) = self.leaf_at(position);
        let (mut reached, mut count) = (range.start.max(start), 0);
        for lane in ends.lane_at(Plain, reached - start)..N::LEAF {
            let end = range.end.min(start + ends.span(lane).end);
            if end == reached {
                break;
            }
            runs[count] = Some((reached..end, self.nodes.value(lanes, &carry, lane)));
            (reached, count) = (end, count + 1);
        }
        count
    }
}
