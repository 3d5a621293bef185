//! Planting Trees: a tree of up to 10^18 nodes, grown in chains and pruned, and its fullest depth.
//!
//! Input: `m`, then m of `1 x l k` (attach), `2 x` (prune) or `3` (query).

mod common;
#[path = "common/peak.rs"]
mod peak;
#[path = "common/ranks.rs"]
mod ranks;

use common::{Input, Result};
use peak::Peak;
use rangefold::DenseTree;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{stdout, BufWriter, Write};

/// The chains that one operation attached: their labels start at `first`, and their depths at `top`.
#[derive(Clone, Copy)]
struct Group {
    first: u64,
    top: u64,
    len: u64,
    count: u64,
}

#[derive(Default)]
struct Plant {
    groups: Vec<Group>,
    labels: u64,
    /// Each living group's parent and index.
    hanging: BTreeSet<(u64, usize)>,
    /// Each pruned node, and how many nodes of its chain went.
    cuts: BTreeMap<u64, u64>,
    /// Each change to the number of nodes at some depths.
    depths: Vec<[u64; 2]>,
    amounts: Vec<i64>,
}

impl Plant {
    fn change(&mut self, top: u64, len: u64, amount: i64) {
        self.depths.push([top, top + len]);
        self.amounts.push(amount);
    }

    /// The depth of `node`, and the label after the last that its chain ever had.
    fn locate(&self, node: u64) -> (u64, u64) {
        let group = self.groups[self.groups.partition_point(|group| group.first <= node) - 1];
        let offset = (node - group.first) % group.len;
        (group.top + offset, node - offset + group.len)
    }

    fn attach(&mut self, parent: u64, len: u64, count: u64) {
        let top = if parent == 0 { 0 } else { self.locate(parent).0 + 1 };
        self.hanging.insert((parent, self.groups.len()));
        self.groups.push(Group { first: self.labels + 1, top, len, count });
        self.labels += len * count;
        self.change(top, len, count as i64);
    }

    fn prune(&mut self, node: u64) {
        let (depth, end) = self.locate(node);
        let end = self.cuts.range(node..end).next().map_or(end, |(&cut, _)| cut);
        self.cuts.insert(node, end - node);
        self.change(depth, end - node, -1);
        let mut gone = vec![(node, end)];
        while let Some((from, to)) = gone.pop() {
            while let Some(&(parent, index)) = self.hanging.range((from, 0)..(to, 0)).next() {
                self.hanging.remove(&(parent, index));
                let Group { first, top, len, count } = self.groups[index];
                self.change(top, len, -(count as i64));
                // What was cut from the group has been counted out already.
                while let Some((&cut, &lost)) = self.cuts.range(first..first + len * count).next() {
                    self.cuts.remove(&cut);
                    self.change(top + (cut - first) % len, lost, 1);
                }
                gone.push((first, first + len * count));
            }
        }
    }
}

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout().lock()));
    let (mut plant, mut queries) = (Plant::default(), Vec::new());
    plant.attach(0, 1, 1);
    for _ in 0..input.next::<u32>()? {
        match input.next::<u8>()? {
            1 => plant.attach(input.next()?, input.next()?, input.next()?),
            2 => plant.prune(input.next()?),
            _ => queries.push(plant.amounts.len()),
        }
    }
    let (cuts, ranges) = ranks::of(&plant.depths);
    let mut widths = DenseTree::new(Peak, cuts.len(), 0);
    let (mut changes, mut applied) = (ranges.into_iter().zip(plant.amounts), 0);
    for due in queries {
        for (range, amount) in changes.by_ref().take(due - applied) {
            widths.update(range, amount.into());
        }
        applied = due;
        writeln!(output, "{}", widths.fold(..))?;
    }
    Ok(output.flush()?)
}
