//! Turns a whole input into changes to the number of nodes at each depth, with no search for a node.
//!
//! A node's label is greater than its parent's. So a sweep in order of label knows a group's depth, and
//! when it is removed, before it comes to the group's nodes. Down a chain, that time only gets earlier.

use super::format::{self, Operation};
use super::labels::Labels;
use crate::problems::input::{room_for, Reader};
use crate::problems::levels::LOOKAHEAD;
use crate::problems::{radix, InputError, OperationError};
use crate::simd::memory::prefetch;
use crate::simd::LargeVec;

/// A time is the index of a change.
pub(super) const NEVER: u32 = u32::MAX;

/// What an attachment or a pruning does: it adds `count` to a range of depths.
#[derive(Clone, Copy)]
pub(super) struct Change {
    /// An attachment's number of chains, or -1.
    pub(super) count: i64,
    /// The length of an attachment's chains, or 0.
    len: u64,
    line: u64,
    /// When the group that it attached, or cut, is removed whole.
    pub(super) undone: u32,
    pub(super) earlier_queries: u32,
}

pub(super) struct History {
    /// The first makes the root.
    pub(super) changes: LargeVec<Change>,
    /// The node that each change names.
    nodes: LargeVec<u64>,
    pub(super) queries: u32,
}

impl History {
    /// Returns the history, and the range of depths of each change.
    pub(super) fn read(mut reader: Reader) -> Result<(Self, LargeVec<[u64; 2]>), InputError> {
        let room = room_for(reader.count()? + 1);
        let (changes, nodes) = (LargeVec::with_capacity(room), LargeVec::with_capacity(room));
        let mut history = Self { changes, nodes, queries: 0 };
        history.push(0, 1, 1, 0);
        let outcome = history.take_all(&mut reader);
        // A pruned node is found only now, but was named before anything else went wrong.
        let depths = history.sweep()?;
        outcome.map(|()| (history, depths))
    }

    fn take_all(&mut self, reader: &mut Reader) -> Result<(), InputError> {
        let mut labels = Labels(Labels::ROOT);
        while reader.next_operation()? {
            match format::read(reader)? {
                Operation::Attach { parent, len, count } => {
                    reader.accept(labels.check_known(parent))?;
                    // Even a refused one names its parent, which is blamed first if it is gone.
                    self.push(parent, len, count as i64, reader.line());
                    reader.accept(labels.give(len, count))?;
                }
                Operation::Prune { node } => {
                    reader.accept(labels.check_prunable(node))?;
                    self.push(node, 0, -1, reader.line());
                }
                Operation::Query => self.queries += 1,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, node: u64, len: u64, count: i64, line: u64) {
        let earlier_queries = self.queries;
        self.changes.push(Change { count, len, line, undone: NEVER, earlier_queries });
        self.nodes.push(node);
    }

    /// Finds each change's depths, and when it is undone.
    fn sweep(&mut self) -> Result<LargeVec<[u64; 2]>, InputError> {
        let (changes, nodes) = (&mut self.changes[..], &self.nodes[..]);
        let mut depths = LargeVec::filled([0, 1], changes.len());
        let (mut group, mut labels) = (0, Labels::ROOT..Labels::ROOT + 1);
        // The chain's first node, when the present one is removed, and the nearest cut above that.
        let (mut chain, mut removed, mut cut) = (0, NEVER, None);
        let mut first_fault = usize::MAX;
        let order = radix::order(nodes, |&node| node);
        // The root's own change names no node, and so comes first.
        for (place, time) in order.iter().copied().map(radix::index).enumerate().skip(1) {
            if let Some(later) = order.get(place + 2 * LOOKAHEAD).copied().map(radix::index) {
                prefetch(&nodes[later]);
                prefetch(&changes[later]);
                prefetch(&depths[later]);
            }
            let node = nodes[time];
            while node >= labels.end {
                group += 1;
                labels = labels.end..labels.end + changes[group].len * changes[group].count as u64;
            }
            let (Change { len, undone, .. }, [top, end]) = (changes[group], depths[group]);
            let offset = (node - labels.start) % len;
            if chain != node - offset {
                (chain, removed, cut) = (node - offset, undone, None);
            }
            let (change, depth) = (&mut changes[time], top + offset);
            if time as u32 > removed {
                first_fault = first_fault.min(time);
            }
            if change.count >= 0 {
                (depths[time], change.undone) = ([depth + 1, depth + 1 + change.len], removed);
            } else if (time as u32) < removed {
                (depths[time], change.undone, removed) = ([depth, end], undone, time as u32);
                // A cut above this one comes later, and takes only what this has left.
                if let Some(above) = cut.replace(time) {
                    depths[above][1] = depth;
                }
                let before = order[..place].iter().rev().copied().map(radix::index);
                for attached in before.take_while(|&earlier| nodes[earlier] == node) {
                    changes[attached].undone = removed;
                }
            }
        }
        match changes.get(first_fault) {
            None => Ok(depths),
            Some(change) => {
                let node = nodes[first_fault];
                Err(InputError::new(change.line, OperationError::PrunedNode { node }))
            }
        }
    }
}
