//! Builds, splits and joins nodes, by unpacking their lanes into a list and packing it evenly.

use super::{Branch, Ends, Leaf, Sparse, BRANCH_LOAD, LEAF_LOAD, WIDTH};
use crate::algebra::Algebra;
use crate::tree::nodes::{padded, Algebraic, Arithmetic, Plain, Subtree};
use std::borrow::Borrow;
use std::ops::{Range, RangeInclusive};

/// A lane out of its node, and up to date: a run of a value, or a child.
#[derive(Clone)]
struct Lane<T> {
    len: u64,
    id: u32,
    item: T,
}

type Child<N> = Lane<Subtree<N>>;

impl<T> Lane<T> {
    fn run(len: u64, value: T) -> Self {
        Self { len, id: 0, item: value }
    }
}

impl<T> Borrow<T> for Lane<T> {
    fn borrow(&self) -> &T {
        &self.item
    }
}

/// What leaves and branches do differently.
trait Level<N: Algebraic> {
    type Item;
    const LOAD: RangeInclusive<usize>;
    fn unpack(tree: &Sparse<N>, id: u32, carry: &N::Carry) -> Vec<Lane<Self::Item>>;
    fn pack(tree: &mut Sparse<N>, lanes: &[Lane<Self::Item>]) -> Child<N>;
    fn free(tree: &mut Sparse<N>, id: u32);
}

struct Leaves;
struct Branches;

fn unpack<T>(ends: &Ends, lane: impl Fn(usize, u64) -> Lane<T>) -> Vec<Lane<T>> {
    let mut lanes = Vec::with_capacity(WIDTH + 2);
    lanes.extend((0..ends.count(Plain)).map(|index| {
        let span = ends.span(index);
        lane(index, span.end - span.start)
    }));
    lanes
}

impl<N: Algebraic> Level<N> for Leaves {
    type Item = N::Value;
    const LOAD: RangeInclusive<usize> = LEAF_LOAD;

    fn unpack(tree: &Sparse<N>, id: u32, carry: &N::Carry) -> Vec<Lane<N::Value>> {
        let Leaf { ends, lanes } = &tree.leaves[id];
        unpack(ends, |lane, len| Lane::run(len, tree.nodes.value(lanes, carry, lane)))
    }

    fn pack(tree: &mut Sparse<N>, runs: &[Lane<N::Value>]) -> Child<N> {
        let worker = N::Rare::default();
        let (ends, mut lanes) = (Ends::of(runs.iter().map(|run| run.len)), tree.nodes.leaf(runs));
        let item = Subtree::sealed(
            &tree.nodes,
            worker.seal_leaf(&tree.nodes, &mut lanes, ends.spans(worker)),
        );
        Lane { len: ends.len(), id: tree.leaves.insert(Leaf { ends, lanes }), item }
    }

    fn free(tree: &mut Sparse<N>, id: u32) {
        tree.leaves.free(id);
    }
}

impl<N: Algebraic> Level<N> for Branches {
    type Item = Subtree<N>;
    const LOAD: RangeInclusive<usize> = BRANCH_LOAD;

    fn unpack(tree: &Sparse<N>, id: u32, carry: &N::Carry) -> Vec<Child<N>> {
        let Branch { ends, children, lanes } = &tree.branches[id];
        unpack(ends, |lane, len| Lane {
            len,
            id: children[lane],
            item: Subtree::under(&tree.nodes, lanes, carry, lane, len),
        })
    }

    fn pack(tree: &mut Sparse<N>, children: &[Child<N>]) -> Child<N> {
        let worker = N::Rare::default();
        let (ends, mut lanes) =
            (Ends::of(children.iter().map(|child| child.len)), tree.nodes.branch(children));
        let item = Subtree::sealed(
            &tree.nodes,
            worker.seal_branch(&tree.nodes, &mut lanes, ends.spans(worker), []),
        );
        let children = padded(children, |child| child.id);
        Lane { len: ends.len(), id: tree.branches.insert(Branch { ends, children, lanes }), item }
    }

    fn free(tree: &mut Sparse<N>, id: u32) {
        tree.branches.free(id);
    }
}

impl<N: Algebraic> Sparse<N> {
    /// Fills an empty tree with `runs`, merging equal neighbours.
    pub(super) fn build(&mut self, runs: &mut dyn Iterator<Item = (u64, N::Value)>) {
        let full = *LEAF_LOAD.end();
        let mut leaves = Vec::new();
        // A leaf's worth is held back, so that the last leaf is not left short.
        let mut waiting: Vec<Lane<N::Value>> = Vec::new();
        for (len, mut value) in runs {
            self.nodes.algebra().admit(&mut value);
            self.len += len;
            match waiting.last_mut() {
                Some(last) if last.item == value => last.len += len,
                _ => {
                    waiting.push(Lane::run(len, value));
                    self.runs += 1;
                }
            }
            if waiting.len() == 2 * full {
                leaves.push(Leaves::pack(self, &waiting[..full]));
                waiting.drain(..full);
            }
        }
        leaves.extend(self.pack_evenly::<Leaves>(&waiting));
        self.plant(leaves);
    }

