//! Replays one group's arrivals against a capacity.

use super::lanes::Lanes;
use super::outcome::WhenFull;
use super::room::Room;
use crate::int::u256::U256;
use crate::profile::data::{Arrival, Line};
use crate::profile::error::Error;
use std::ops::Range;

pub(super) struct Replay<'a> {
    pub(super) line: Line<'a>,
    pub(super) window: Range<i64>,
    /// Whether the end of that was given. The default one counts even a row at its very end.
    pub(super) is_cut: bool,
    /// Where the axis ends. Times are wider than positions here, since the decimal places of those may
    /// leave no room for a wait.
    pub(super) limit: i128,
}

/// What a replay comes to, in the units of the weights and of the axis.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub(super) turned_away: u64,
    /// Weights times lengths.
    pub(super) used: U256,
    /// Those that are not 0.
    pub(super) waits: Vec<i128>,
}

impl Replay<'_> {
    /// Those that can take room in the window, or hold up one that does. One with no start arrives when
    /// the window starts, so it must not have gone by then.
    #[inline]
    fn arrivals(&self) -> impl Iterator<Item = Arrival> + '_ {
        let in_time =
            self.line.iter().take_while(|own| !self.is_cut || own.span.start < self.window.end);
        in_time.filter(|own| own.has_start || own.span.end > self.window.start)
    }

    /// Earlier ones only take room.
    #[inline]
    fn counts(&self, arrival: &Arrival) -> bool {
        arrival.span.start >= self.window.start || !arrival.has_start
    }

    pub(super) fn counted(&self) -> u64 {
        self.arrivals().filter(|own| self.counts(own)).count() as u64
    }

    /// How much of the window lies from `start` to `end`.
    #[inline]
    fn overlap(&self, start: i128, end: i128) -> u64 {
        (end.min(self.window.end.into()) - start.max(self.window.start.into())).max(0) as u64
    }

    pub(super) fn against(&self, capacity: i128, when_full: WhenFull) -> Result<Record, Error> {
        let (mut room, mut record) = (Room::new(capacity), Record::default());
        for arrival in self.arrivals().filter(|own| !own.span.is_empty() && own.weight > 0) {
            let Arrival { span: Range { start, end }, weight, has_start, has_end } = arrival;
            let patience = if when_full == WhenFull::Wait { i128::MAX } else { start.into() };
            let Some(freed) = room.clear(weight, patience) else {
                record.turned_away += u64::from(self.counts(&arrival));
                continue;
            };
            let arrived = i128::from(if has_start { start } else { self.window.start });
            let wait = freed.max(arrived) - arrived;
            let leaves = has_end.then_some(i128::from(end) + wait);
            if wait > 0 && leaves.is_some_and(|end| end > self.limit) {
                return Err(Error::WaitOffAxis);
            }
            room.hold(weight, leaves);
            let stay = self.overlap(arrived + wait, leaves.unwrap_or(i128::MAX));
            record.used = record.used + U256::unsigned(weight as u128).times(stay);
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
        for arrival in self.arrivals() {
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
            record.used = record.used + U256::unsigned(busy.into());
            records.push(record.clone());
        }
        records
    }
}
