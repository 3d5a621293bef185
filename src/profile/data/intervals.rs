//! Gathers intervals, and puts them on one scale and in order of group.

use super::extent::Extent;
use super::numbers::{common_places, Numbers};
use super::profile::{Group, Profile};
use super::table::{Lack, Table};
use crate::profile::error::{require, Error};
use crate::profile::time::DAY;
use crate::profile::{note, Axis, Fixed, Note};
use crate::simd::memory::advise_huge_pages;

/// Where an interval lies. An open end stays open, whatever window a question comes to.
#[derive(Clone, Copy, Debug)]
pub enum Span {
    /// From a start up to, but not including, an end.
    Closed(Fixed, Fixed),
    /// From this start on.
    NoEnd(Fixed),
    /// Until this end.
    NoStart(Fixed),
    /// It arrives here, but adds nothing and never departs.
    NoDuration(Fixed),
    /// Everywhere.
    Throughout,
}

/// The columns from which a [`Profile`] is built. The [module](crate::profile) has an example.
#[derive(Clone, Debug, Default)]
pub struct Intervals {
    /// Where a row lacks one of these, the other stands in for it.
    starts: Numbers,
    ends: Numbers,
    /// These two stop after the last row that needs them.
    weights: Numbers,
    lacks: Vec<Lack>,
    groups: Option<(usize, Vec<usize>)>,
    tags: Option<Vec<usize>>,
    window: [Option<Fixed>; 2],
}

impl Intervals {
    /// Returns none, with room for `rows`.
    pub fn with_capacity(rows: usize) -> Self {
        let mut intervals = Self::default();
        for column in [&mut intervals.starts.digits, &mut intervals.ends.digits] {
            column.reserve(rows);
            advise_huge_pages(column.spare_capacity_mut());
        }
        intervals
    }

    /// Adds one, which adds `weight` to the level throughout `span`.
    #[inline(always)]
    pub fn push(&mut self, span: Span, weight: Fixed) {
        let row = self.starts.digits.len();
        let (start, end, lack) = match span {
            Span::Closed(start, end) => (start, end, Lack::Nothing),
            Span::NoEnd(start) => (start, start, Lack::End),
            Span::NoStart(end) => (end, end, Lack::Start),
            Span::NoDuration(start) => (start, start, Lack::Duration),
            Span::Throughout => (0.into(), 0.into(), Lack::Both),
        };
        self.starts.push(start);
        self.ends.push(end);
        if lack != Lack::Nothing {
            self.lacks.resize(row, Lack::Nothing);
            self.lacks.push(lack);
        }
        if (weight.digits, weight.places) != (1, 0) {
            self.weights.digits.resize(row, 1);
            self.weights.push(weight);
        }
    }

    /// Puts them into `count` groups, each with a level of its own. `groups` has a number below
    /// `count` for each interval.
    #[must_use]
    pub fn grouped(self, count: usize, groups: Vec<usize>) -> Self {
        Self { groups: Some((count, groups)), ..self }
    }

    /// Counts those of a group that have the same one of `tags` once, while they overlap. Every
    /// weight must then be 1.
    #[must_use]
    pub fn distinct(self, tags: Vec<usize>) -> Self {
        Self { tags: Some(tags), ..self }
    }

    /// Gives either end of the window, which clips every answer. By default it runs from the first
    /// time to the last, widened to whole buckets or to hold the regions.
    #[must_use]
    pub fn within(self, start: Option<Fixed>, end: Option<Fixed>) -> Self {
        Self { window: [start, end], ..self }
    }

    /// Sums them. Takes O(n log n).
    ///
    /// # Errors
    ///
    /// [`BadInterval`](Error::BadInterval), [`EmptyWindow`](Error::EmptyWindow) or
    /// [`Overflow`](Error::Overflow); [`Invalid`](Error::Invalid) if the columns do not fit together.
    pub fn build(mut self, axis: Axis) -> Result<Profile, Error> {
        self.check_columns()?;
        let (axis, rounded) = self.scale(axis);
        let (len, places) = (self.starts.digits.len(), axis.places());
        let window = self.window.map(|end| end?.units(places));
        Profile::check_window(&axis, window)?;
        if !self.weights.digits.is_empty() {
            self.weights.digits.resize(len, 1);
        }
        if !self.lacks.is_empty() {
            self.lacks.resize(len, Lack::Nothing);
        }
        let mut table = Table {
            starts: self.starts.into_units(places),
            ends: self.ends.into_units(places),
            weights: self.weights,
            tags: self.tags.unwrap_or_default(),
            lacks: self.lacks,
        };

        let is_grouped = self.groups.is_some();
        let (count, group_of) = self.groups.unwrap_or((1, Vec::new()));
        let mut groups = vec![Group::EMPTY; count];
        measure(&table, &axis, &mut groups, &group_of)?;
        let unseen = open_ends(&mut table, window);
        if count > 1 {
            table.reorder(&order(&mut groups, group_of));
        }
        let mut profile = Profile::new(axis, window, table, groups, is_grouped)?;
        profile.notes.extend(rounded.then_some(Note::PositionsRounded(places)));
        profile.notes.extend(note::unseen(unseen));
        Ok(profile)
    }

