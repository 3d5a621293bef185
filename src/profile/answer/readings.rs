//! The level at given instants.

use super::plan::refuse_far_times;
use super::windows::MAX_ROWS;
use crate::load::in_order;
use crate::profile::error::{require, Error};
use crate::profile::{Fixed, Intervals, Key, Note, Profile};
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

/// The level of one group at one instant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// The number of its group, whose keys the [`Readings`] have.
    pub group: usize,
    /// The number of the interval that starts then.
    pub interval: usize,
    /// `None` if that has no start, or starts outside a window that was given.
    pub level: Option<Fixed>,
}

/// What [`Profile::at_starts`] finds.
pub struct Readings<'a> {
    /// With the groups that only the intervals have.
    profile: Cow<'a, Profile>,
    intervals: &'a Intervals,
    /// For each group of the intervals, those of the profile that it is asked of.
    asked: Vec<Range<usize>>,
    /// For each group of the profile: the places of its level, and that at each instant asked of it.
    levels: Vec<(i32, Vec<Option<i64>>)>,
    notes: Vec<Note>,
}

impl Profile {
    /// Returns the level at the start of each of `intervals`: with whatever starts then, and without
    /// whatever ends then. Their groups go as those of [regions](super::Periods::Regions) do.
    /// Each takes O(log n).
    ///
    /// # Errors
    ///
    /// If the groups do not suit, if some [starts are far](Error::FarTimes) from the other times, or
    /// if the readings would be more than both the intervals and 10^7.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::profile::{Axis, Intervals};
    /// let stays = Intervals::from_iter([0..10, 5..20, 10..12]);
    /// let patients = stays.clone().build(Axis::NUMBERS)?;
    /// let on_arrival = patients.at_starts(&stays)?;
    /// assert!(on_arrival.rows().map(|row| row.level).eq([1, 2, 2].map(|n| Some(n.into()))));
    /// # Ok::<(), rangefold::profile::Error>(())
    /// ```
    pub fn at_starts<'a>(&'a self, intervals: &'a Intervals) -> Result<Readings<'a>, Error> {
        refuse_far_times(self, false)?;
        let (mut profile, mut notes) = (Cow::Borrowed(self), Vec::new());
        let asked = intervals.find_groups(&mut profile, &mut notes)?;
        notes.extend(profile.is_empty().then_some(Note::NoRows));

        let mut counts = vec![0; asked.len()];
        (0..intervals.len()).for_each(|row| counts[intervals.group_of(row)] += 1);
        let rows = counts.iter().zip(&asked).map(|(count, groups)| count * groups.len());
        require(rows.sum::<usize>() <= MAX_ROWS.max(intervals.len()), Error::TooManyRows)?;

        // Each instant goes with its rank among those of its group.
        let mut instants = Vec::from_iter(counts.iter().map(|&count| Vec::with_capacity(count)));
        let (mut ranks, bounds) = (vec![0; asked.len()], profile.bounds());
        for (row, start) in intervals.starts().enumerate() {
            let own = intervals.group_of(row);
            let position = start.map(|start| profile.step_position(start));
            instants[own]
                .extend(position.filter(|at| bounds.contains(at)).map(|at| (at, ranks[own])));
            ranks[own] += 1;
        }

        let mut levels = vec![(0, Vec::new()); profile.keys().len()];
        for ((instants, groups), count) in instants.into_iter().zip(&asked).zip(counts) {
            let instants = in_order(instants);
            for group in groups.clone() {
                let level = profile.level(&profile.groups()[group], bounds.clone());
                let mut found = vec![None; count];
                let in_turn = level.load.levels_at(instants.iter().map(|instant| instant.0));
                instants.iter().zip(in_turn).for_each(|(&(_, rank), own)| found[rank] = Some(own));
                levels[group] = (level.places, found);
            }
        }
        Ok(Readings { profile, intervals, asked, levels, notes })
    }
}

impl Readings<'_> {
    /// Returns what there is to say of them.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Returns how many groups they have: the profile's, and any that only the intervals have.
    pub fn group_count(&self) -> usize {
        self.levels.len()
    }

    /// Returns the keys of a [reading's group](Reading::group), one for each column.
    ///
    /// # Panics
    ///
    /// If there is no such group.
    pub fn keys(&self, group: usize) -> &[Key] {
        self.profile.keys.get(group)
    }

    /// Iterates over them: in the intervals' order if those have groups, and otherwise group by group.
    pub fn rows(&self) -> Box<dyn Iterator<Item = Reading> + '_> {
        let reading = |group: usize, interval: usize, rank: usize| {
            let (places, levels) = &self.levels[group];
            let level = levels[rank].map(|level| Fixed { digits: level.into(), places: *places });
            Reading { group, interval, level }
        };
        let rows = 0..self.intervals.len();
        if !self.intervals.is_grouped() {
            let of_group = move |group| rows.clone().map(move |row| reading(group, row, row));
            return Box::new((0..self.group_count()).flat_map(of_group));
        }
        let mut ranks = vec![0; self.asked.len()];
        Box::new(rows.flat_map(move |row| {
            let own = self.intervals.group_of(row);
            let rank = ranks[own];
            ranks[own] += 1;
            self.asked[own].clone().map(move |group| reading(group, row, rank))
        }))
    }
}

impl fmt::Debug for Readings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Readings").field("profile", &self.profile).finish_non_exhaustive()
    }
}
