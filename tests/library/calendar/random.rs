//! Every method against the model.

use super::model::Model;
use fastrand::Rng;
use rangefold::calendar::{earliest_together, Booking, BookingId, Calendar, Refusal};
use std::collections::BTreeMap;
use std::ops::Range;

/// Draws arguments. Times lie in `base..=base + 90`, and units are multiples of `scale`.
struct Dice {
    rng: Rng,
    base: u64,
    scale: u64,
    /// All that were ever accepted, and one that cannot be.
    ids: Vec<BookingId>,
}

impl Dice {
    fn time(&mut self) -> u64 {
        self.base + self.rng.u64(..=90)
    }

    fn units(&mut self) -> u64 {
        self.scale * self.rng.choice([0, 1, 1, 1, 2, 3, 5, 6]).unwrap()
    }

    fn booking(&mut self, model: &Model) -> (BookingId, Range<u64>, u64) {
        let id = self.ids[self.rng.usize(self.ids.len().saturating_sub(20)..self.ids.len())];
        let own = model.bookings.get(&id).filter(|_| self.rng.bool());
        let start = own.map_or(self.time(), |booking| booking.span.start);
        (id, start..start.saturating_add(self.rng.u64(..25)).saturating_sub(2), self.units())
    }
}

/// Makes one change to the bookings of `$desk`, a calendar or a transaction.
macro_rules! change_bookings {
    ($desk:expr, $model:expr, $dice:expr) => {{
        let (id, span, units) = $dice.booking($model);
        match $dice.rng.u8(..11) {
            0..=4 => {
                let outcome = $desk.reserve(span.clone(), units);
                assert_eq!(outcome.map(drop), $model.admits(span.clone(), units, None));
                if let Ok(id) = outcome {
                    assert!($dice.ids[1..].iter().all(|&old| old < id));
                    $dice.ids.push(id);
                    $model.bookings.insert(id, Booking { span, units });
                }
            }
            5 | 6 => {
                let id = u64::from(id).saturating_add($dice.rng.u64(..3)).into();
                let outcome = $desk.insert(id, span.clone(), units);
                assert_eq!(outcome, $model.insert(id, span, units));
                $dice.ids.extend(outcome.map(|()| id));
            }
            7..=9 => {
                assert_eq!($desk.amend(id, span.clone(), units), $model.amend(id, span, units))
            }
            _ => assert_eq!($desk.cancel(id), $model.bookings.remove(&id)),
        }
    }};
}

fn transact(calendar: &mut Calendar, model: &mut Model, dice: &mut Dice) {
    let (before, mut changed) = (calendar.clone(), model.clone());
    let mut transaction = calendar.begin();
    for _ in 0..dice.rng.u8(..8) {
        let changed = &mut changed;
        change_bookings!(transaction, changed, dice);
    }
    compare(&transaction, &changed, dice);
    if dice.rng.bool() {
        transaction.commit();
        *model = changed;
    } else {
        drop(transaction);
        assert_eq!(*calendar, before);
    }
}

fn change(calendar: &mut Calendar, model: &mut Model, dice: &mut Dice, step: u64) {
    let (_, span, units) = dice.booking(model);
    match dice.rng.u8(..20) {
        0 | 1 => {
            assert_eq!(calendar.set_capacity(span.clone(), units), model.set_capacity(span, units))
        }
        2 => assert_eq!(
            calendar.force_capacity(span.clone(), units),
            model.force_capacity(span, units)
        ),
        3 => {
            let end = dice.time().min(model.horizon.end.saturating_add(4));
            assert_eq!(calendar.extend_to(end, units), model.extend_to(end, units));
        }
        4 | 5 => {
            let time = dice.base + dice.rng.u64(..=(step / 3).min(90));
            calendar.forget_before(time);
            model.horizon.start = time.clamp(model.horizon.start, model.horizon.end);
            model.bookings.retain(|_, booking| booking.span.end > time);
        }
        6 | 7 => transact(calendar, model, dice),
        _ => change_bookings!(calendar, model, dice),
    }
}