    /// Brings the leaf that holds `position` to a resting load. No change may be pending above it.
    #[inline(never)]
    pub(super) fn rebalance(&mut self, position: u64) {
        self.rewrite(position, |_, _| false);
    }

    /// Replaces `range` with one run, a leaf at a time.
    pub(super) fn splice(&mut self, range: Range<u64>, value: N::Value) {
        let mut doomed = range.end - range.start;
        while doomed > 0 {
            self.rewrite(range.start, |runs, offset| {
                let leaf_len: u64 = runs.iter().map(|run| run.len).sum();
                let taken = doomed.min(leaf_len - offset);
                doomed -= taken;
                let lanes = cut(runs, offset)..cut(runs, offset + taken);
                runs.splice(
                    lanes,
                    (doomed == 0).then(|| Lane::run(range.end - range.start, value.clone())),
                );
                true
            });
        }
    }

    /// Lets `edit` change the runs of the leaf that holds `position`, and repacks the nodes above.
    /// `edit` gets that position's offset in the leaf, and tells whether it changed anything.
    fn rewrite(&mut self, position: u64, edit: impl FnOnce(&mut Vec<Lane<N::Value>>, u64) -> bool) {
        let mut path = Vec::with_capacity(self.height);
        let mut at = self.cursor(position);
        for _ in 0..self.height {
            let (lane, below) = at.step(Plain, &self.nodes, &self.branches[at.id]);
            path.push((std::mem::replace(&mut at, below), lane));
        }
        let mut runs = Leaves::unpack(self, at.id, &at.carry);
        self.runs -= runs.len();
        let edited = edit(&mut runs, at.offset);
        self.runs += runs.len();

        let Some((mut at, lane)) = path.pop() else {
            self.leaves.free(at.id);
            let leaves = self.pack_evenly::<Leaves>(&runs).collect();
            return self.plant(leaves);
        };
        let mut children = Branches::unpack(self, at.id, &at.carry);
        self.repack::<Leaves>(&mut children, lane, runs);
        while let Some((parent, lane)) = path.pop() {
            if !edited && BRANCH_LOAD.contains(&children.len()) {
                // It keeps its slot and its summary, so nothing above need know.
                self.branches.free(at.id);
                Branches::pack(self, &children);
                return;
            }
            let mut siblings = Branches::unpack(self, parent.id, &parent.carry);
            self.repack::<Branches>(&mut siblings, lane, children);
            (at, children) = (parent, siblings);
        }
        self.branches.free(at.id);
        self.height -= 1;
        self.plant(children);
    }

    /// Replaces `children[lane]` with nodes of `contents`, taking in a neighbour if those are few.
    fn repack<L: Level<N>>(
        &mut self,
        children: &mut Vec<Child<N>>,
        lane: usize,
        mut contents: Vec<Lane<L::Item>>,
    ) {
        let mut replaced = lane..lane + 1;
        if contents.len() < *L::LOAD.start() {
            let (other, place) = if lane == 0 { (1, contents.len()) } else { (lane - 1, 0) };
            contents.splice(
                place..place,
                L::unpack(self, children[other].id, &children[other].item.carry),
            );
            replaced = lane.min(other)..lane.max(other) + 1;
        }
        for child in &children[replaced.clone()] {
            L::free(self, child.id);
        }
        children.splice(replaced, self.pack_evenly::<L>(&contents));
    }

    fn pack_evenly<'a, L: Level<N>>(
        &'a mut self,
        mut lanes: &'a [Lane<L::Item>],
    ) -> impl Iterator<Item = Child<N>> + 'a {
        (0..lanes.len().div_ceil(*L::LOAD.end())).rev().map(move |nodes_after| {
            let (node, rest) = lanes.split_at(lanes.len().div_ceil(nodes_after + 1));
            lanes = rest;
            L::pack(self, node)
        })
    }

    /// Puts a root over `nodes`, which are at the tree's present height.
    fn plant(&mut self, mut nodes: Vec<Child<N>>) {
        while nodes.len() > 1 {
            nodes = self.pack_evenly::<Branches>(&nodes).collect();
            self.height += 1;
        }
        if let Some(root) = nodes.pop() {
            (self.root_id, self.root) = (root.id, Some(root.item));
        }
    }
}

/// Makes a run start at `offset`, and returns its index.
fn cut<V: Clone>(runs: &mut Vec<Lane<V>>, mut offset: u64) -> usize {
    let mut index = 0;
    while offset > 0 {
        let run = &mut runs[index];
        if offset < run.len {
            let rest = Lane::run(run.len - offset, run.item.clone());
            run.len = offset;
            runs.insert(index + 1, rest);
        }
        offset -= runs[index].len;
        index += 1;
    }
    index
}
