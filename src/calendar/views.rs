//! Reads what is booked and what is free.

use super::booking::{Booking, BookingId};
use super::refusal::Refusal;
use super::state::{least, Calendar};
use crate::Run;
use std::ops::Range;

impl Calendar {
    /// Returns the booking with `id`, if there is one. Takes O(log n).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut cores = Calendar::new(0..24, 8);
    /// let id = cores.reserve(1..2, 6)?;
    /// assert_eq!(cores.get(id).map(|booking| booking.units), Some(6));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn get(&self, id: BookingId) -> Option<&Booking> {
        self.ledger.get(id)
    }

    /// Iterates over the bookings, in order of id. Takes O(1) for each.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut room = Calendar::new(0..24, 1);
    /// let ids = [room.reserve(5..6, 1)?, room.reserve(1..2, 1)?];
    /// assert!(room.bookings().map(|(id, _)| id).eq(ids));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn bookings(&self) -> impl Iterator<Item = (BookingId, &Booking)> {
        self.ledger.in_order()
    }

    /// Iterates over the bookings that share an instant with `span`, by start and then by id.
    /// Takes O(log n), and that again for each.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut room = Calendar::new(0..24, 1);
    /// let (_, lunch) = (room.reserve(9..12, 1)?, room.reserve(12..13, 1)?);
    /// assert!(room.overlapping(12..18).map(|(id, _)| id).eq([lunch]));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn overlapping(&self, span: Range<u64>) -> impl Iterator<Item = (BookingId, &Booking)> {
        self.ledger.lasting_past(span.start, 0..if span.is_empty() { 0 } else { span.end })
    }

    /// Returns the units that are free throughout `span`. Takes O(log n).
    ///
    /// # Errors
    ///
    /// [`Empty`](Refusal::Empty) or [`OutsideHorizon`](Refusal::OutsideHorizon).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut cores = Calendar::new(0..24, 8);
    /// cores.reserve(0..2, 3)?;
    /// cores.reserve(2..4, 5)?;
    /// assert_eq!(cores.available(0..4), Ok(3));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn available(&self, span: Range<u64>) -> Result<u64, Refusal> {
        Ok(least(&self.free.fold(self.inside(span)?)))
    }

    /// Iterates over the maximal runs of capacity in the part of `span` that is inside the horizon.
    /// Takes O(log n), and at most that again for each.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut desk = Calendar::new(0..24, 0);
    /// desk.set_capacity(9..17, 1)?;
    /// assert!(desk.capacity(12..99).map(|run| (run.range, run.value)).eq([(12..17, 1), (17..24, 0)]));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn capacity(&self, span: Range<u64>) -> impl Iterator<Item = Run<u64, u64>> + '_ {
        self.capacity.runs(self.clipped(span)).map(unsigned)
    }

    /// Iterates over the maximal runs of free units in the part of `span` that is inside the horizon.
    /// Takes O(log n), and at most that again for each.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut cores = Calendar::new(0..24, 8);
    /// cores.reserve(0..6, 3)?;
    /// assert!(cores.availability(0..12).map(|run| (run.range, run.value)).eq([(0..6, 5), (6..12, 8)]));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn availability(&self, span: Range<u64>) -> impl Iterator<Item = Run<u64, u64>> + '_ {
        self.free.runs(self.clipped(span)).map(unsigned)
    }
}

fn unsigned(Run { range, value }: Run<u64, i64>) -> Run<u64, u64> {
    Run { range, value: value as u64 }
}