    fn check_columns(&self) -> Result<(), Error> {
        let len = self.starts.digits.len();
        if let Some((count, groups)) = &self.groups {
            let fits = groups.len() == len && groups.iter().all(|group| group < count);
            require(fits, Error::Invalid("expected one of the groups for each interval"))?;
        }
        let fits = |tags: &Vec<usize>| tags.len() == len && self.weights.digits.is_empty();
        let expected = Error::Invalid("expected a tag, and a weight of 1, for each interval");
        require(self.tags.as_ref().is_none_or(fits), expected)
    }

    /// `axis` with as many places as the positions need and can have, and whether they need more.
    fn scale(&self, axis: Axis) -> (Axis, bool) {
        let Axis::Numbers { places } = axis else { return (axis, false) };
        let least = Fixed { digits: 0, places: places.max(0) as u64 };
        let others = self.window.into_iter().flatten().chain([least]);
        let are_whole = self.starts.are_whole() && self.ends.are_whole();
        if are_whole && others.clone().all(|number| number.places == 0) {
            return (Axis::Numbers { places: 0 }, false);
        }
        let all = self.starts.iter().chain(self.ends.iter()).chain(others);
        let (places, rounded) = common_places(all, Fixed::PLACES);
        (Axis::Numbers { places }, rounded)
    }
}

/// Checks each row, and gives each group its extent and as many rows as it has, from 0.
fn measure(
    table: &Table,
    axis: &Axis,
    groups: &mut [Group],
    group_of: &[usize],
) -> Result<(), Error> {
    let (limits, is_clock) = (axis.limits(), matches!(axis, Axis::Clock));
    for row in 0..table.len() {
        let span = table.span(row);
        let last = if is_clock { span.start.saturating_add(DAY) } else { i64::MAX };
        // A whole last day ends just past the calendar.
        let last = last.min(limits.end().saturating_add(DAY));
        if !limits.contains(&span.start) || !(span.start..=last).contains(&span.end) {
            return Err(Error::BadInterval(row));
        }
        let extent = match table.lack(row) {
            Lack::Both => Extent::NONE,
            Lack::Start => Extent { open: [1, 0], ..span.into() },
            Lack::End => Extent { open: [0, 1], ..span.into() },
            _ if is_clock && span.end > DAY => (0..DAY).into(),
            _ => span.into(),
        };
        let group = &mut groups[group_of.get(row).copied().unwrap_or(0)];
        group.extent = group.extent.join(extent);
        group.rows.end += 1;
    }
    Ok(())
}

/// Moves the open ends as far as they go. Returns how many such rows only touch each end of `window`.
fn open_ends(table: &mut Table, [from, to]: [Option<i64>; 2]) -> [usize; 2] {
    let mut unseen = [0; 2];
    for (row, &lack) in table.lacks.iter().enumerate() {
        let (start, end) = (&mut table.starts[row], &mut table.ends[row]);
        unseen[0] += usize::from(lack == Lack::Start && from == Some(*end));
        unseen[1] += usize::from(lack == Lack::End && to == Some(*start));
        if matches!(lack, Lack::Start | Lack::Both) {
            *start = i64::MIN;
        }
        if matches!(lack, Lack::End | Lack::Both) {
            *end = i64::MAX;
        }
    }
    unseen
}

/// The rows in order of group. Each group gets its own stretch of them.
fn order(groups: &mut [Group], group_of: Vec<usize>) -> Vec<usize> {
    let (mut order, mut taken) = (vec![0; group_of.len()], 0);
    for group in &mut *groups {
        (group.rows, taken) = (taken..taken, taken + group.rows.end);
    }
    for (row, group) in group_of.into_iter().enumerate() {
        let rows = &mut groups[group].rows;
        order[rows.end] = row;
        rows.end += 1;
    }
    order
}
