//! Rows that ask for room, and the questions that they answer.

use super::lanes::Lanes;
use super::outcome::{Capacity, Outcome, Waits, WhenFull};
use super::replay::{Record, Replay};
use crate::profile::answer::{whole_windows, MAX_ROWS};
use crate::profile::data::{Arrivals, By};
use crate::profile::error::{require, Error};
use crate::profile::{Axis, Fixed, Intervals, Key, Note};
use std::fmt;
use std::ops::Range;

/// Some [`Intervals`] as rows that each ask for their weight in room. Unlike a profile, it keeps them
/// apart. The [module](crate::profile#capacity-planning) has an example.
///
/// They arrive in order of start, and ties in the order in which they were given. What ends at an
/// instant makes room for what starts then. One with no start arrives when the window starts, before
/// all others.
#[derive(Clone)]
pub struct Demand {
    pub(crate) arrivals: Arrivals,
    is_apart: bool,
}

impl Intervals {
    /// Takes them as the whole demand for some capacity.
    ///
    /// # Errors
    ///
    /// If an interval or the window is reversed or off the axis, if the columns do not fit together,
    /// if a weight is negative, if they are [distinct](Self::distinct), or if the axis is a clock.
    pub fn demand(self, axis: Axis) -> Result<Demand, Error> {
        Ok(Demand { arrivals: Arrivals::new(self, axis)?, is_apart: false })
    }
}

impl Demand {
    /// Replays each group against each of `capacities`, which it has to itself. Nobody who is turned
    /// away comes back. A row of no length, or of weight 0, is served at once.
    ///
    /// Each capacity takes O(n log n); but if the rows weigh 1 and leave, one replay serves them all.
    ///
    /// # Errors
    ///
    /// If a wait leaves the axis, or if a question of the [whole](crate::profile::Periods::Whole)
    /// window would fail.
    pub fn what_if(
        &self,
        capacities: &[Capacity],
        when_full: WhenFull,
    ) -> Result<Vec<Outcome>, Error> {
        let profile = &self.arrivals.profile;
        require(
            self.keys().len().saturating_mul(capacities.len()) <= MAX_ROWS,
            Error::TooManyOutcomes,
        )?;
        let has_lanes = when_full == WhenFull::Leave && !self.arrivals.are_weighted();
        let mut outcomes = Vec::new();
        for (group, window) in whole_windows(profile, self.is_apart)?.into_iter().enumerate() {
            let (line, is_cut) = (self.arrivals.line(group), profile.window[1].is_some());
            let replay = Replay { line, window, is_cut, limit: self.limit() };
            let counted = replay.counted();
            let by_lanes = if has_lanes { replay.by_lanes() } else { Vec::new() };
            for capacity in capacities.iter().map(|capacity| capacity.amount()) {
                let units = capacity.floor(self.arrivals.places).unwrap_or(i128::MAX);
                let Record { turned_away, used, mut waits } = match has_lanes {
                    true => by_lanes[units.min(by_lanes.len() as i128 - 1) as usize].clone(),
                    false => replay.against(units, when_full)?,
                };
                outcomes.push(Outcome {
                    group,
                    capacity,
                    arrivals: counted,
                    turned_away,
                    utilisation: self
                        .area(capacity, &replay.window)
                        .map(|all| used.ratio(&[1]) / all),
                    waited: waits.len() as u64,
                    waits: Waits::new(counted - turned_away, &mut waits, self.axis().places()),
                });
            }
        }
        Ok(outcomes)
    }

    /// Returns the lane of each interval: the lowest, from 0, that is free in its group when it
    /// arrives. One of no length has none, and weights play no part. Takes O(n log n).
    ///
    /// The lanes are as few as the peak. A capacity of N turns a row away exactly if its lane is N or more.
    pub fn lanes(&self) -> Vec<Option<usize>> {
        let mut all = vec![None; self.arrivals.len()];
        for group in 0..self.keys().len() {
            let (line, mut lanes) = (self.arrivals.line(group), Lanes::new());
            for (number, arrival) in self.arrivals.numbers(&line).zip(line.iter()) {
                all[number] = lanes.take(&arrival.span);
            }
        }
        all
    }

    /// Gives the groups with the same first key a window of their own, as chromosomes have.
    #[must_use]
    pub fn apart(self) -> Self {
        Self { is_apart: true, ..self }
    }

    /// Returns its axis, with the places that its numbers came to.
    pub fn axis(&self) -> &Axis {
        self.arrivals.profile.axis()
    }

    /// Returns the span from the first time in its rows to the last, if they have any.
    pub fn extent(&self) -> Option<Range<i64>> {
        self.arrivals.profile.extent()
    }

    /// Returns the columns that it is grouped by.
    pub fn columns(&self) -> &[By] {
        self.arrivals.profile.columns()
    }

    /// Iterates over its groups in order, and gives each one's key in each column. With no columns
    /// there is one group.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &[Key]> {
        self.arrivals.profile.keys()
    }

    /// Returns what there was to say of its rows.
    pub fn notes(&self) -> &[Note] {
        self.arrivals.profile.notes()
    }

    /// Where the axis ends, in its own units.
    fn limit(&self) -> i128 {
        i128::from(*self.axis().limits().end()) * 10i128.pow(self.axis().places() as u32)
    }

    /// What `capacity` could serve in `window`, if that has any length.
    fn area(&self, capacity: Fixed, window: &Range<i64>) -> Option<f64> {
        let in_units = Fixed { places: capacity.places - self.arrivals.places, ..capacity };
        (!window.is_empty()).then(|| in_units.float() * window.end.abs_diff(window.start) as f64)
    }
}

impl fmt::Debug for Demand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Demand")
            .field("axis", self.axis())
            .field("groups", &self.keys().len())
            .field("rows", &self.arrivals.len())
            .finish_non_exhaustive()
    }
}
