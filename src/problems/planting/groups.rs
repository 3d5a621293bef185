//! The tree's shape, with a record for each group of chains and none for a node.

use super::labels::Labels;
use crate::int::MinMax;
use crate::problems::{OperationError, MAX_SIZE};
use crate::SparseTree;
use std::ops::RangeInclusive;

/// An index, or none. Group 0 is the root, which hangs on nothing; chain 0 is never used.
type Link = u32;
const NONE: Link = 0;

/// The chains that one operation attached.
#[derive(Clone, Copy, Debug)]
struct Group {
    len: u64,
    /// 0 once the group has been pruned.
    count: u64,
    /// The depth of each chain's first node.
    top: u64,
    /// The root of a search tree of those chains that were cut or have groups on them.
    chains: Link,
    /// Its children in the skew heap of the groups on one chain, deepest first.
    heap: [Link; 2],
}

#[derive(Clone, Copy, Debug)]
struct Chain {
    /// Its place in its group. Each level of the search tree branches on the next bit of this.
    number: u64,
    children: [Link; 2],
    /// How many of its nodes are left.
    kept: u64,
    /// The root of the heap of groups that hang on it.
    hanging: Link,
}

/// Where a node is.
struct Spot {
    group: usize,
    number: u64,
    offset: u64,
    /// Its chain's record; or else the one under which that belongs, and on which side.
    chain: Result<Link, (Link, usize)>,
}

#[derive(Clone, Debug)]
pub(super) struct Groups {
    /// The number of nodes at each depth.
    pub(super) census: SparseTree<MinMax>,
    labels: Labels,
    /// Each group's first label.
    firsts: Vec<u64>,
    groups: Vec<Group>,
    chains: Vec<Chain>,
}

impl Groups {
    pub(super) fn new() -> Self {
        let mut tree = Self {
            census: SparseTree::new(MinMax, MAX_SIZE, 0),
            labels: Labels(Labels::ROOT),
            firsts: Vec::new(),
            groups: Vec::new(),
            chains: vec![Chain { number: 0, children: [NONE; 2], kept: 0, hanging: NONE }],
        };
        tree.add_group(Labels::ROOT, 0, 1, 1);
        tree
    }

    pub(super) fn depth(&self, node: u64) -> Result<u64, OperationError> {
        self.find(node).map(|spot| self.groups[spot.group].top + spot.offset)
    }

    pub(super) fn attach(
        &mut self,
        parent: u64,
        len: u64,
        count: u64,
    ) -> Result<RangeInclusive<u64>, OperationError> {
        let spot = self.find(parent)?;
        let first = self.labels.give(len, count)?;
        let (chain, top) = (self.record(&spot), self.groups[spot.group].top + spot.offset + 1);
        let group = self.add_group(first, top, len, count);
        self.chains[chain].hanging = self.meld(self.chains[chain].hanging, group);
        Ok(first..=self.labels.0)
    }

    pub(super) fn prune(&mut self, node: u64) -> Result<(), OperationError> {
        self.labels.check_prunable(node)?;
        let spot = self.find(node)?;
        let (chain, top) = (self.record(&spot), self.groups[spot.group].top);
        let depth = top + spot.offset;
        self.census.update(depth..top + self.chains[chain].kept, -1);
        let mut hanging = self.chains[chain].hanging;
        while hanging != NONE && self.groups[hanging as usize].top > depth {
            let [left, right] = std::mem::take(&mut self.groups[hanging as usize].heap);
            self.remove(hanging);
            hanging = self.meld(left, right);
        }
        self.chains[chain] = Chain { kept: spot.offset, hanging, ..self.chains[chain] };
        Ok(())
    }

    fn find(&self, node: u64) -> Result<Spot, OperationError> {
        self.labels.check_known(node)?;
        let group = self.firsts.partition_point(|&first| first <= node) - 1;
        let Group { len, count, chains, .. } = self.groups[group];
        let (number, offset) =
            ((node - self.firsts[group]) / len, (node - self.firsts[group]) % len);
        let (mut link, mut vacancy, mut bits) = (chains, (NONE, 0), number);
        while link != NONE && self.chains[link as usize].number != number {
            vacancy = (link, bits as usize % 2);
            link = self.chains[link as usize].children[vacancy.1];
            bits /= 2;
        }
        if count == 0 || (link != NONE && offset >= self.chains[link as usize].kept) {
            return Err(OperationError::PrunedNode { node });
        }
        Ok(Spot {
            group,
            number,
            offset,
            chain: if link == NONE { Err(vacancy) } else { Ok(link) },
        })
    }

    /// The record of the chain at `spot`, made now if there was none.
    fn record(&mut self, spot: &Spot) -> usize {
        let link = spot.chain.unwrap_or_else(|(parent, side)| {
            let (link, group) = (next_link(&self.chains), &mut self.groups[spot.group]);
            self.chains.push(Chain {
                number: spot.number,
                children: [NONE; 2],
                kept: group.len,
                hanging: NONE,
            });
            match parent {
                NONE => group.chains = link,
                _ => self.chains[parent as usize].children[side] = link,
            }
            link
        });
        link as usize
    }

    fn add_group(&mut self, first: u64, top: u64, len: u64, count: u64) -> Link {
        let link = next_link(&self.groups);
        self.census.update(top..top + len, count as i64);
        self.groups.push(Group { len, count, top, chains: NONE, heap: [NONE; 2] });
        self.firsts.push(first);
        link
    }

    /// Makes one heap of two.
    fn meld(&mut self, a: Link, b: Link) -> Link {
        let deeper_first = |groups: &[Group], a: Link, b: Link| {
            // `NONE` is the root's index, and nothing is shallower than the root.
            if groups[a as usize].top > groups[b as usize].top {
                (a, b)
            } else {
                (b, a)
            }
        };
        let (root, mut rest) = deeper_first(&self.groups, a, b);
        let mut parent = root;
        while rest != NONE {
            let [left, right] = self.groups[parent as usize].heap;
            let next;
            (next, rest) = deeper_first(&self.groups, right, rest);
            self.groups[parent as usize].heap = [next, left];
            parent = next;
        }
        root
    }

    /// Removes a group and all below it, without recursion: groups can nest very deep.
    fn remove(&mut self, group: Link) {
        let (mut groups, mut chains) = (vec![group], Vec::new());
        while let Some(link) = groups.pop() {
            let group = &mut self.groups[link as usize];
            let end = group.top + group.len;
            self.census.update(group.top..end, -(std::mem::take(&mut group.count) as i64));
            groups.extend(group.heap.into_iter().filter(|&link| link != NONE));
            chains.extend(Some(group.chains).filter(|&link| link != NONE));
            while let Some(link) = chains.pop() {
                let chain = &self.chains[link as usize];
                // What was cut off the chain was counted out then.
                self.census.update(group.top + chain.kept..end, 1);
                groups.extend(Some(chain.hanging).filter(|&link| link != NONE));
                chains.extend(chain.children.into_iter().filter(|&link| link != NONE));
            }
        }
    }
}

fn next_link<T>(records: &[T]) -> Link {
    records.len().try_into().expect("a tree takes fewer than 2^32 operations")
}
