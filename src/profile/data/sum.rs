//! Adds and subtracts profiles. The rows of a sum are the steps of its operands, so it grows with
//! their distinct times and not with their intervals.

use super::profile::{Group, Profile};
use super::table::Table;
use super::tally::Tally;
use crate::profile::error::{require, Error};
use crate::profile::{Axis, Fixed};
use std::sync::Arc;

/// An operand that is not grouped is copied for each group, so small ones can make a huge sum.
const MAX_COPIED: usize = 50_000_000;

impl Profile {
    /// Returns the sum of the two levels. Groups are matched by number, and an absent one counts as 0.
    /// A profile that is not grouped applies to every group of the other. Takes O(n log n).
    ///
    /// # Errors
    ///
    /// [`Invalid`](Error::Invalid) if the axes, zones or given windows differ, or if the times of one
    /// that is not grouped, times the other's groups, pass 5·10^7; or [`Overflow`](Error::Overflow).
    pub fn plus(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, 1)
    }

    /// Likewise returns the difference, which has no arrivals or departures.
    ///
    /// # Errors
    ///
    /// Those of [`plus`](Self::plus).
    pub fn minus(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, -1)
    }

    /// Returns a profile that is `level` throughout, and can be added to this one.
    #[must_use]
    pub fn constant(&self, level: Fixed) -> Self {
        let mut table = Table::default();
        table.push_step(i64::MIN..i64::MAX, level);
        let group = Group { rows: 0..table.len(), tallies: Some(Arc::default()), ..Group::EMPTY };
        Self::new(self.axis.clone(), self.window, table, vec![group], false)
            .expect("one weight fits")
    }

    /// Returns it with other numbers for its groups, so that they match another's. Each new group is
    /// the old one that `groups` names, or else has no rows.
    #[must_use]
    pub fn regrouped(&self, groups: impl IntoIterator<Item = Option<usize>>) -> Self {
        let group = |old: Option<usize>| self.groups.get(old?).cloned();
        let groups = groups.into_iter().map(|old| group(old).unwrap_or(Group::EMPTY)).collect();
        Self { groups, is_grouped: true, ..self.clone() }
    }

    fn combined(&self, other: &Self, sign: i64) -> Result<Self, Error> {
        match (&self.axis, &other.axis) {
            (Axis::Numbers { .. }, Axis::Numbers { .. }) | (Axis::Clock, Axis::Clock) => {}
            (Axis::Time(a), Axis::Time(b)) => require(a == b, Error::Invalid("the zones differ"))?,
            _ => return Err(Error::Invalid("the axes differ: expected numbers in both, or times")),
        }
        let ((left, note), (right, _)) =
            (self.suiting(other.extremes())?, other.suiting(self.extremes())?);
        require(left.window == right.window, Error::Invalid("the given windows differ"))?;
        let is_difference = sign < 0 || left.is_difference || right.is_difference;
        let grouped = [&left, &right].into_iter().filter(|operand| operand.is_grouped);
        let count = grouped.map(|operand| operand.groups.len()).max();
        for shared in [&left, &right].into_iter().filter(|operand| !operand.is_grouped) {
            shared.check_copies(count.unwrap_or(1), !is_difference)?;
        }

        let (mut table, mut groups) = (Table::default(), Vec::new());
        for number in 0..count.unwrap_or(1) {
            let (first, mut extent) = (table.len(), Group::EMPTY.extent);
            let mut counts = [Vec::new(), Vec::new()];
            for (operand, sign) in [(&left, 1), (&right, sign)] {
                let own = if operand.is_grouped { number } else { 0 };
                let Some(group) = operand.groups.get(own) else { continue };
                extent = extent.join(group.extent);
                let level = operand.level(group, operand.bounds());
                for step in level.load.steps(operand.bounds()) {
                    let digits = step.value.checked_mul(sign).ok_or_else(|| Error::Overflow {
                        group: number,
                        at: left.axis.show(step.range.start),
                    })?;
                    table.push_step(step.range, Fixed { digits, places: level.places as u64 });
                }
                let tallies = operand.tallies(group, [!is_difference; 2]);
                for (counts, tally) in counts.iter_mut().zip(&*tallies) {
                    counts.extend(tally.counts().take_while(|_| !is_difference));
                }
            }
            let tallies = Some(Arc::new(counts.map(Tally::of_counts)));
            groups.push(Group { rows: first..table.len(), extent, level: None, tallies });
        }
        let mut sum = Self::new(left.axis.clone(), left.window, table, groups, count.is_some())?;
        sum.notes.extend(note);
        Ok(Self { is_difference, ..sum })
    }

    fn check_copies(&self, copies: usize, with_tallies: bool) -> Result<(), Error> {
        const TOO_MANY: Error = Error::Invalid(
            "a level with no groups is copied for each group of the other, and the copies would \
             pass the limit of 5·10^7 times; round its times, or take fewer groups at once",
        );
        let Some(group) = self.groups.first().filter(|_| copies > 1) else { return Ok(()) };
        let steps = self.level(group, self.bounds()).load.steps(self.bounds()).count();
        let tallies = self.tallies(group, [with_tallies; 2]);
        let events = tallies.iter().map(|tally| tally.times.chunk_by(i64::eq).count());
        let times = events.filter(|_| with_tallies).fold(steps, usize::max);
        require(times.saturating_mul(copies) <= MAX_COPIED, TOO_MANY)
    }
}
