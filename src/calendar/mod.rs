#![doc = include_str!("../../docs/calendar.md")]

mod booking;
mod refusal;
#[cfg(feature = "serde")]
mod saved;

pub use booking::{Booking, BookingId};
pub use refusal::Refusal;

use crate::int::{MinMax, MinMaxSummary};
use crate::{Run, SparseTree};
use booking::Ledger;
use std::fmt;
use std::ops::Range;

/// Bookings of a limited capacity over time, which never add up to more than it.
///
/// Times are in any unit you choose, and spans are half-open. In the costs below, n counts the
/// bookings and the changes of capacity. Two calendars are equal if their horizons, capacities and
/// bookings are. The [module](self) has a guide.
#[derive(Clone)]
pub struct Calendar {
    /// Both trees end where the horizon does, and are 0 before it starts.
    capacity: SparseTree<MinMax>,
    free: SparseTree<MinMax>,
    start: u64,
    ledger: Ledger,
    next_id: u64,
}

impl Calendar {
    /// Returns a calendar with no bookings, and `capacity` units throughout `horizon`. Takes O(1).
    ///
    /// # Panics
    ///
    /// If `horizon` is reversed, or `capacity` is past `i64::MAX`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::Calendar;
    /// assert_eq!(Calendar::new(0..24, 3).available(9..17), Ok(3));
    /// ```
    #[track_caller]
    pub fn new(horizon: Range<u64>, capacity: u64) -> Self {
        assert!(horizon.start <= horizon.end, "horizon {horizon:?} ends before it starts");
        let Ok(units) = i64::try_from(capacity) else {
            panic!("capacity {capacity} is past the limit of {}", i64::MAX)
        };
        let mut capacity = SparseTree::new(MinMax, horizon.end, units);
        capacity.fill(..horizon.start, 0);
        Self {
            free: capacity.clone(),
            capacity,
            start: horizon.start,
            ledger: Ledger::default(),
            next_id: 1,
        }
    }

    /// Books `units` throughout `span`. Takes O(log n).
    ///
    /// # Errors
    ///
    /// [`Empty`](Refusal::Empty), [`OutsideHorizon`](Refusal::OutsideHorizon),
    /// [`OverCapacity`](Refusal::OverCapacity) or [`Full`](Refusal::Full).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut room = Calendar::new(0..24, 1);
    /// room.reserve(9..12, 1)?;
    /// room.reserve(12..13, 1)?; // it starts as the other ends
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn reserve(&mut self, span: Range<u64>, units: u64) -> Result<BookingId, Refusal> {
        check_not_empty(&span, units)?;
        self.take(self.inside(span.clone())?, units)?;
        let id = BookingId::from(self.next_id);
        self.next_id += 1;
        self.ledger.insert(id, Booking { span, units });
        Ok(id)
    }

    /// Removes a booking and returns it, or `None` if there is none with `id`. Takes O(log n).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Booking, Calendar, Refusal};
    /// let mut room = Calendar::new(0..24, 1);
    /// let id = room.reserve(9..12, 1)?;
    /// assert_eq!(room.cancel(id), Some(Booking { span: 9..12, units: 1 }));
    /// assert_eq!(room.cancel(id), None);
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn cancel(&mut self, id: BookingId) -> Option<Booking> {
        let booking = self.ledger.remove(id)?;
        self.free.update(self.remaining(&booking.span), booking.units as i64);
        Some(booking)
    }

    /// Gives a booking a new span and units, or leaves it as it was. It is not counted against
    /// itself. Takes O(log n).
    ///
    /// One that began before the horizon's start may keep that start, if it still ends after it.
    ///
    /// # Errors
    ///
    /// [`UnknownBooking`](Refusal::UnknownBooking), or those of [`reserve`](Self::reserve).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut room = Calendar::new(0..24, 1);
    /// let id = room.reserve(9..12, 1)?;
    /// room.amend(id, 10..14, 1)?;
    /// assert_eq!(room.available(9..10), Ok(1));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn amend(&mut self, id: BookingId, span: Range<u64>, units: u64) -> Result<(), Refusal> {
        let old = self.get(id).ok_or(Refusal::UnknownBooking)?;
        check_not_empty(&span, units)?;
        let under_way = span.start == old.span.start && span.end > self.start;
        let wanted = self.inside(if under_way { self.remaining(&span) } else { span.clone() })?;
        let (held, held_units) = (self.remaining(&old.span), old.units as i64);
        self.free.update(held.clone(), held_units);
        self.take(wanted, units).inspect_err(|_| self.free.update(held, -held_units))?;
        self.ledger.insert(id, Booking { span, units });
        Ok(())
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

