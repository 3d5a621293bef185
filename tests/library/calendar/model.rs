//! A calendar that looks at every instant.

use rangefold::calendar::{Booking, BookingId, Refusal};
use rangefold::Run;
use std::collections::BTreeMap;
use std::ops::Range;

/// A cell of capacity for each instant.
#[derive(Clone)]
pub struct Model {
    pub horizon: Range<u64>,
    pub capacity: BTreeMap<u64, u64>,
    pub bookings: BTreeMap<BookingId, Booking>,
}

impl Model {
    pub fn booked(&self, time: u64, except: Option<BookingId>) -> u64 {
        let others = self
            .bookings
            .iter()
            .filter(|(&id, booking)| Some(id) != except && booking.span.contains(&time));
        others.map(|(_, booking)| booking.units).sum()
    }

    pub fn check(&self, span: &Range<u64>, units: u64) -> Result<(), Refusal> {
        match span {
            _ if span.is_empty() || units == 0 => Err(Refusal::Empty),
            _ if span.clone().any(|time| !self.horizon.contains(&time)) => {
                Err(Refusal::OutsideHorizon)
            }
            _ => Ok(()),
        }
    }

    pub fn admits(
        &self,
        span: Range<u64>,
        units: u64,
        except: Option<BookingId>,
    ) -> Result<(), Refusal> {
        self.check(&span, units)?;
        if span.clone().any(|time| self.capacity[&time] < units) {
            return Err(Refusal::OverCapacity);
        }
        let mut free = span.map(|time| (time, self.capacity[&time] - self.booked(time, except)));
        free.find(|&(_, free)| free < units)
            .map_or(Ok(()), |(at, free)| Err(Refusal::Full { at, free }))
    }

    pub fn amend(&mut self, id: BookingId, span: Range<u64>, units: u64) -> Result<(), Refusal> {
        let old = self.bookings.get(&id).ok_or(Refusal::UnknownBooking)?;
        if span.start == old.span.start
            && !span.is_empty()
            && units > 0
            && span.end <= self.horizon.start
        {
            self.bookings.remove(&id);
            return Ok(());
        }
        let keeps_start = span.start == old.span.start && span.contains(&self.horizon.start);
        self.admits(
            if keeps_start { self.horizon.start..span.end } else { span.clone() },
            units,
            Some(id),
        )?;
        self.bookings.insert(id, Booking { span, units });
        Ok(())
    }

    pub fn insert(&mut self, id: BookingId, span: Range<u64>, units: u64) -> Result<(), Refusal> {
        if u64::from(id) >= i64::MAX as u64 || self.bookings.contains_key(&id) {
            return Err(Refusal::IdUnavailable);
        }
        let start =
            if span.contains(&self.horizon.start) { self.horizon.start } else { span.start };
        self.admits(start..span.end, units, None)?;
        self.bookings.insert(id, Booking { span, units });
        Ok(())
    }

    pub fn free(&self, time: u64) -> u64 {
        self.capacity[&time] - self.booked(time, None)
    }

    /// The maximal runs of `value` over the instants of `span` that are in the horizon.
    pub fn runs<T: PartialEq>(
        &self,
        span: &Range<u64>,
        value: impl Fn(u64) -> T,
    ) -> Vec<Run<u64, T>> {
        let times: Vec<u64> = self.horizon.clone().filter(|time| span.contains(time)).collect();
        let runs = times.chunk_by(|&a, &b| value(a) == value(b));
        runs.map(|run| Run { range: run[0]..run[run.len() - 1] + 1, value: value(run[0]) })
            .collect()
    }

    pub fn force_capacity(
        &mut self,
        span: Range<u64>,
        capacity: u64,
    ) -> Result<Vec<(BookingId, Booking)>, Refusal> {
        self.check(&span, 1)?;
        i64::try_from(capacity).map_err(|_| Refusal::CapacityTooLarge)?;
        let mut cancelled = Vec::new();
        for time in span {
            self.capacity.insert(time, capacity);
            while self.booked(time, None) > capacity {
                let (&id, _) = self
                    .bookings
                    .iter()
                    .rfind(|(_, booking)| booking.span.contains(&time))
                    .unwrap();
                cancelled.extend(self.bookings.remove_entry(&id));
            }
        }
        Ok(cancelled)
    }

    pub fn extend_to(&mut self, end: u64, capacity: u64) -> Result<(), Refusal> {
        for time in self.horizon.end..end {
            i64::try_from(capacity).map_err(|_| Refusal::CapacityTooLarge)?;
            self.capacity.insert(time, capacity);
            self.horizon.end += 1;
        }
        Ok(())
    }

    pub fn fits(&self, start: u64, duration: u64, units: u64) -> bool {
        start.checked_add(duration).is_some_and(|end| self.admits(start..end, units, None).is_ok())
    }

    pub fn earliest(&self, not_before: u64, duration: u64, units: u64) -> Result<u64, Refusal> {
        let mut times = self.horizon.clone().filter(|&time| time >= not_before);
        if duration == 0 || units == 0 {
            return Err(Refusal::Empty);
        } else if times
            .clone()
            .map(|time| self.capacity[&time])
            .max()
            .is_some_and(|most| most < units)
        {
            return Err(Refusal::OverCapacity);
        }
        times.find(|&start| self.fits(start, duration, units)).ok_or(Refusal::NoSlot)
    }

    pub fn set_capacity(&mut self, span: Range<u64>, capacity: u64) -> Result<(), Refusal> {
        self.check(&span, 1)?;
        i64::try_from(capacity).map_err(|_| Refusal::CapacityTooLarge)?;
        if let Some(at) = span.clone().find(|&time| self.booked(time, None) > capacity) {
            return Err(Refusal::BelowBooked { at });
        }
        self.capacity.extend(span.map(|time| (time, capacity)));
        Ok(())
    }
}
