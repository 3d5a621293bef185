//! Replaces a range with other runs: within one leaf in place, and otherwise by split and join.

use super::node::Leaf;
use super::tree::Sparse;
use crate::tree::nodes::{Algebraic, Arithmetic, Change, Plain};
use crate::tree::walk::shape::Walk;
use std::ops::Range;

impl<N: Algebraic> Sparse<N> {
    /// Replaces `range`, which may be empty, with non-empty `runs`.
    pub(super) fn replace(
        &mut self,
        worker: impl Arithmetic<N>,
        range: Range<u64>,
        runs: &[(u64, N::Value)],
    ) {
        if runs.len() <= 1 && self.try_in_place(worker, range.clone(), runs.first()) {
            return;
        }
        self.splice(range, runs);
    }

    /// Does nothing if more than one leaf is involved, or none would be left of it.
    fn try_in_place(
        &mut self,
        worker: impl Arithmetic<N>,
        range: Range<u64>,
        run: Option<&(u64, N::Value)>,
    ) -> bool {
        let Some(last) = self.length().checked_sub(1) else { return false };
        let (inside, new_len, value) = match run {
            Some((len, value)) if range.is_empty() => (range.start.min(last), *len, value.clone()),
            _ => {
                let (link, leaf, carry, start) = self.leaf_at(range.start.min(last));
                let end = start + link.ends().len();
                match run {
                    _ if range.end > end => return false,
                    Some((len, value)) => (start, *len, value.clone()),
                    None if range.is_empty() || range == (start..end) => return false,
                    // No lane will be covered, so any value will do.
                    None => (start, 0, self.nodes.value(leaf, &carry, 0)),
                }
            }
        };
        let change = self.nodes.change(Change::Fill(value));
        self.write(worker, range, [inside; 2], &change, Some(new_len));
        true
    }
}

impl<N: Algebraic> Leaf<N> {
    /// Replaces `lanes` with one of `len`, yet to be filled, or for 0 with none. Returns the next lane.
    #[inline(never)]
    pub(super) fn replace_lanes(&mut self, lanes: Range<usize>, len: u64) -> usize {
        let (Self { ends, lanes: values }, Range { start, end }) = (self, lanes);
        let (stored, old_len) =
            (&mut N::stored(values)[start..], ends.start(end) - ends.start(start));
        if start == end {
            ends.cut(Plain, start, ends.start(start));
            stored.rotate_right(1);
        } else {
            let kept = usize::from(len > 0);
            ends.remove(start..end - kept);
            stored.rotate_left(end - kept - start);
        }
        ends.grow(start, len.wrapping_sub(old_len));
        start + usize::from(len > 0)
    }
}
