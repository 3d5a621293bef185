//! What a calendar holds, and its horizon.

use super::ledger::Ledger;
use super::refusal::Refusal;
use crate::int::{MinMax, MinMaxSummary};
use crate::SparseTree;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

/// Bookings of a limited capacity over time, which never add up to more than it.
///
/// Times are in any unit you choose, and spans are half-open. In the costs below, n counts the
/// bookings and the changes of capacity. Two calendars are equal if their horizons, capacities and
/// bookings are. The [module](super) has a guide.
#[derive(Clone)]
pub struct Calendar {
    /// Both trees end where the horizon does, and are 0 before it starts.
    pub(super) capacity: SparseTree<MinMax>,
    pub(super) free: SparseTree<MinMax>,
    pub(super) start: u64,
    pub(super) ledger: Ledger,
    pub(super) next_id: u64,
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

    /// Moves the horizon's end forward to `end`, with `capacity` units in the new part. An earlier
    /// end does nothing. Takes O(log n).
    ///
    /// # Errors
    ///
    /// [`CapacityTooLarge`](Refusal::CapacityTooLarge).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut rooms = Calendar::new(0..365, 2);
    /// rooms.extend_to(730, 3)?;
    /// assert_eq!((rooms.horizon(), rooms.available(365..730)), (0..730, Ok(3)));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn extend_to(&mut self, end: u64, capacity: u64) -> Result<(), Refusal> {
        if end > self.horizon().end {
            let capacity = checked_capacity(capacity)?;
            self.capacity.resize(end, capacity);
            self.free.resize(end, capacity);
        }
        Ok(())
    }

    /// Moves the horizon's start forward to `time`, or to its end if that is sooner. Bookings that
    /// have ended by then are dropped and their memory freed; one that is under way keeps its span.
    /// Takes O(log n), and that again for each booking dropped.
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

    pub(super) fn inside(&self, span: Range<u64>) -> Result<Range<u64>, Refusal> {
        check_not_empty(&span, 1)?;
        let inside = self.start <= span.start && span.end <= self.horizon().end;
        inside.then_some(span).ok_or(Refusal::OutsideHorizon)
    }

    /// The part of `span` that has not been forgotten.
    pub(super) fn remaining(&self, span: &Range<u64>) -> Range<u64> {
        span.start.max(self.start)..span.end
    }

    /// The part of `span` that is inside the horizon.
    pub(super) fn clipped(&self, span: Range<u64>) -> Range<u64> {
        let start = span.start.clamp(self.start, self.horizon().end);
        start..span.end.clamp(start, self.horizon().end)
    }
}

pub(super) fn checked_capacity(capacity: u64) -> Result<i64, Refusal> {
    capacity.try_into().map_err(|_| Refusal::CapacityTooLarge)
}

pub(super) fn check_not_empty(span: &Range<u64>, units: u64) -> Result<(), Refusal> {
    if span.is_empty() || units == 0 {
        return Err(Refusal::Empty);
    }
    Ok(())
}

// Between calls neither tree is negative, and no span asked about is empty.
pub(super) fn least(units: &MinMaxSummary) -> u64 {
    units.min as u64
}

pub(super) fn greatest(units: &MinMaxSummary) -> u64 {
    units.max as u64
}

impl PartialEq for Calendar {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start
            && self.capacity == other.capacity
            && self.ledger.in_order().eq(other.ledger.in_order())
    }
}

impl Eq for Calendar {}

impl fmt::Debug for Calendar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Calendar")
            .field("horizon", &self.horizon())
            .field("capacity", &self.capacity)
            .field("bookings", &BTreeMap::from_iter(self.ledger.in_order()))
            .finish()
    }
}
