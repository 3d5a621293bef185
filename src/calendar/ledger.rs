//! Finds bookings by id and by time.

use super::booking::{Booking, BookingId};
use super::timeline::{Key, Timeline};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Default)]
pub(super) struct Ledger {
    /// Newest first, since the map searches each of its nodes from the front.
    by_id: BTreeMap<Reverse<BookingId>, Booking>,
    by_time: Timeline,
}

impl Ledger {
    pub(super) fn in_order(&self) -> impl Iterator<Item = (BookingId, &Booking)> {
        self.by_id.iter().rev().map(|(&Reverse(id), booking)| (id, booking))
    }

    pub(super) fn get(&self, id: BookingId) -> Option<&Booking> {
        self.by_id.get(&Reverse(id))
    }

    /// Adds a booking, or replaces it.
    pub(super) fn insert(&mut self, id: BookingId, booking: Booking) {
        let Range { start, end } = booking.span;
        if let Some(old) = self.by_id.insert(Reverse(id), booking) {
            self.by_time.remove((old.span.start, id.into()));
        }
        self.by_time.insert((start, id.into()), end);
    }

    pub(super) fn remove(&mut self, id: BookingId) -> Option<Booking> {
        self.by_id
            .remove(&Reverse(id))
            .inspect(|old| self.by_time.remove((old.span.start, id.into())))
    }

    pub(super) fn remove_ended(&mut self, time: u64) {
        while let Some((_, id)) = self.by_time.first((0, 0), &|ends| ends.min <= time) {
            self.remove(id.into());
        }
    }

    /// The bookings that start in `starts` and end after `time`, by start and then by id.
    pub(super) fn lasting_past(
        &self,
        time: u64,
        starts: Range<u64>,
    ) -> impl Iterator<Item = (BookingId, &Booking)> {
        let mut from: Key = (starts.start, 0);
        std::iter::from_fn(move || {
            let found = self.by_time.first(from, &|ends| ends.max > time);
            let (start, id) = found.filter(|&(start, _)| start < starts.end)?;
            from = (start, id + 1);
            Some((id.into(), &self.by_id[&Reverse(id.into())]))
        })
    }
}
