use fastrand::Rng;
use rangefold::calendar::{Booking, BookingId, Calendar, Refusal};
use std::collections::BTreeMap;
use std::ops::Range;

fn booked(capacity: u64, taken: &[(Range<u64>, u64)]) -> Calendar {
    let mut calendar = Calendar::new(0..100, capacity);
    for (span, units) in taken {
        calendar.reserve(span.clone(), *units).unwrap();
    }
    calendar
}

#[test]
fn the_peak_counts_not_the_overlaps() {
    assert!(booked(2, &[(0..2, 1), (2..4, 1)]).reserve(0..4, 1).is_ok());
}

#[test]
fn bookings_may_touch_but_not_cover() {
    let mut calendar = booked(1, &[(10..20, 1)]);
    assert_eq!(calendar.reserve(5..25, 1), Err(Refusal::Full { at: 10, free: 0 }));
    assert!(calendar.reserve(20..30, 1).is_ok() && calendar.reserve(0..10, 1).is_ok());
}

#[test]
fn earliest_skips_gaps_that_are_too_short() {
    let calendar = booked(1, &[(0..3, 1), (5..9, 1), (12..20, 1)]);
    assert_eq!((calendar.earliest(0, 3, 1), calendar.earliest(0, 4, 1)), (Ok(9), Ok(20)));
}

#[test]
fn a_span_past_the_horizon_is_not_cut_short() {
    assert_eq!(booked(1, &[]).reserve(90..110, 1), Err(Refusal::OutsideHorizon));
}

#[test]
fn new_capacity_keeps_the_bookings() {
    let mut calendar = booked(4, &[(0..10, 3)]);
    calendar.set_capacity(0..10, 6).unwrap();
    assert_eq!(calendar.available(0..10), Ok(3));
}

#[test]
#[should_panic(expected = "capacity 9223372036854775808 is past the limit")]
fn too_large_a_capacity_panics() {
    Calendar::new(0..1, 1 << 63);
}

#[test]
#[should_panic(expected = "horizon 2..1 ends before it starts")]
fn a_reversed_horizon_panics() {
    Calendar::new(Range { start: 2, end: 1 }, 1);
}

/// A cell of capacity for each instant.
struct Model {
    horizon: Range<u64>,
    capacity: BTreeMap<u64, u64>,
    bookings: BTreeMap<BookingId, Booking>,
}

impl Model {
    fn booked(&self, time: u64, except: Option<BookingId>) -> u64 {
        let others = self
            .bookings
            .iter()
            .filter(|(&id, booking)| Some(id) != except && booking.span.contains(&time));
        others.map(|(_, booking)| booking.units).sum()
    }

    fn check(&self, span: &Range<u64>, units: u64) -> Result<(), Refusal> {
        match span {
            _ if span.is_empty() || units == 0 => Err(Refusal::Empty),
            _ if span.clone().any(|time| !self.horizon.contains(&time)) => {
                Err(Refusal::OutsideHorizon)
            }
            _ => Ok(()),
        }
    }

    fn admits(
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

    fn amend(&mut self, id: BookingId, span: Range<u64>, units: u64) -> Result<(), Refusal> {
        let old = self.bookings.get(&id).ok_or(Refusal::UnknownBooking)?;
        let keeps_start = span.start == old.span.start && span.contains(&self.horizon.start);
        self.admits(
            if keeps_start { self.horizon.start..span.end } else { span.clone() },
            units,
            Some(id),
        )?;
        self.bookings.insert(id, Booking { span, units });
        Ok(())
    }

    fn earliest(&self, not_before: u64, duration: u64, units: u64) -> Result<u64, Refusal> {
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
        let fits = |&start: &u64| {
            start
                .checked_add(duration)
                .is_some_and(|end| self.admits(start..end, units, None).is_ok())
        };
        times.find(fits).ok_or(Refusal::NoSlot)
    }

    fn set_capacity(&mut self, span: Range<u64>, capacity: u64) -> Result<(), Refusal> {
        self.check(&span, 1)?;
        i64::try_from(capacity).map_err(|_| Refusal::CapacityTooLarge)?;
        if let Some(at) = span.clone().find(|&time| self.booked(time, None) > capacity) {
            return Err(Refusal::BelowBooked { at });
        }
        self.capacity.extend(span.map(|time| (time, capacity)));
        Ok(())
    }
}

#[test]
fn every_method_matches_a_cell_for_each_instant() {
    let mut rng = Rng::with_seed(21);
    for (base, scale) in
        [(0, 1), (u64::MAX - 90, 1), (7, i64::MAX as u64 / 5)].into_iter().cycle().take(45)
    {
        let horizon = base + 3..base + rng.u64(85..=90);
        let mut calendar = Calendar::new(horizon.clone(), 4 * scale);
        let capacity = horizon.clone().map(|time| (time, 4 * scale)).collect();
        let mut model = Model { horizon, capacity, bookings: BTreeMap::new() };
        let mut ids = vec![BookingId::from(u64::MAX)];
        for step in 0..400 {
            let (id, before) =
                (ids[rng.usize(ids.len().saturating_sub(20)..ids.len())], calendar.clone());
            let start = model
                .bookings
                .get(&id)
                .filter(|_| rng.bool())
                .map_or(base + rng.u64(..=90), |booking| booking.span.start);
            let span = start..start.saturating_add(rng.u64(..25)).saturating_sub(2);
            let units = scale * rng.choice([0, 1, 1, 1, 2, 3, 5, 6]).unwrap();
            let outcome = match rng.u8(..12) {
                0..=4 => {
                    let outcome = calendar.reserve(span.clone(), units);
                    assert_eq!(outcome.map(drop), model.admits(span.clone(), units, None));
                    outcome.map(|id| {
                        assert!(!ids.contains(&id));
                        ids.push(id);
                        model.bookings.insert(id, Booking { span: span.clone(), units });
                    })
                }
                5..=7 => {
                    let outcome = calendar.amend(id, span.clone(), units);
                    assert_eq!(outcome, model.amend(id, span.clone(), units));
                    outcome
                }
                8 | 9 => {
                    let outcome = calendar.set_capacity(span.clone(), units);
                    assert_eq!(outcome, model.set_capacity(span.clone(), units));
                    outcome
                }
                10 => {
                    assert_eq!(calendar.cancel(id), model.bookings.remove(&id));
                    Ok(())
                }
                _ => {
                    let time = base + rng.u64(..=(step / 4).min(90));
                    calendar.forget_before(time);
                    model.horizon.start = time.clamp(model.horizon.start, model.horizon.end);
                    model.bookings.retain(|_, booking| booking.span.end > time);
                    Ok(())
                }
            };
            assert!(outcome.is_ok() || calendar == before);
            assert_eq!(
                (calendar.horizon(), calendar.get(id)),
                (model.horizon.clone(), model.bookings.get(&id))
            );
            assert!(calendar
                .bookings()
                .eq(model.bookings.iter().map(|(&id, booking)| (id, booking))));
            let free = |span: Range<u64>| {
                span.map(|time| model.capacity[&time] - model.booked(time, None)).min().unwrap()
            };
            assert_eq!(
                calendar.available(span.clone()),
                model.check(&span, 1).map(|()| free(span))
            );
            let duration = rng.u64(..12);
            assert_eq!(
                calendar.earliest(start, duration, units),
                model.earliest(start, duration, units)
            );
        }
    }
}
