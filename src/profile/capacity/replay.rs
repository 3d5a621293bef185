//! Replays one group's arrivals against a capacity.

use super::lanes::Lanes;
use super::outcome::WhenFull;
use super::room::Room;
use crate::profile::data::{Arrival, Line};
use crate::profile::error::Error;
use std::ops::Range;

pub(super) struct Replay<'a> {
    /// Up to the end of a given window.
    pub(super) line: Line<'a>,
    pub(super) window: Range<i64>,
    /// Where the axis ends. Times are wider than positions here, since the decimal places of those may
    /// leave no room for a wait.
    pub(super) limit: i128,
}

/// What a replay comes to, in the units of the weights and of the axis.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub(super) turned_away: u64,
    pub(super) used: Area,
    /// Those that are not 0.
    pub(super) waits: Vec<i128>,
}

/// An exact sum of weights times lengths.
#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    low: u128,
    carries: u64,
}

impl Area {
    #[inline]
    fn add(&mut self, area: u128) {
        let (low, carries) = self.low.overflowing_add(area);
        *self = Self { low, carries: self.carries + u64::from(carries) };
    }

    pub(super) fn float(self) -> f64 {
        self.carries as f64 * 2f64.powi(128) + self.low as f64
    }
}

impl Replay<'_> {
    /// The others only take room. One with no start arrives with the window, unless it has gone by then.
    #[inline]
    pub(super) fn counts(&self, Arrival { span, has_start, .. }: &Arrival) -> bool {
        span.start >= self.window.start || !has_start && span.end > self.window.start
    }

    /// How much of the window lies from `start` to `end`.
    #[inline]
    fn overlap(&self, start: i128, end: i128) -> u64 {
        (end.min(self.window.end.into()) - start.max(self.window.start.into())).max(0) as u64
    }

    pub(super) fn against(&self, capacity: i128, when_full: WhenFull) -> Result<Record, Error> {
        let (mut room, mut record) = (Room::new(capacity), Record::default());
        for arrival in self.line.iter().filter(|own| !own.span.is_empty() && own.weight > 0) {
            let Arrival { span: Range { start, end }, weight, has_start, has_end } = arrival;
            let patience = if when_full == WhenFull::Wait { i128::MAX } else { start.into() };
            let Some(freed) = room.clear(weight, patience) else {
                record.turned_away += u64::from(self.counts(&arrival));
                continue;
            };
            let arrived = i128::from(if has_start { start } else { self.window.start.min(end) });
            let wait = freed.max(arrived) - arrived;
            let leaves = has_end.then_some(i128::from(end) + wait);
            if wait > 0 && leaves.is_some_and(|end| end > self.limit) {
                return Err(Error::WaitOffAxis);
            }
            room.hold(weight, leaves);
            let stay = self.overlap(arrived + wait, leaves.unwrap_or(i128::MAX));
            record.used.add(weight as u128 * u128::from(stay));
            if wait > 0 && self.counts(&arrival) {
                record.waits.push(wait);
            }
        }
        Ok(record)
    }

    /// For rows that weigh 1 and leave: the record of a capacity of 0, of 1, and so on up to the peak.
    /// A capacity of N serves exactly the rows of the first N lanes.
    pub(super) fn by_lanes(&self) -> Vec<Record> {
        let (mut lanes, mut tallies) = (Lanes::new(), Vec::<(u64, u64)>::new());
        for arrival in self.line.iter() {
            let Some(lane) = lanes.take(&arrival.span) else { continue };
            if lane == tallies.len() {
                tallies.push((0, 0));
            }
            let (rows, busy) = &mut tallies[lane];
            *rows += u64::from(self.counts(&arrival));
            *busy += self.overlap(arrival.span.start.into(), arrival.span.end.into());
        }
        let turned_away = tallies.iter().map(|&(rows, _)| rows).sum();
        let mut record = Record { turned_away, ..Record::default() };
        let mut records = vec![record.clone()];
        for (rows, busy) in tallies {
            record.turned_away -= rows;
            record.used.add(busy.into());
            records.push(record.clone());
        }
        records
    }
}
