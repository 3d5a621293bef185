//! Takes a node apart into a list of its lanes, each up to date, and makes nodes of such a list.

use super::ends::Ends;
use super::node::{Branch, Leaf, Link, Piece, Pointer, BRANCH_LOAD, LEAF_LOAD};
use super::shared::Shared;
use crate::tree::nodes::{Arithmetic, Nodes, Subtree};
use std::array::from_fn;
use std::borrow::Borrow;
use std::vec::Drain;

/// A run, wherever it is.
pub(super) struct Stretch<V> {
    pub(super) len: u64,
    pub(super) value: V,
}

impl<V> Borrow<V> for Stretch<V> {
    fn borrow(&self) -> &V {
        &self.value
    }
}

impl<N: Nodes> Borrow<Subtree<N>> for Piece<N> {
    fn borrow(&self) -> &Subtree<N> {
        &self.top
    }
}

/// Adds a run to the end of `runs`, merging it with an equal one there.
pub(super) fn push_run<V: PartialEq>(runs: &mut Vec<Stretch<V>>, len: u64, value: V) {
    match runs.last_mut() {
        Some(last) if last.value == value => last.len += len,
        _ => runs.push(Stretch { len, value }),
    }
}

pub(super) fn unpack_leaf<N: Nodes>(nodes: &N, piece: Piece<N>, runs: &mut Vec<Stretch<N::Value>>) {
    let Leaf { ends, lanes } = piece.link.leaf();
    runs.extend((0..ends.count).map(|lane| Stretch {
        len: ends.lane_len(lane),
        value: nodes.value(lanes, &piece.top.carry, lane),
    }));
}

pub(super) fn unpack_branch<N: Nodes>(nodes: &N, mut piece: Piece<N>, row: &mut Vec<Piece<N>>) {
    let Branch { ends, lanes, children, .. } = piece.link.branch_mut();
    row.extend(children[..ends.count].iter_mut().enumerate().map(|(lane, child)| {
        let (link, len) = (child.take().expect("a lane in use has a child"), ends.lane_len(lane));
        let top = Subtree::under(nodes, lanes, &piece.top.carry, lane, len);
        Piece { link, len, height: piece.height - 1, top }
    }));
}

/// The size of the next node, if `left` lanes are shared evenly among the fewest that can hold them.
fn even_share(left: usize, most: usize) -> usize {
    left.div_ceil(left.div_ceil(most))
}

pub(super) fn pack_leaf<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    runs: &[Stretch<N::Value>],
) -> Piece<N> {
    let (ends, mut lanes) = (Ends::of(runs, |run| run.len), nodes.leaf(runs));
    let summary = worker.seal_leaf(nodes, &mut lanes, ends.spans());
    let (len, to) = (ends.len(), Pointer::Leaf(Shared::new(Leaf { ends, lanes })));
    let link = Link { to, runs: runs.len() as u64 };
    Piece { link, len, height: 0, top: Subtree::sealed(nodes, summary) }
}

pub(super) fn pack_leaves<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    mut runs: &[Stretch<N::Value>],
    row: &mut Vec<Piece<N>>,
) {
    while !runs.is_empty() {
        let (group, rest) = runs.split_at(even_share(runs.len(), *LEAF_LOAD.end()));
        row.push(pack_leaf(worker, nodes, group));
        runs = rest;
    }
}

/// Moves all the nodes that are `left` into new branches.
pub(super) fn pack_branches<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    mut left: Drain<Piece<N>>,
    row: &mut Vec<Piece<N>>,
) {
    while left.len() > 0 {
        let group = &left.as_slice()[..even_share(left.len(), *BRANCH_LOAD.end())];
        let ends = Ends::of(group, |child| child.len);
        let mut lanes = nodes.branch(group, ends.spans());
        let summary = worker.seal_branch(nodes, &mut lanes, ends.spans(), []);
        let (count, height, len, mut runs) = (group.len(), group[0].height + 1, ends.len(), 0);
        let children = from_fn(|lane| {
            let link = if lane < count { left.next()?.link } else { return None };
            runs += link.runs;
            Some(link)
        });
        let link = Link {
            to: Pointer::Branch(Shared::new(Branch { alignment: [], ends, lanes, children })),
            runs,
        };
        row.push(Piece { link, len, height, top: Subtree::sealed(nodes, summary) });
    }
}
