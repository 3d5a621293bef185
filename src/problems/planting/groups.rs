//! The tree's shape, with a record for each group of chains and none for a node.
//!
//! It reports each change to the number of nodes at each depth to a [`Census`].

use crate::problems::{OperationError, MAX_SIZE};
use crate::simd::memory::prefetch;
use crate::simd::LargeVec;
use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

/// Counts nodes by depth.
pub(super) trait Census {
    /// A depth, in the form that `add` wants it.
    type Mark: Copy;
    fn mark(&mut self, depth: u64) -> Self::Mark;
    fn add(&mut self, depths: [Self::Mark; 2], count: i64);
}

/// An index, or none. Group 0 is the root, which hangs on nothing; chain 0 is never used.
type Link = u32;
const NONE: Link = 0;

/// The chains that one operation attached.
#[derive(Clone, Copy, Debug)]
struct Group<M> {
    len: u64,
    /// 0 once the group has been pruned.
    count: u64,
    /// The depth of each chain's first node.
    top: u64,
    depths: [M; 2],
    /// The root of a search tree of those chains that were cut or have groups on them.
    chains: Link,
    /// Its children in the skew heap of the groups on one chain, deepest first.
    heap: [Link; 2],
}

#[derive(Clone, Copy, Debug)]
struct Chain<M> {
    /// Its place in its group. Each level of the search tree branches on the next bit of this.
    number: u64,
    children: [Link; 2],
    /// How many of its nodes are left, and the depth after the last.
    kept: u64,
    end: M,
    /// The root of the heap of groups that hang on it.
    hanging: Link,
}

/// The group in which a node is likely to be. A wrong one costs only time.
#[derive(Clone, Copy, Default)]
pub(super) struct Hint(usize);

/// Where a node is.
struct Spot {
    group: usize,
    number: u64,
    offset: u64,
    /// Its chain's record; or else the one under which that belongs, and on which side.
    chain: Result<Link, (Link, usize)>,
}

#[derive(Clone, Debug)]
pub(super) struct Groups<C: Census> {
    pub(super) census: C,
    labels: u64,
    /// Each group's first label.
    firsts: LargeVec<u64>,
    groups: LargeVec<Group<C::Mark>>,
    chains: LargeVec<Chain<C::Mark>>,
}

impl<C: Census> Groups<C> {
    /// Has room for `capacity` operations.
    pub(super) fn new(mut census: C, capacity: usize) -> Self {
        let unused =
            Chain { number: 0, children: [NONE; 2], kept: 0, end: census.mark(0), hanging: NONE };
        let mut tree = Self {
            census,
            labels: 0,
            firsts: LargeVec::with_capacity(capacity),
            groups: LargeVec::with_capacity(capacity),
            chains: LargeVec::with_capacity(capacity),
        };
        tree.chains.push(unused);
        tree.add_group(0, 1, 1);
        tree
    }

    pub(super) fn depth(&self, node: u64) -> Result<u64, OperationError> {
        self.find(node, Hint::default()).map(|spot| self.groups[spot.group].top + spot.offset)
    }

    #[inline(always)]
    pub(super) fn attach(
        &mut self,
        parent: u64,
        hint: Hint,
        len: u64,
        count: u64,
    ) -> Result<RangeInclusive<u64>, OperationError> {
        let spot = self.find(parent, hint)?;
        match len.checked_mul(count) {
            Some(0) => return Err(OperationError::EmptyChains),
            Some(nodes) if nodes <= MAX_SIZE - self.labels => {}
            _ => return Err(OperationError::TooManyLabels),
        }
        let (first, chain) = (self.labels + 1, self.record(&spot));
        let group = self.add_group(self.groups[spot.group].top + spot.offset + 1, len, count);
        self.chains[chain].hanging = self.meld(self.chains[chain].hanging, group);
        Ok(first..=self.labels)
    }

