//! Makes, changes and cancels bookings.

use super::booking::{Booking, BookingId};
use super::refusal::Refusal;
use super::state::{check_not_empty, least, Calendar};
use std::ops::Range;

/// Ids are less than this, so that they and the next one fit a database's signed integers.
pub(super) const ID_LIMIT: u64 = i64::MAX as u64;

impl Calendar {
    /// Books `units` throughout `span`. Takes O(log n).
    ///
    /// # Errors
    ///
    /// [`Empty`](Refusal::Empty), [`OutsideHorizon`](Refusal::OutsideHorizon),
    /// [`OverCapacity`](Refusal::OverCapacity) or [`Full`](Refusal::Full); or
    /// [`IdUnavailable`](Refusal::IdUnavailable) once the last id has been given.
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
        let id = BookingId::from(self.next_id);
        if self.next_id >= ID_LIMIT {
            return Err(Refusal::IdUnavailable);
        }
        check_not_empty(&span, units)?;
        self.take(self.inside(span.clone())?, units)?;
        self.next_id += 1;
        self.ledger.insert(id, Booking { span, units });
        Ok(id)
    }

    /// Books `units` throughout `span` under your own `id`, as when rebuilding from a database.
    /// [`reserve`](Self::reserve) then gives only higher ids. Takes O(log n).
    ///
    /// It may have begun before the horizon's start, if it ends after that.
    ///
    /// # Errors
    ///
    /// [`IdUnavailable`](Refusal::IdUnavailable), or those of [`reserve`](Self::reserve).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut room = Calendar::new(10..100, 1);
    /// room.insert(7.into(), 5..20, 1)?;
    /// assert_eq!((room.available(10..20), room.reserve(20..30, 1)), (Ok(0), Ok(8.into())));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn insert(&mut self, id: BookingId, span: Range<u64>, units: u64) -> Result<(), Refusal> {
        if u64::from(id) >= ID_LIMIT || self.ledger.get(id).is_some() {
            return Err(Refusal::IdUnavailable);
        }
        check_not_empty(&span, units)?;
        let held = if span.end > self.start { self.remaining(&span) } else { span.clone() };
        self.take(self.inside(held)?, units)?;
        self.next_id = self.next_id.max(u64::from(id) + 1);
        self.ledger.insert(id, Booking { span, units });
        Ok(())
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
    /// One that began before the horizon's start may keep that start. If it then ends by the horizon's
    /// start, it is dropped as ended.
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
        let old = self.ledger.get(id).ok_or(Refusal::UnknownBooking)?;
        check_not_empty(&span, units)?;
        let keeps_start = span.start == old.span.start;
        if keeps_start && span.end <= self.start {
            self.cancel(id);
            return Ok(());
        }
        let wanted = self.inside(if keeps_start { self.remaining(&span) } else { span.clone() })?;
        let (held, held_units) = (self.remaining(&old.span), old.units as i64);
        self.free.update(held.clone(), held_units);
        self.take(wanted, units).inspect_err(|_| self.free.update(held, -held_units))?;
        self.ledger.insert(id, Booking { span, units });
        Ok(())
    }

    fn take(&mut self, span: Range<u64>, units: u64) -> Result<(), Refusal> {
        // Most bookings fit, and the least of the whole tree costs no walk, so try before asking.
        let amount = i64::try_from(units).map_err(|_| Refusal::OverCapacity)?;
        self.free.update(span.clone(), -amount);
        if self.free.fold(..).min >= 0 {
            return Ok(());
        }
        self.free.update(span.clone(), amount);
        if least(&self.capacity.fold(span.clone())) < units {
            return Err(Refusal::OverCapacity);
        }
        let at = self
            .free
            .search(span, |seen| least(seen) < units)
            .expect("the update overdrew such an instant");
        Err(Refusal::Full { at, free: least(&self.free.fold(at..=at)) })
    }
}
