//! Bookings, and the ledger that finds them by id and by end.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::fmt;
use std::ops::Range;

/// Some units, held throughout a span of time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Booking {
    /// From its start up to, but not including, its end.
    pub span: Range<u64>,
    /// How much of the capacity it takes.
    pub units: u64,
}

/// Names a booking. A calendar never gives out the same id twice.
///
/// # Examples
///
/// ```
/// # use rangefold::calendar::BookingId;
/// let id = BookingId::from(7);
/// assert_eq!((u64::from(id), id.to_string()), (7, "7".to_owned()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct BookingId(u64);

impl From<u64> for BookingId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<BookingId> for u64 {
    fn from(id: BookingId) -> Self {
        id.0
    }
}

impl fmt::Display for BookingId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Default)]
pub(super) struct Ledger {
    pub(super) by_id: BTreeMap<BookingId, Booking>,
    /// Every booking's end, earliest first, among ends that were since cancelled or amended.
    ends: BinaryHeap<Reverse<(u64, BookingId)>>,
}

impl Ledger {
    /// Adds a booking, or replaces it.
    pub(super) fn insert(&mut self, id: BookingId, booking: Booking) {
        self.ends.push(Reverse((booking.span.end, id)));
        self.by_id.insert(id, booking);
        self.drop_outdated_ends();
    }

    pub(super) fn remove(&mut self, id: BookingId) -> Option<Booking> {
        let booking = self.by_id.remove(&id);
        self.drop_outdated_ends();
        booking
    }

    pub(super) fn remove_ended(&mut self, time: u64) {
        while let Some(&Reverse((end, id))) = self.ends.peek().filter(|next| next.0 .0 <= time) {
            self.ends.pop();
            if self.by_id.get(&id).is_some_and(|booking| booking.span.end == end) {
                self.by_id.remove(&id);
            }
        }
        self.drop_outdated_ends();
    }

    /// Rebuilds the heap once most of its memory is idle, which is O(1) amortised.
    fn drop_outdated_ends(&mut self) {
        if self.ends.capacity() > 4 * self.by_id.len() + 16 {
            self.ends =
                self.by_id.iter().map(|(&id, booking)| Reverse((booking.span.end, id))).collect();
        }
    }
}
