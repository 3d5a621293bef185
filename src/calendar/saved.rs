//! A calendar as `serde` saves it. What is free is not saved: loading books everything again.

use super::book::ID_LIMIT;
use super::booking::BookingId;
use super::state::Calendar;
use crate::tree::saved::{Sequence, Version1};
use crate::Run;
use serde::{de, Deserialize, Deserializer, Serialize, Serializer};
use std::ops::Range;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Calendar")]
struct Saved<Capacity, Bookings> {
    version: Version1,
    horizon: Range<u64>,
    capacity: Capacity,
    bookings: Bookings,
    next_id: u64,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    id: BookingId,
    span: Range<u64>,
    units: u64,
}

/// Saves `version`, `horizon`, the runs of `capacity`, `bookings` and `next_id`.
impl Serialize for Calendar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let capacity = Sequence(|| self.capacity(self.horizon()));
        let bookings = Sequence(|| {
            self.bookings().map(|(id, booking)| Entry {
                id,
                span: booking.span.clone(),
                units: booking.units,
            })
        });
        Saved {
            version: Version1,
            horizon: self.horizon(),
            capacity,
            bookings,
            next_id: self.next_id,
        }
        .serialize(serializer)
    }
}

/// Refuses an unknown version, and anything that a calendar could not have held.
impl<'de> Deserialize<'de> for Calendar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        restore(Saved::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

fn restore(saved: Saved<Vec<Run<u64, u64>>, Vec<Entry>>) -> Result<Calendar, String> {
    let Saved { horizon, next_id, .. } = saved;
    if horizon.start > horizon.end {
        return Err(format!("horizon {horizon:?} ends before it starts"));
    }
    if next_id > ID_LIMIT {
        return Err(format!("next_id {next_id} is past the limit of {ID_LIMIT}"));
    }
    let mut calendar = Calendar { next_id, ..Calendar::new(horizon.clone(), 0) };

    let mut covered = horizon.start;
    for Run { range, value } in saved.capacity {
        if range.start != covered {
            return Err(format!("capacity over {range:?} should start at {covered}"));
        }
        covered = range.end;
        calendar
            .set_capacity(range.clone(), value)
            .map_err(|refusal| format!("capacity over {range:?}: {refusal}"))?;
    }
    if covered != horizon.end {
        return Err(format!("capacity ends at {covered}, but the horizon at {}", horizon.end));
    }

    for Entry { id, span, units } in saved.bookings {
        if u64::from(id) >= next_id || calendar.get(id).is_some() {
            return Err(format!(
                "booking {id}: ids must differ, and be less than next_id, {next_id}"
            ));
        }
        calendar
            .insert(id, span, units)
            .map_err(|refusal| format!("booking {id} cannot be held: {refusal}"))?;
    }
    Ok(calendar)
}
