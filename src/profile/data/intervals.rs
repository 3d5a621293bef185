//! Gathers intervals, and puts them on one scale and in order of group.

use super::extent::Extent;
use super::fringe::Fringe;
use super::keys::{By, Grouping};
use super::numbers::{common_places, Numbers};
use super::profile::{Group, Profile};
use super::table::{Lack, Table};
use crate::profile::error::{require, Error};
use crate::profile::terms::time::DAY;
use crate::profile::terms::POSITION_PLACES;
use crate::profile::{Axis, Fixed, Key, Note};
use crate::simd::memory::advise_huge_pages;
use std::ops::{Range, RangeFrom, RangeTo};

/// Where an interval lies. An open end stays open, whatever window a question comes to.
///
/// It is also made from `start..end`, `start..` or `..end`, of integers or timestamps.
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

impl<T: Into<Fixed>> From<Range<T>> for Span {
    fn from(range: Range<T>) -> Self {
        Self::Closed(range.start.into(), range.end.into())
    }
}

impl<T: Into<Fixed>> From<RangeFrom<T>> for Span {
    fn from(range: RangeFrom<T>) -> Self {
        Self::NoEnd(range.start.into())
    }
}

impl<T: Into<Fixed>> From<RangeTo<T>> for Span {
    fn from(range: RangeTo<T>) -> Self {
        Self::NoStart(range.end.into())
    }
}

/// The rows from which a [`Profile`] is built. They are collected from ranges, or from pairs of a
/// span and a weight. The [module](crate::profile) has an example.
#[derive(Clone, Debug, Default)]
pub struct Intervals {
    /// Where a row lacks one of these, the other stands in for it.
    starts: Numbers<POSITION_PLACES>,
    ends: Numbers<POSITION_PLACES>,
    /// It gets its starts and ends once their scale is known.
    table: Table,
    pub(super) grouping: Grouping,
    window: [Option<Fixed>; 2],
    /// Whether each end was written as the last integer that counts.
    pub(crate) are_inclusive: bool,
    /// The first mistake, which waits for a method that can fail.
    mistake: Option<Error>,
}

impl<S: Into<Span>, W: Into<Fixed>> FromIterator<(S, W)> for Intervals {
    fn from_iter<I: IntoIterator<Item = (S, W)>>(rows: I) -> Self {
        let rows = rows.into_iter();
        let mut intervals = Self::with_capacity(rows.size_hint().0);
        rows.for_each(|(span, weight)| intervals.push(span.into(), weight.into()));
        intervals
    }
}

