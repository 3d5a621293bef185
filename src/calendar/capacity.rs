//! Changes the capacity.

use super::booking::{Booking, BookingId};
use super::refusal::Refusal;
use super::state::{checked_capacity, Calendar};
use crate::Run;
use std::collections::BinaryHeap;
use std::ops::Range;

impl Calendar {
    /// Sets the capacity throughout `span`, and keeps every booking. Takes O(log n) for each
    /// change of capacity in `span`.
    ///
    /// # Errors
    ///
    /// [`Empty`](Refusal::Empty), [`OutsideHorizon`](Refusal::OutsideHorizon),
    /// [`CapacityTooLarge`](Refusal::CapacityTooLarge) or [`BelowBooked`](Refusal::BelowBooked).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut desk = Calendar::new(0..24, 0);
    /// desk.set_capacity(9..17, 1)?;
    /// desk.reserve(10..12, 1)?;
    /// assert_eq!(desk.set_capacity(0..24, 0), Err(Refusal::BelowBooked { at: 10 }));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn set_capacity(&mut self, span: Range<u64>, capacity: u64) -> Result<(), Refusal> {
        let (span, capacity) = (self.inside(span)?, checked_capacity(capacity)?);
        for Run { range, value: old } in self.capacity.runs(span.clone()) {
            if let Some(at) = self.free.search(range, |seen| seen.min < old - capacity) {
                return Err(Refusal::BelowBooked { at });
            }
        }
        self.replace_capacity(span, capacity);
        Ok(())
    }

    /// Sets the capacity throughout `span`, and cancels what no longer fits: at the first instant
    /// that is overbooked the highest id goes, until none is. Returns those bookings in that order.
    /// Takes O(log n) for each change of capacity, and each booking at such an instant.
    ///
    /// # Errors
    ///
    /// [`Empty`](Refusal::Empty), [`OutsideHorizon`](Refusal::OutsideHorizon) or
    /// [`CapacityTooLarge`](Refusal::CapacityTooLarge).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Booking, Calendar, Refusal};
    /// let mut machines = Calendar::new(0..100, 8);
    /// let (_, later) = (machines.reserve(10..20, 3)?, machines.reserve(15..30, 3)?);
    /// assert_eq!(machines.force_capacity(0..50, 4)?, [(later, Booking { span: 15..30, units: 3 })]);
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn force_capacity(
        &mut self,
        span: Range<u64>,
        capacity: u64,
    ) -> Result<Vec<(BookingId, Booking)>, Refusal> {
        let (span, capacity) = (self.inside(span)?, checked_capacity(capacity)?);
        self.replace_capacity(span.clone(), capacity);
        // Each booking joins the heap once, when the sweep has passed its start.
        let (mut begun, mut swept, mut cancelled) = (BinaryHeap::new(), 0, Vec::new());
        while let Some(at) = self.free.search(span.clone(), |seen| seen.min < 0) {
            begun.extend(
                self.ledger
                    .lasting_past(at, swept..at + 1)
                    .map(|(id, booking)| (id, booking.span.end)),
            );
            swept = at + 1;
            let (id, _) = std::iter::from_fn(|| begun.pop())
                .find(|&(_, end)| end > at)
                .expect("something is booked at an overbooked instant");
            cancelled.extend(self.cancel(id).map(|booking| (id, booking)));
        }
        Ok(cancelled)
    }

    /// What is free goes negative where more is booked.
    fn replace_capacity(&mut self, span: Range<u64>, capacity: i64) {
        for Run { range, value: old } in self.capacity.runs(span.clone()) {
            self.free.update(range, capacity - old);
        }
        self.capacity.fill(span, capacity);
    }
}
