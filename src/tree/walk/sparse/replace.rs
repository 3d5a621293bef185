//! Replaces a range with other runs: within one leaf in place, and otherwise by split and join.

use super::in_place::{Seam, Tools};
use super::node::{in_use, Branch, Leaf, Link};
use super::tree::Sparse;
use crate::tree::nodes::{Arithmetic, Nodes, Subtree};
use std::ops::Range;

struct Replace<'a, N: Nodes, W> {
    tools: Tools<'a, N, W>,
    /// The elements that go, and the run that comes.
    removed: u64,
    run: Option<&'a (u64, N::Value)>,
    /// What the length gains. It may have wrapped.
    growth: u64,
    /// Whether the range is at the tree's end, and so just after the element that the path leads to.
    appends: bool,
    is_large: bool,
    front: Seam,
    back: Seam,
    /// The offset of that element in its leaf.
    offset_in_leaf: u64,
}

impl<N: Nodes, W: Arithmetic<N>> Sparse<N, W> {
    /// Replaces `range`, which may be empty, with non-empty `runs`.
    pub(super) fn replace(&mut self, range: Range<u64>, runs: &[(u64, N::Value)]) {
        if runs.len() > 1 || self.replace_in_place(range.clone(), runs.first()).is_none() {
            self.rejoin(range, runs);
        }
    }

    /// Does nothing if more than one leaf is involved, or none would be left of it.
    fn replace_in_place(&mut self, range: Range<u64>, run: Option<&(u64, N::Value)>) -> Option<()> {
        let (root, added) = (self.root.as_mut()?, run.map_or(0, |(len, _)| *len));
        let (removed, path) = (range.end - range.start, range.start.min(root.len - 1));
        let mut replace = Replace {
            tools: Tools { nodes: &self.nodes, worker: self.worker },
            removed,
            run,
            growth: added.wrapping_sub(removed),
            appends: path < range.start,
            is_large: root.link.is_large(),
            front: Seam::default(),
            back: Seam::default(),
            offset_in_leaf: 0,
        };
        let summary = replace.under(&mut root.link, &root.top.carry, path)?;
        root.top = Subtree::sealed(&self.nodes, summary);
        root.len = root.len - removed + added;
        let (Replace { front, back, .. }, leaf_start) = (&replace, path - replace.offset_in_leaf);
        self.mend([(*front, range.start, leaf_start), (*back, range.start + added, leaf_start)]);
        Some(())
    }
}

impl<N: Nodes, W: Arithmetic<N>> Replace<'_, N, W> {
    /// Returns the node's new summary. Nothing is changed until the leaf is known to suit.
    fn under(&mut self, link: &mut Link<N>, carry: &N::Carry, offset: u64) -> Option<N::Summary> {
        self.tools.worker.enter(
            #[inline(always)]
            move || {
                let summary = match link.is_leaf() {
                    true => self.in_leaf(link.leaf_mut(), carry, offset)?,
                    false => self.in_branch(link.branch_mut(), carry, offset)?,
                };
                link.gain_runs(self.front.runs_gained + self.back.runs_gained);
                Some(summary)
            },
        )
    }

    #[inline(always)]
    fn in_branch(
        &mut self,
        branch: &mut Branch<N>,
        carry: &N::Carry,
        offset: u64,
    ) -> Option<N::Summary> {
        let turn = branch.turn(self.tools.worker, self.tools.nodes, carry, offset);
        if self.removed > branch.ends.lane_len(turn.lane) - turn.offset {
            return None;
        }
        let child = in_use(&mut branch.children[turn.lane]);
        if self.is_large {
            child.expect_visit(self.tools.worker);
        }
        let below = self.under(child, &turn.carry, turn.offset)?;
        self.tools.push_branch(branch, carry, 0..0, None);
        if self.growth != 0 {
            branch.ends.grow(turn.lane, self.growth);
        }
        Some(self.tools.seal_branch(branch, [(turn.lane, below)]))
    }

    #[inline(always)]
    fn in_leaf(&mut self, leaf: &mut Leaf<N>, carry: &N::Carry, offset: u64) -> Option<N::Summary> {
        if self.run.is_none() && self.removed == leaf.ends.len() {
            return None;
        }
        self.offset_in_leaf = offset;
        let (tools, from) = (&self.tools, offset + u64::from(self.appends));
        tools.push_leaf(leaf, carry, 0..0, None);
        let start = tools.cut(leaf, from, &mut self.front);
        let end = tools.cut(leaf, from + self.removed, &mut self.back);
        // The range's elements are gathered in the lane at `start`, whose length is then put right.
        let lanes = usize::from(self.run.is_some());
        if end < start + lanes {
            tools.double(leaf, start, from, &mut self.back);
        } else if end > start + lanes {
            leaf.remove(start..end - lanes, &mut self.back);
        }
        leaf.ends.grow(start, self.growth);
        if let Some((_, value)) = self.run {
            N::values(&mut leaf.lanes)[start] = value.clone();
            leaf.merge(start + 1, &mut self.back);
        } else {
            // The two ends are now one.
            self.back.merged = true;
        }
        leaf.merge(start, &mut self.front);
        Some(tools.seal_leaf(leaf, &mut self.front))
    }
}