/// Each weighs 1.
impl<T: Into<Fixed>> FromIterator<Range<T>> for Intervals {
    fn from_iter<I: IntoIterator<Item = Range<T>>>(spans: I) -> Self {
        spans.into_iter().map(|span| (span, 1)).collect()
    }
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
        let row = self.len();
        let (start, end, lack) = match span {
            Span::Closed(start, end) => (start, end, Lack::Nothing),
            Span::NoEnd(start) => (start, start, Lack::End),
            Span::NoStart(end) => (end, end, Lack::Start),
            Span::NoDuration(start) => (start, start, Lack::Duration),
            Span::Throughout => (0.into(), 0.into(), Lack::Both),
        };
        let ends = self.starts.push(start).and(self.ends.push(end));
        if ends.and(self.table.describe(row, weight, lack)).is_none() {
            self.mistake.get_or_insert(Error::BadInterval(row));
        }
    }

    /// Returns how many there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.starts.digits.len()
    }

    /// Tells whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Gives a level of their own to those with the same one of `keys`, which has one for each
    /// interval. Called again, it splits the groups further.
    #[must_use]
    pub fn by(self, column: &str, keys: impl IntoIterator<Item: Into<Key>>) -> Self {
        let keys: Vec<Key> = keys.into_iter().map(Into::into).collect();
        self.grouped(Grouping::new(
            vec![By::new(column, Vec::new())],
            &keys,
            (0..keys.len()).collect(),
        ))
    }

    /// Does what [`by`](Self::by) does, for a front end that has numbered its keys.
    #[must_use]
    pub fn grouped(mut self, grouping: Grouping) -> Self {
        if grouping.rows.len() != self.len() {
            self.mistake.get_or_insert(Error::UnevenColumns);
        }
        Self { grouping: self.grouping.and(grouping), ..self }
    }

    /// Counts those of a group that have the same one of `tags` once, while they overlap. Every
    /// weight must then be 1.
    #[must_use]
    pub fn distinct(mut self, tags: Vec<usize>) -> Self {
        if tags.len() != self.len() {
            self.mistake.get_or_insert(Error::UnevenColumns);
        }
        Self { table: Table { tags, ..self.table }, ..self }
    }

    /// Gives either end of the window, which clips every answer. By default it runs from the first
    /// time to the last, and a little further for a row that is open from there. It is then widened to
    /// whole buckets or to hold the regions, but on a calendar no further than whole days.
    #[must_use]
    pub fn within(self, start: Option<Fixed>, end: Option<Fixed>) -> Self {
        Self { window: [start, end], ..self }
    }

    /// Sums them. Takes O(n log n).
    ///
    /// # Errors
    ///
    /// If an interval or the window is reversed or off the axis, if the columns do not fit together,
    /// or if the level overflows.
    pub fn build(self, axis: Axis) -> Result<Profile, Error> {
        self.arrange(axis).map(|(profile, _)| profile)?.summed()
    }

    /// A profile that is not yet summed; and the number that each of its rows had, if they moved.
    pub(super) fn arrange(self, axis: Axis) -> Result<(Profile, Vec<usize>), Error> {
        self.check()?;
        let (axis, rounded) = self.scale(axis);
        let (places, Grouping { keys, rows: group_of }) = (axis.places(), self.grouping);
        let units = |end: Fixed| end.units(places).ok_or(Error::WindowOffAxis);
        let [from, to] = self.window.map(|end| end.map(units).transpose());
        let window = [from?, to?];
        Profile::check_window(&axis, window)?;
        let own_places = self.starts.most_places().max(self.ends.most_places());
        let (starts, ends) = (self.starts.into_units(places), self.ends.into_units(places));
        let mut table = Table { starts, ends, ..self.table };

        let mut groups = vec![Group::EMPTY; keys.len()];
        measure(&table, &axis, &mut groups, &group_of)?;
        let fringe = Fringe::new(&table, &axis, own_places, self.are_inclusive.into());
        open_ends(&mut table);
        let mut numbers = Vec::new();
        if groups.len() > 1 {
            numbers = order(&mut groups, group_of);
            table.reorder(&numbers);
        }
        let notes = Vec::from_iter(rounded.then_some(Note::PositionsRounded(places)));
        Ok((Profile { fringe, notes, ..Profile::new(axis, window, table, keys, groups) }, numbers))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.mistake.clone().map_or(Ok(()), Err)?;
        let (len, Table { tags, .. }) = (self.len(), &self.table);
        let has_keys = self.grouping.keys.by.is_empty() || self.grouping.rows.len() == len;
        require(has_keys && [0, len].contains(&tags.len()), Error::UnevenColumns)?;
        require(tags.is_empty() || !self.table.is_weighted(), Error::WeightedDistinct)
    }

    #[inline]
    pub(crate) fn group_of(&self, row: usize) -> usize {
        self.grouping.rows.get(row).copied().unwrap_or(0)
    }

    /// That of each, if it has one.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Option<Fixed>> + '_ {
        (0..self.len()).map(|row| self.table.lack(row).has_start().then(|| self.starts.get(row)))
    }

    pub(crate) fn is_grouped(&self) -> bool {
        !self.grouping.keys.by.is_empty()
    }

    /// Their starts, and then their ends.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Fixed> + Clone + '_ {
        self.starts.iter().chain(self.ends.iter())
    }

    /// The span of each, if it has both ends.
    pub(super) fn closed(&self) -> impl Iterator<Item = Option<Range<Fixed>>> + '_ {
        let span = |row| self.starts.get(row)..self.ends.get(row);
        (0..self.len()).map(move |row| (self.table.lack(row) == Lack::Nothing).then(|| span(row)))
    }

    /// `axis` with as many places as the positions need and can have, and whether they need more.
    fn scale(&self, axis: Axis) -> (Axis, bool) {
        let Axis::Numbers { places } = axis else { return (axis, false) };
        let others = self.window.into_iter().flatten().chain([Fixed { digits: 0, places }]);
        let are_whole = self.starts.are_whole() && self.ends.are_whole();
        let (places, rounded) = match are_whole && others.clone().all(|number| number.places <= 0) {
            true => (0, false),
            false => common_places(self.positions().chain(others), POSITION_PLACES),
        };
        (Axis::Numbers { places }, rounded || self.starts.rounded || self.ends.rounded)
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

/// Moves the open ends as far as they go.
fn open_ends(table: &mut Table) {
    for (row, &lack) in table.lacks.iter().enumerate() {
        let (start, end) = (&mut table.starts[row], &mut table.ends[row]);
        if !lack.has_start() {
            *start = i64::MIN;
        }
        if !lack.has_end() {
            *end = i64::MAX;
        }
    }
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
