//! The nodes of a sparse tree.

use super::ends::{Ends, WIDTH};
use super::shared::{HeldTwice, Shared};
use crate::tree::nodes::{Nodes, Subtree, Worker};
use std::ops::RangeInclusive;

/// How many lanes a node uses at rest. The root may use fewer.
pub(super) const LEAF_LOAD: RangeInclusive<usize> = 5..=WIDTH - 2;
pub(super) const BRANCH_LOAD: RangeInclusive<usize> = 6..=WIDTH;

/// Nodes that several trees may hold, and so several threads.
pub(crate) trait Shareable: Nodes<Leaf: Send + Sync, Branch: Send + Sync> {}

impl<N: Nodes<Leaf: Send + Sync, Branch: Send + Sync>> Shareable for N {}

pub(super) struct Leaf<N: Nodes> {
    pub(super) ends: Ends,
    pub(super) lanes: N::Leaf,
}

/// Leaves are too many to pay for alignment; branches are few, and every path goes through them.
#[repr(C)]
pub(super) struct Branch<N: Nodes> {
    pub(super) alignment: [N::Alignment; 0],
    pub(super) lanes: N::Branch,
    pub(super) ends: Ends,
    pub(super) children: [Option<Link<N>>; WIDTH],
}

/// All leaves are at one depth, so two paths in turn always meet the same kind.
pub(super) enum Pointer<N: Nodes> {
    Leaf(Shared<Leaf<N>>),
    Branch(Shared<Branch<N>>),
}

pub(crate) struct Link<N: Nodes> {
    pub(super) to: Pointer<N>,
    /// The runs stored under it. No more than the elements, so it cannot overflow.
    pub(super) runs: u64,
}

/// A node out of its parent, with all that the parent knew of it.
pub(super) struct Piece<N: Nodes> {
    pub(super) link: Link<N>,
    pub(super) len: u64,
    /// Leaves have height 0.
    pub(super) height: usize,
    pub(super) top: Subtree<N>,
}

/// Where a path leaves a branch.
pub(super) struct Turn<N: Nodes> {
    pub(super) lane: usize,
    pub(super) offset: u64,
    pub(super) carry: N::Carry,
}

impl<N: Nodes> Leaf<N> {
    fn copy(&self) -> Self {
        Self { ends: self.ends.clone(), lanes: self.lanes.clone() }
    }
}

impl<N: Nodes> Branch<N> {
    fn copy(&self, link: impl Fn(&Link<N>) -> Link<N>) -> Self {
        let children = std::array::from_fn(|lane| self.children[lane].as_ref().map(&link));
        Self { alignment: [], ends: self.ends.clone(), lanes: self.lanes.clone(), children }
    }

    #[inline(always)]
    pub(super) fn child(&self, lane: usize) -> &Link<N> {
        self.children[lane].as_ref().expect("a lane in use has a child")
    }

    #[inline(always)]
    pub(super) fn turn(
        &self,
        worker: impl Worker,
        nodes: &N,
        carry: &N::Carry,
        offset: u64,
    ) -> Turn<N> {
        let lane = self.ends.lane_at(worker, offset);
        let carry = nodes.descend(&self.lanes, carry, lane);
        Turn { lane, offset: offset - self.ends.start(lane), carry }
    }
}

#[inline(always)]
pub(super) fn in_use<N: Nodes>(child: &mut Option<Link<N>>) -> &mut Link<N> {
    child.as_mut().expect("a lane in use has a child")
}

impl<N: Nodes> Link<N> {
    pub(super) fn share(&self) -> Self
    where
        N: Shareable,
    {
        let to = match &self.to {
            Pointer::Leaf(leaf) => Pointer::Leaf(leaf.share()),
            Pointer::Branch(branch) => Pointer::Branch(branch.share()),
        };
        Self { to, runs: self.runs }
    }

    fn share_within(&self, parent: HeldTwice) -> Self {
        let to = match &self.to {
            Pointer::Leaf(leaf) => Pointer::Leaf(leaf.share_within(parent)),
            Pointer::Branch(branch) => Pointer::Branch(branch.share_within(parent)),
        };
        Self { to, runs: self.runs }
    }

    pub(super) fn deep_copy(&self) -> Self {
        let to = match &self.to {
            Pointer::Leaf(leaf) => Pointer::Leaf(Shared::new(leaf.copy())),
            Pointer::Branch(branch) => Pointer::Branch(Shared::new(branch.copy(Self::deep_copy))),
        };
        Self { to, runs: self.runs }
    }

    #[inline(always)]
    pub(super) fn gain_runs(&mut self, gained: i64) {
        self.runs = self.runs.wrapping_add_signed(gained);
    }

    /// Whether the tree under it outgrows the cache.
    #[inline(always)]
    pub(super) fn is_large(&self) -> bool {
        self.runs > 1 << 17
    }

    /// Has all the lines of a low node load at once, and not one by one as they are needed.
    #[inline(always)]
    pub(super) fn expect_visit(&self, worker: impl Worker) {
        match &self.to {
            Pointer::Leaf(leaf) => worker.expect_visit(&**leaf),
            Pointer::Branch(branch) if self.runs <= 256 => worker.expect_visit(&**branch),
            Pointer::Branch(_) => {}
        }
    }

    #[inline(always)]
    pub(super) fn is_leaf(&self) -> bool {
        matches!(self.to, Pointer::Leaf(_))
    }

    #[inline(always)]
    pub(super) fn ends(&self) -> &Ends {
        match &self.to {
            Pointer::Leaf(leaf) => &leaf.ends,
            Pointer::Branch(branch) => &branch.ends,
        }
    }

    #[inline(always)]
    pub(super) fn leaf(&self) -> &Leaf<N> {
        let Pointer::Leaf(leaf) = &self.to else { unreachable!() };
        leaf
    }

    #[inline(always)]
    pub(super) fn branch(&self) -> &Branch<N> {
        let Pointer::Branch(branch) = &self.to else { unreachable!() };
        branch
    }

    #[inline(always)]
    pub(super) fn leaf_mut(&mut self) -> &mut Leaf<N> {
        let Pointer::Leaf(leaf) = &mut self.to else { unreachable!() };
        leaf.make_mut(|leaf, _| leaf.copy())
    }

    #[inline(always)]
    pub(super) fn branch_mut(&mut self) -> &mut Branch<N> {
        let Pointer::Branch(branch) = &mut self.to else { unreachable!() };
        branch.make_mut(|branch, proof| branch.copy(|child| child.share_within(proof)))
    }
}

impl<N: Nodes> Piece<N> {
    pub(super) fn copy(&self, link: fn(&Link<N>) -> Link<N>) -> Self {
        Self { link: link(&self.link), top: self.top.clone(), ..*self }
    }
}
