//! Who does the hot work of a walk: the core's own plain code, or something of a kernel's.

use std::mem::MaybeUninit;

/// A walk's hot operations are compiled once for each worker, and the rest of it only once.
pub(crate) trait Worker: Copy {
    /// Does one hot operation. What `work` hands this worker to must be inlined into it.
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Counts the entries of `sorted` that are less than `limit`.
    #[inline(always)]
    fn count_below(self, sorted: &[u64; 16], limit: u64) -> usize {
        let below = |index: usize| usize::from(sorted[index] < limit);
        let base = 4 * (below(3) + below(7) + below(11));
        base + below(base) + below(base + 1) + below(base + 2) + below(base + 3)
    }

    /// Puts `entry` at `index`. The later entries move up, and the last is lost.
    #[inline(always)]
    fn insert_entry(self, entries: &mut [u64; 16], index: usize, entry: u64) {
        entries.copy_within(index..15, index + 1);
        entries[index] = entry;
    }

    /// A hint that `node` will be read soon.
    #[inline(always)]
    fn expect_visit<T>(self, _node: &T) {}

    /// A hint that nodes will fill `memory`, and be read in no order.
    fn expect_nodes<T>(self, _memory: &mut [MaybeUninit<T>]) {}
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Plain;

impl Worker for Plain {}
