//! Several changes, of which all stand or none.

use super::booking::{Booking, BookingId};
use super::refusal::Refusal;
use super::state::Calendar;
use std::ops::{Deref, Range};

/// Changes to a calendar that are undone unless they are committed, even by a panic.
///
/// It reads as the calendar does, with its changes made. A refused call changes nothing, and leaves
/// the transaction open. Each call costs what the calendar's does, and so does undoing it.
///
/// # Examples
///
/// ```
/// # use rangefold::calendar::{Calendar, Refusal};
/// let mut room = Calendar::new(0..24, 1);
/// let (first, second) = (room.reserve(9..10, 1)?, room.reserve(10..11, 1)?);
///
/// let mut swap = room.begin();
/// swap.cancel(first);
/// swap.amend(second, 9..10, 1)?;
/// swap.insert(first, 10..11, 1)?;
/// swap.commit();
/// assert!(room.overlapping(0..24).map(|(id, _)| id).eq([second, first]));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Debug)]
#[must_use = "dropping a transaction undoes it"]
pub struct Transaction<'a> {
    calendar: &'a mut Calendar,
    /// What each id stood for before it was changed, oldest first.
    undo: Vec<(BookingId, Option<Booking>)>,
}

impl Calendar {
    /// Starts a transaction. Takes O(1).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut room = Calendar::new(0..24, 1);
    /// let id = room.begin().reserve(9..12, 1)?; // never committed
    /// assert!(room.get(id).is_none() && room.reserve(9..12, 1)? > id);
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn begin(&mut self) -> Transaction<'_> {
        Transaction { calendar: self, undo: Vec::new() }
    }
}

impl Transaction<'_> {
    /// As [`Calendar::reserve`]. The id is never given again, even if this is undone.
    ///
    /// # Errors
    ///
    /// Those of [`Calendar::reserve`].
    pub fn reserve(&mut self, span: Range<u64>, units: u64) -> Result<BookingId, Refusal> {
        self.calendar.reserve(span, units).inspect(|&id| self.undo.push((id, None)))
    }

    /// As [`Calendar::insert`]. Later ids stay higher than this one, even if it is undone.
    ///
    /// # Errors
    ///
    /// Those of [`Calendar::insert`].
    pub fn insert(&mut self, id: BookingId, span: Range<u64>, units: u64) -> Result<(), Refusal> {
        self.calendar.insert(id, span, units).map(|()| self.undo.push((id, None)))
    }

    /// As [`Calendar::amend`].
    ///
    /// # Errors
    ///
    /// Those of [`Calendar::amend`].
    pub fn amend(&mut self, id: BookingId, span: Range<u64>, units: u64) -> Result<(), Refusal> {
        let old = self.calendar.ledger.get(id).cloned();
        self.calendar.amend(id, span, units).map(|()| self.undo.push((id, old)))
    }

    /// As [`Calendar::cancel`].
    pub fn cancel(&mut self, id: BookingId) -> Option<Booking> {
        self.calendar.cancel(id).inspect(|old| self.undo.push((id, Some(old.clone()))))
    }

    /// Keeps the changes. It cannot fail, so transactions on several calendars stand together.
    pub fn commit(mut self) {
        self.undo.clear();
    }
}

impl Deref for Transaction<'_> {
    type Target = Calendar;

    fn deref(&self) -> &Calendar {
        self.calendar
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        while let Some((id, old)) = self.undo.pop() {
            self.calendar.cancel(id);
            if let Some(Booking { span, units }) = old {
                self.calendar
                    .insert(id, span, units)
                    .expect("all later changes are undone, so it fits as it did");
            }
        }
    }
}