    /// Returns the earliest start, no sooner than `not_before` or the horizon, from which `units`
    /// are free for `duration`. Takes O(log n), and that again for each gap too short to use.
    ///
    /// # Errors
    ///
    /// [`Empty`](Refusal::Empty) if `duration` or `units` is 0;
    /// [`OverCapacity`](Refusal::OverCapacity) if instants remain from there on, but none has that
    /// capacity; otherwise [`NoSlot`](Refusal::NoSlot).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut room = Calendar::new(0..24, 1);
    /// room.reserve(2..9, 1)?;
    /// assert_eq!((room.earliest(0, 2, 1), room.earliest(0, 3, 1)), (Ok(0), Ok(9)));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn earliest(&self, not_before: u64, duration: u64, units: u64) -> Result<u64, Refusal> {
        check_not_empty(&(0..duration), units)?;
        let end = self.horizon().end;
        let mut from = not_before.clamp(self.start, end);
        if from < end && greatest(&self.capacity.fold(from..)) < units {
            return Err(Refusal::OverCapacity);
        }
        loop {
            let start = self.free.search(from.., |seen| greatest(seen) >= units);
            let start = start.filter(|start| end - start >= duration).ok_or(Refusal::NoSlot)?;
            match self.free.rsearch(start..start + duration, |seen| least(seen) < units) {
                Some(blocked) => from = blocked + 1,
                None => return Ok(start),
            }
        }
    }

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
        let span = self.inside(span)?;
        let capacity = i64::try_from(capacity).map_err(|_| Refusal::CapacityTooLarge)?;
        for Run { range, value: old } in self.capacity.runs(span.clone()) {
            if let Some(at) = self.free.search(range, |seen| seen.min < old - capacity) {
                return Err(Refusal::BelowBooked { at });
            }
        }
        for Run { range, value: old } in self.capacity.runs(span.clone()) {
            self.free.update(range, capacity - old);
        }
        self.capacity.fill(span, capacity);
        Ok(())
    }

    /// Moves the horizon's start forward to `time`, or to its end if that is sooner. Bookings that
    /// have ended by then are dropped and their memory freed; one that is under way keeps its span.
    /// Takes O(log n), amortised over what it drops.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut rooms = Calendar::new(0..24, 2);
    /// let (ended, under_way) = (rooms.reserve(8..10, 1)?, rooms.reserve(9..12, 1)?);
    /// rooms.forget_before(10);
    /// assert!(rooms.get(ended).is_none() && rooms.get(under_way).is_some());
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn forget_before(&mut self, time: u64) {
        let past = self.start..time.clamp(self.start, self.horizon().end);
        self.start = past.end;
        self.ledger.remove_ended(past.end);
        self.capacity.fill(past.clone(), 0);
        self.free.fill(past, 0);
    }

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
        self.ledger.by_id.get(&id)
    }

    /// Returns the times that can be booked. Takes O(1).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::Calendar;
    /// let mut room = Calendar::new(0..24, 1);
    /// room.forget_before(10);
    /// assert_eq!(room.horizon(), 10..24);
    /// ```
    pub fn horizon(&self) -> Range<u64> {
        self.start..self.free.len()
    }

    /// Iterates over the bookings, in the order in which they were made. Takes O(1) for each.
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
        self.ledger.by_id.iter().map(|(&id, booking)| (id, booking))
    }

    fn inside(&self, span: Range<u64>) -> Result<Range<u64>, Refusal> {
        check_not_empty(&span, 1)?;
        let inside = self.start <= span.start && span.end <= self.horizon().end;
        inside.then_some(span).ok_or(Refusal::OutsideHorizon)
    }

    /// The part of `span` that has not been forgotten.
    fn remaining(&self, span: &Range<u64>) -> Range<u64> {
        span.start.max(self.start)..span.end
    }

    fn take(&mut self, span: Range<u64>, units: u64) -> Result<(), Refusal> {
        if least(&self.free.fold(span.clone())) >= units {
            self.free.update(span, -(units as i64));
            return Ok(());
        }
        if least(&self.capacity.fold(span.clone())) < units {
            return Err(Refusal::OverCapacity);
        }
        let at = self
            .free
            .search(span, |seen| least(seen) < units)
            .expect("the fold saw such an instant");
        Err(Refusal::Full { at, free: least(&self.free.fold(at..=at)) })
    }
}

fn check_not_empty(span: &Range<u64>, units: u64) -> Result<(), Refusal> {
    if span.is_empty() || units == 0 {
        return Err(Refusal::Empty);
    }
    Ok(())
}

// Neither tree is ever negative, and no span asked about is empty.
fn least(units: &MinMaxSummary) -> u64 {
    units.min as u64
}

fn greatest(units: &MinMaxSummary) -> u64 {
    units.max as u64
}

impl PartialEq for Calendar {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start
            && self.capacity == other.capacity
            && self.ledger.by_id == other.ledger.by_id
    }
}

impl Eq for Calendar {}

impl fmt::Debug for Calendar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Calendar")
            .field("horizon", &self.horizon())
            .field("capacity", &self.capacity)
            .field("bookings", &self.ledger.by_id)
            .finish()
    }
}
