//! Adds and subtracts profiles. The rows of a sum are the steps of its operands, so it grows with
//! their distinct times and not with their intervals.

use super::extent::Extent;
use super::level::Level;
use super::profile::{Group, Profile};
use super::table::Table;
use super::tally::Tally;
use crate::profile::error::{require, Error};
use crate::profile::{Axis, Fixed};
use std::sync::Arc;

/// An operand that is not grouped is copied for each group, so small ones can make a huge sum.
const MAX_COPIED: usize = 50_000_000;
const TOO_MANY_COPIED: Error = Error::Invalid(
    "a level with no groups is copied for each group of the other, and the copies would \
     pass the limit of 5·10^7 times; round its times, or take fewer groups at once",
);

/// What one group of an operand brings to a sum.
#[derive(Clone)]
struct Term {
    extent: Extent,
    level: Arc<Level>,
    /// A difference needs none.
    tallies: Arc<[Tally; 2]>,
}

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
        let shared = |operand: &Self| operand.shared_term(count.unwrap_or(1), is_difference);
        let operands = [(&left, shared(&left)?, 1), (&right, shared(&right)?, sign)];

        let (mut table, mut groups) = (Table::default(), Vec::new());
        for number in 0..count.unwrap_or(1) {
            let (first, mut extent) = (table.len(), Group::EMPTY.extent);
            let mut counts = [Vec::new(), Vec::new()];
            for &(operand, ref shared, sign) in &operands {
                let term = shared.clone().or_else(|| operand.term(number, is_difference));
                let Some(Term { extent: own, level, tallies }) = term else { continue };
                extent = extent.join(own);
                for step in level.load.steps(operand.bounds()) {
                    let digits = step.value.checked_mul(sign).ok_or_else(|| Error::Overflow {
                        group: number,
                        at: left.axis.show(step.range.start),
                    })?;
                    table.push_step(step.range, Fixed { digits, places: level.places as u64 });
                }
                for (counts, tally) in counts.iter_mut().zip(&*tallies) {
                    counts.extend(tally.counts());
                }
            }
            let tallies = Some(Arc::new(counts.map(Tally::of_counts)));
            groups.push(Group { rows: first..table.len(), extent, level: None, tallies });
        }
        let mut sum = Self::new(left.axis.clone(), left.window, table, groups, count.is_some())?;
        sum.notes.extend(note);
        Ok(Self { is_difference, ..sum })
    }

    fn term(&self, number: usize, is_difference: bool) -> Option<Term> {
        let group = self.groups.get(number)?;
        let tallies = if is_difference { Arc::default() } else { self.tallies(group, [true; 2]) };
        Some(Term { extent: group.extent, level: self.level(group, self.bounds()), tallies })
    }

    /// Its one term, with each time once, if that goes to several groups.
    fn shared_term(&self, copies: usize, is_difference: bool) -> Result<Option<Term>, Error> {
        let term = (!self.is_grouped && copies > 1).then(|| self.term(0, is_difference));
        let Some(term) = term.flatten() else { return Ok(None) };
        let tallies = term.tallies.each_ref().map(|all| Tally::of_counts(all.counts().collect()));
        let steps = term.level.load.steps(self.bounds()).count();
        let times = tallies.iter().map(|tally| tally.times.len()).fold(steps, usize::max);
        require(times.saturating_mul(copies) <= MAX_COPIED, TOO_MANY_COPIED)?;
        Ok(Some(Term { tallies: Arc::new(tallies), ..term }))
    }
}
