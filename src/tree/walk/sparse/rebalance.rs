//! Brings a leaf back to its resting load, touching as few of the nodes above it as will do.
//!
//! The elements stay as they are. So a branch that can take the change keeps its summary, and
//! nothing above it need know.

use super::ends::WIDTH;
use super::node::{Branch, Leaf, Link, Piece, Turn, BRANCH_LOAD, LEAF_LOAD};
use super::pack::{pack_leaf, Stretch};
use super::split::{join, open};
use super::tree::Sparse;
use crate::tree::nodes::{split_entry, Arithmetic, Nodes, Subtree};

impl<N: Nodes, W: Arithmetic<N>> Sparse<N, W> {
    /// No change may be pending above the leaf that holds `position`.
    #[inline(never)]
    pub(super) fn rebalance(&mut self, position: u64) {
        let Self { nodes, root: Some(root), .. } = self else { return };
        let worker = W::Rare::default();
        let is_done = match root.height {
            0 => root.link.ends().count <= *LEAF_LOAD.end(),
            height => {
                below(worker, nodes, root.link.branch_mut(), height, &root.top.carry, position)
            }
        };
        if !is_done {
            self.root =
                self.root.take().and_then(|root| repack(worker, &self.nodes, root, position));
        }
    }
}

fn repack<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    tree: Piece<N>,
    position: u64,
) -> Option<Piece<N>> {
    let (before, after, _) = open(nodes, tree, [position; 2]);
    join(worker, nodes, before, after)
}

/// Tells whether the work could be done without packing `branch` again.
fn below<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    branch: &mut Branch<N>,
    height: usize,
    carry: &N::Carry,
    offset: u64,
) -> bool {
    let turn = branch.turn(worker, nodes, carry, offset);
    let count = branch.child(turn.lane).ends().count;
    if height == 1 {
        let can_halve = count > *LEAF_LOAD.end() && branch.ends.count < WIDTH;
        if can_halve {
            halve(worker, nodes, branch, carry, turn);
        }
        return can_halve || LEAF_LOAD.contains(&count);
    }
    let slot = &mut branch.children[turn.lane];
    let child = slot.as_mut().map(Link::branch_mut);
    if child.is_some_and(|child| below(worker, nodes, child, height - 1, &turn.carry, turn.offset))
    {
        return true;
    }
    // It must be able to gain or lose a child, and stay one node.
    let has_slack = *BRANCH_LOAD.start() < count && count < *BRANCH_LOAD.end();
    if let Some(link) = slot.take_if(|_| has_slack) {
        let len = link.ends().len();
        let top = Subtree::under(nodes, &branch.lanes, carry, turn.lane, len);
        let piece = Piece { link, len, height: height - 1, top };
        *slot = repack(worker, nodes, piece, turn.offset).map(|piece| piece.link);
    }
    has_slack
}

/// Makes two leaves of the one at `turn`.
fn halve<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    branch: &mut Branch<N>,
    carry: &N::Carry,
    turn: Turn<N>,
) {
    let (Leaf { ends, lanes }, lane) = (branch.child(turn.lane).leaf(), turn.lane);
    let runs: [_; WIDTH] = std::array::from_fn(|lane| Stretch {
        len: ends.lane_len(lane),
        value: nodes.value(lanes, &turn.carry, lane.min(ends.count - 1)),
    });
    let (first, second) = runs[..ends.count].split_at(WIDTH / 2);
    let (first, second) = (pack_leaf(worker, nodes, first), pack_leaf(worker, nodes, second));
    branch.ends.cut(worker, lane, branch.ends.start(lane) + first.len);
    nodes.split_lane(&mut branch.lanes, carry, lane, [first.top.summary, second.top.summary]);
    split_entry(&mut branch.children, lane, [Some(first.link), Some(second.link)]);
}
