//! Gives each row the lowest lane that is free when it arrives.

use std::ops::Range;

/// A complete binary tree from index 1. A leaf has when its lane is next free, and any other node the
/// earlier of its children's times.
pub(super) struct Lanes(Vec<i64>);

impl Lanes {
    pub(super) fn new() -> Self {
        Self(vec![i64::MIN; 2])
    }

    /// Spans come in order of start. One of no length needs no lane.
    #[inline]
    pub(super) fn take(&mut self, span: &Range<i64>) -> Option<usize> {
        if span.is_empty() {
            return None;
        }
        if self.0[1] > span.start {
            self.double();
        }
        let (lanes, free_at) = (self.0.len() / 2, &mut self.0[..]);
        let mut node = 1;
        while node < lanes {
            node = 2 * node + usize::from(free_at[2 * node] > span.start);
        }
        let (lane, mut earliest) = (node - lanes, span.end);
        while node > 0 {
            free_at[node] = earliest;
            (earliest, node) = (earliest.min(free_at[node ^ 1]), node / 2);
        }
        Some(lane)
    }

    #[cold]
    fn double(&mut self) {
        let len = self.0.len();
        let mut free_at = vec![i64::MIN; 2 * len];
        free_at[len..][..len / 2].copy_from_slice(&self.0[len / 2..]);
        for node in (1..len).rev() {
            free_at[node] = free_at[2 * node].min(free_at[2 * node + 1]);
        }
        self.0 = free_at;
    }
}