fn compare(calendar: &Calendar, model: &Model, dice: &mut Dice) {
    let ((id, span, units), duration) = (dice.booking(model), dice.rng.u64(..12));
    assert_eq!(
        (calendar.horizon(), calendar.get(id)),
        (model.horizon.clone(), model.bookings.get(&id))
    );
    let mut bookings: Vec<_> = model.bookings.iter().map(|(&id, booking)| (id, booking)).collect();
    assert!(calendar.bookings().eq(bookings.clone()));
    bookings.retain(|(_, booking)| span.clone().any(|time| booking.span.contains(&time)));
    bookings.sort_by_key(|(_, booking)| booking.span.start);
    assert!(calendar.overlapping(span.clone()).eq(bookings));

    let least = || span.clone().map(|time| model.free(time)).min().unwrap();
    assert_eq!(calendar.available(span.clone()), model.check(&span, 1).map(|()| least()));
    assert_eq!(
        calendar.earliest(span.start, duration, units),
        model.earliest(span.start, duration, units)
    );
    let span = if dice.rng.u8(..8) == 0 { 0..u64::MAX } else { span };
    assert!(calendar.capacity(span.clone()).eq(model.runs(&span, |time| model.capacity[&time])));
    assert!(calendar.availability(span.clone()).eq(model.runs(&span, |time| model.free(time))));
    let stretches = model.runs(&span, |time| model.free(time) >= units).into_iter();
    let slots = stretches.filter(|run| run.value && run.range.end - run.range.start >= duration);
    assert!(calendar.free_slots(span, duration, units).eq(slots.map(|run| run.range)));
}

fn compare_together(desks: &[(Calendar, Model); 2], dice: &mut Dice) {
    let (start, duration, step) = (dice.time(), dice.rng.u64(..6), dice.rng.u64(..8));
    let units = [dice.units(), dice.units()];
    let needs = || desks.iter().zip(units).filter(|&(_, units)| units > 0);
    let is_over = |((_, model), units): (&(Calendar, Model), u64)| {
        model.earliest(start, duration, units) == Err(Refusal::OverCapacity)
    };
    let expected = if needs().count() == 0 || duration == 0 || step == 0 {
        Err(Refusal::Empty)
    } else if needs().any(is_over) {
        Err(Refusal::OverCapacity)
    } else {
        let mut starts = (start..=dice.base + 90).step_by(step as usize);
        let fits =
            |&start: &u64| needs().all(|((_, model), units)| model.fits(start, duration, units));
        starts.find(fits).ok_or(Refusal::NoSlot)
    };
    let needs = [0, 1].map(|index| (&desks[index].0, units[index]));
    assert_eq!(earliest_together(&needs, start, duration, step), expected);
}

#[test]
fn every_method_matches_a_cell_for_each_instant() {
    let settings = [(0, 1), (u64::MAX - 90, 1), (7, i64::MAX as u64 / 5)];
    for ((base, scale), seed) in settings.into_iter().cycle().zip(0..24) {
        let mut dice = [0, 1].map(|half| Dice {
            rng: Rng::with_seed(2 * seed + half),
            base,
            scale,
            ids: vec![(i64::MAX as u64).into()],
        });
        let mut desks = [base + 3..base + 70, base..base + 90].map(|horizon| {
            let capacity = horizon.clone().map(|time| (time, 4 * scale)).collect();
            (
                Calendar::new(horizon.clone(), 4 * scale),
                Model { horizon, capacity, bookings: BTreeMap::new() },
            )
        });
        for step in 0..400 {
            for ((calendar, model), dice) in desks.iter_mut().zip(&mut dice) {
                change(calendar, model, dice, step);
                compare(calendar, model, dice);
                #[cfg(feature = "serde")]
                if step % 20 == 0 {
                    let saved = serde_json::to_string(calendar).unwrap();
                    assert_eq!(serde_json::from_str::<Calendar>(&saved).unwrap(), *calendar);
                }
            }
            compare_together(&desks, &mut dice[0]);
        }
    }
}
