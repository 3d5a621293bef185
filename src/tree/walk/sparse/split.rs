//! Split and join.
//!
//! A split leaves its two sides loose: the runs next to the cut, and behind them the nodes that the
//! path passed on each level. A join packs two loose sides from the bottom up. So an edit in the
//! middle of a tree takes apart and makes again one path, not one for each half.

use super::ends::WIDTH;
use super::node::{Piece, BRANCH_LOAD, LEAF_LOAD};
use super::pack::{pack_branches, pack_leaves, push_run, unpack_branch, unpack_leaf, Stretch};
use crate::tree::nodes::{Arithmetic, Nodes};
use std::ops::Range;

/// One side of a cut.
pub(super) struct Side<N: Nodes> {
    /// In the order of the sequence. There are none only if the side is empty.
    pub(super) runs: Vec<Stretch<N::Value>>,
    /// The nearest to the cut is last, and none is lower than a nearer one.
    pieces: Vec<Piece<N>>,
}

impl<N: Nodes> Side<N> {
    pub(super) fn empty() -> Self {
        Self { runs: Vec::new(), pieces: Vec::new() }
    }

    /// Takes the nearest node of `height`, out of a higher one if need be.
    fn nearest(&mut self, nodes: &N, height: usize, is_after: bool) -> Option<Piece<N>> {
        loop {
            let (piece, kept) = (self.pieces.pop()?, self.pieces.len());
            if piece.height == height {
                return Some(piece);
            }
            unpack_branch(nodes, piece, &mut self.pieces);
            if is_after {
                self.pieces[kept..].reverse();
            }
        }
    }

    /// Where the nodes of `height` start.
    fn level(&self, height: usize) -> usize {
        self.pieces.iter().rposition(|piece| piece.height > height).map_or(0, |last| last + 1)
    }
}

/// Takes `tree` apart down to the elements at `first` and `last`, and drops the nodes between them.
///
/// The first side gets the runs of their one or two leaves. Also returns their offsets among those.
pub(super) fn open<N: Nodes>(
    nodes: &N,
    tree: Piece<N>,
    [mut first, mut last]: [u64; 2],
) -> (Side<N>, Side<N>, [u64; 2]) {
    let (mut before, mut after) = (Side::empty(), Side::empty());
    before.pieces.reserve(WIDTH * tree.height);
    after.pieces.reserve(WIDTH * tree.height);
    let (mut left, mut right) = (tree, None);
    while left.height > 0 {
        let (mut at, row) = (before.pieces.len(), &mut before.pieces);
        unpack_branch(nodes, left, row);
        if let Some(right) = right.take() {
            unpack_branch(nodes, right, row);
        }
        while first >= row[at].len {
            (first, last, at) = (first - row[at].len, last - row[at].len, at + 1);
        }
        let (mut end, mut beyond) = (at, last);
        while beyond >= row[end].len {
            (beyond, end) = (beyond - row[end].len, end + 1);
        }
        after.pieces.extend(row.drain(end + 1..).rev());
        if end > at {
            (right, last) = (row.pop(), row[at].len + beyond);
        }
        row.truncate(at + 1);
        left = row.pop().expect("the node holds that element");
    }
    before.runs.reserve(2 * WIDTH);
    unpack_leaf(nodes, left, &mut before.runs);
    if let Some(right) = right {
        unpack_leaf(nodes, right, &mut before.runs);
    }
    (before, after, [first, last])
}

/// What comes before `gap`, and what comes after it.
pub(super) fn split<N: Nodes>(
    nodes: &N,
    tree: Option<Piece<N>>,
    gap: Range<u64>,
) -> (Side<N>, Side<N>) {
    let Some(tree) = tree else { return (Side::empty(), Side::empty()) };
    // The gap's two neighbours are opened, so that a join finds the runs that it may merge.
    let ends = [gap.start.max(1) - 1, gap.end.min(tree.len - 1)];
    let (mut before, mut after, [first, last]) = open(nodes, tree, ends);
    let end = cut(&mut before.runs, last + (gap.end - ends[1]));
    after.runs = before.runs.split_off(end);
    let start = cut(&mut before.runs, first + (gap.start - ends[0]));
    before.runs.truncate(start);
    (before, after)
}

/// Makes a run start at `offset`, and returns its index.
fn cut<V: Clone>(runs: &mut Vec<Stretch<V>>, mut offset: u64) -> usize {
    let mut index = 0;
    while offset > 0 {
        let run = &mut runs[index];
        if offset < run.len {
            let rest = Stretch { len: run.len - offset, value: run.value.clone() };
            run.len = offset;
            runs.insert(index + 1, rest);
        }
        offset -= runs[index].len;
        index += 1;
    }
    index
}

/// Makes one tree of two sides. Equal runs that meet merge.
pub(super) fn join<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    mut before: Side<N>,
    mut after: Side<N>,
) -> Option<Piece<N>> {
    let (mut runs, mut later) = (std::mem::take(&mut before.runs), after.runs.drain(..));
    if let Some(Stretch { len, value }) = later.next() {
        push_run(&mut runs, len, value);
    }
    runs.extend(later);
    if runs.len() < *LEAF_LOAD.start() {
        let own = runs.len();
        if let Some(leaf) = before.nearest(nodes, 0, false) {
            unpack_leaf(nodes, leaf, &mut runs);
            runs.rotate_left(own);
        } else if let Some(leaf) = after.nearest(nodes, 0, true) {
            unpack_leaf(nodes, leaf, &mut runs);
        }
    }

    pack_leaves(worker, nodes, &runs, &mut before.pieces);
    pack_rows(worker, nodes, before, after, 0)
}

/// Makes one tree of two whose roots are branches, and opens nothing under the lower root.
pub(super) fn concatenate<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    first: Piece<N>,
    second: Piece<N>,
) -> Option<Piece<N>> {
    let height = first.height.min(second.height) - 1;
    let [before, after] = [(first, false), (second, true)].map(|(root, is_after)| {
        let mut side = Side::empty();
        side.pieces.push(root);
        // A root may have too few children to be anything else.
        if side.pieces[0].height == height + 1 {
            let child = side.nearest(nodes, height, is_after);
            side.pieces.extend(child);
        }
        side
    });
    pack_rows(worker, nodes, before, after, height)
}

/// Packs the nodes of each height from `height` up. The new ones go to the end of `before`, and so
/// into the next row.
fn pack_rows<N: Nodes>(
    worker: impl Arithmetic<N>,
    nodes: &N,
    mut before: Side<N>,
    mut after: Side<N>,
    mut height: usize,
) -> Option<Piece<N>> {
    let mut packed = Vec::new();
    while before.pieces.len() + after.pieces.len() > 1 {
        before.pieces.extend(after.pieces.drain(after.level(height)..).rev());
        let start = before.level(height);
        if before.pieces.len() - start < *BRANCH_LOAD.start() {
            if start > 0 {
                packed.extend(before.pieces.drain(start..));
                let branch = before.nearest(nodes, height + 1, false);
                unpack_branch(nodes, branch.expect("the side has more"), &mut before.pieces);
                before.pieces.append(&mut packed);
            } else if let Some(branch) = after.nearest(nodes, height + 1, true) {
                unpack_branch(nodes, branch, &mut before.pieces);
            }
        }
        pack_branches(worker, nodes, before.pieces.drain(before.level(height)..), &mut packed);
        before.pieces.append(&mut packed);
        height += 1;
    }
    before.pieces.pop()
}
