//! What is free of a capacity as rows come and go.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// A capacity, and those that hold some of it. They go only once their room is needed.
pub(super) struct Room {
    free: i128,
    /// What no open row holds for good.
    usable: i128,
    holders: BinaryHeap<Holder>,
    /// Whether the first of those has gone. The next takes its place, which halves the work.
    has_vacancy: bool,
    /// When the last of them went. Nobody after can start before that, so nobody overtakes.
    freed: i128,
}

impl Room {
    pub(super) fn new(capacity: i128) -> Self {
        Self {
            free: capacity,
            usable: capacity,
            holders: BinaryHeap::new(),
            has_vacancy: false,
            freed: i128::MIN,
        }
    }

    /// Returns from when `weight` fits, unless that is after `latest`.
    #[inline]
    pub(super) fn clear(&mut self, weight: i128, latest: i128) -> Option<i128> {
        if weight > self.usable {
            return None;
        }
        while self.free < weight {
            if std::mem::take(&mut self.has_vacancy) {
                self.holders.pop();
            }
            let first = self.holders.peek().filter(|first| first.end <= latest)?;
            self.free += first.weight;
            (self.freed, self.has_vacancy) = (self.freed.max(first.end), true);
        }
        Some(self.freed)
    }

    #[inline]
    pub(super) fn hold(&mut self, weight: i128, end: Option<i128>) {
        self.free -= weight;
        let Some(end) = end else {
            self.usable -= weight;
            return;
        };
        if !std::mem::take(&mut self.has_vacancy) {
            self.holders.push(Holder { end, weight });
        } else if let Some(mut first) = self.holders.peek_mut() {
            *first = Holder { end, weight };
        }
    }
}

/// The one that ends first is the greatest.
struct Holder {
    end: i128,
    weight: i128,
}

impl Ord for Holder {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.end.cmp(&self.end)
    }
}

impl PartialOrd for Holder {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Holder {
    fn eq(&self, other: &Self) -> bool {
        self.end == other.end
    }
}

impl Eq for Holder {}