    #[inline(always)]
    pub(super) fn prune(&mut self, node: u64, hint: Hint) -> Result<(), OperationError> {
        if node == 1 {
            return Err(OperationError::PruningRoot);
        }
        let spot = self.find(node, hint)?;
        let (chain, depth) = (self.record(&spot), self.groups[spot.group].top + spot.offset);
        let end = self.census.mark(depth);
        self.census.add([end, self.chains[chain].end], -1);
        let mut hanging = self.chains[chain].hanging;
        while hanging != NONE && self.groups[hanging as usize].top > depth {
            let [left, right] = std::mem::take(&mut self.groups[hanging as usize].heap);
            self.remove(hanging);
            hanging = self.meld(left, right);
        }
        self.chains[chain] = Chain { kept: spot.offset, end, hanging, ..self.chains[chain] };
        Ok(())
    }

    /// Loads what `find` will read for `nodes`. The searches go in step, so their cache misses overlap.
    pub(super) fn foresee<const N: usize>(&self, nodes: [u64; N]) -> [Hint; N] {
        let (mut groups, mut len) = ([0; N], self.firsts.len());
        while len > 1 {
            let half = len / 2;
            for (group, &node) in groups.iter_mut().zip(&nodes) {
                *group += select_unpredictable(self.firsts[*group + half] <= node, half, 0);
            }
            len -= half;
        }
        groups.iter().for_each(|&group| prefetch(&self.groups[group]));
        let mut paths = [(NONE, 0); N];
        for ((path, &group), node) in paths.iter_mut().zip(&groups).zip(nodes) {
            let Group { chains, len, .. } = self.groups[group];
            prefetch(&self.chains[chains as usize]);
            *path = (chains, node.saturating_sub(self.firsts[group]) / len);
        }
        for _ in 0..3 {
            for (link, bits) in &mut paths {
                (*link, *bits) =
                    (self.chains[*link as usize].children[*bits as usize % 2], *bits / 2);
                prefetch(&self.chains[*link as usize]);
            }
        }
        groups.map(Hint)
    }

    #[inline(always)]
    fn find(&self, node: u64, Hint(guess): Hint) -> Result<Spot, OperationError> {
        if !(1..=self.labels).contains(&node) {
            return Err(OperationError::UnknownNode { node });
        }
        let group = match self.firsts[guess..] {
            [first, next, ..] if (first..next).contains(&node) => guess,
            [first, ..] if first <= node => {
                guess + self.firsts[guess..].partition_point(|&first| first <= node) - 1
            }
            _ => self.firsts.partition_point(|&first| first <= node) - 1,
        };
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
    #[inline(always)]
    fn record(&mut self, spot: &Spot) -> usize {
        let link = spot.chain.unwrap_or_else(|(parent, side)| {
            let (link, group) = (next_link(&self.chains), &mut self.groups[spot.group]);
            self.chains.push(Chain {
                number: spot.number,
                children: [NONE; 2],
                kept: group.len,
                end: group.depths[1],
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

    #[inline(always)]
    fn add_group(&mut self, top: u64, len: u64, count: u64) -> Link {
        let (link, depths) =
            (next_link(&self.groups), [self.census.mark(top), self.census.mark(top + len)]);
        self.census.add(depths, count as i64);
        self.groups.push(Group { len, count, top, depths, chains: NONE, heap: [NONE; 2] });
        self.firsts.push(self.labels + 1);
        self.labels += len * count;
        link
    }

    /// Makes one heap of two.
    #[inline(always)]
    fn meld(&mut self, a: Link, b: Link) -> Link {
        let deeper_first = |groups: &[Group<C::Mark>], a: Link, b: Link| {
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
            self.census.add(group.depths, -(std::mem::take(&mut group.count) as i64));
            groups.extend(group.heap.into_iter().filter(|&link| link != NONE));
            chains.extend(Some(group.chains).filter(|&link| link != NONE));
            while let Some(link) = chains.pop() {
                let chain = &self.chains[link as usize];
                if chain.kept < group.len {
                    // That part of the chain was counted out when it was cut.
                    self.census.add([chain.end, group.depths[1]], 1);
                }
                groups.extend(Some(chain.hanging).filter(|&link| link != NONE));
                chains.extend(chain.children.into_iter().filter(|&link| link != NONE));
            }
        }
    }
}

fn next_link<T>(records: &[T]) -> Link {
    records.len().try_into().expect("a tree takes fewer than 2^32 operations")
}
