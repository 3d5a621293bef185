//! The rows of each group in the order in which they arrive, with their weights on one scale.

use super::intervals::Intervals;
use super::numbers::common_places;
use super::profile::Profile;
use super::table::Table;
use crate::load::in_order;
use crate::profile::error::{require, Error};
use crate::profile::terms::WEIGHT_PLACES;
use crate::profile::{Axis, Note};
use std::ops::Range;

pub(crate) struct Arrival {
    /// It runs to the limit of `i64` on a side that is open.
    pub(crate) span: Range<i64>,
    pub(crate) weight: i64,
    pub(crate) has_start: bool,
    pub(crate) has_end: bool,
}

/// One group's rows in order of start: the open ones first, and ties in the intervals' order.
pub(crate) struct Line<'a> {
    table: &'a Table,
    /// The start of each, and its row of the table.
    order: Vec<(i64, usize)>,
    /// These are fetched ahead, since a replay would wait for each in turn.
    ends: Vec<i64>,
    /// Empty if each weighs 1.
    weights: Vec<i64>,
}

impl Line<'_> {
    /// Drops those that start at `end` or later.
    pub(crate) fn stop_at(&mut self, end: i64) {
        self.order.truncate(self.order.partition_point(|&(start, _)| start < end));
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Arrival> + '_ {
        let rows = self.order.iter().zip(&self.ends).enumerate();
        rows.map(|(place, (&(start, row), &end))| Arrival {
            span: start..end,
            weight: self.weights.get(place).copied().unwrap_or(1),
            has_start: start > i64::MIN || self.table.lack(row).has_start(),
            has_end: end < i64::MAX || self.table.lack(row).has_end(),
        })
    }
}

#[derive(Clone)]
pub(crate) struct Arrivals {
    /// Its levels are never summed.
    pub(crate) profile: Profile,
    /// The number that each row had among the intervals. Empty if they kept their order.
    numbers: Vec<usize>,
    /// In units of `10^-places`. Empty if each weighs 1.
    weights: Vec<i64>,
    pub(crate) places: i32,
}

impl Arrivals {
    pub(crate) fn new(intervals: Intervals, axis: Axis) -> Result<Self, Error> {
        require(axis != Axis::Clock, Error::DemandWithoutDates)?;
        let (mut profile, numbers) = intervals.arrange(axis)?;
        let table = &profile.table;
        require(table.tags.is_empty(), Error::DistinctDemand)?;
        let weights =
            (0..if table.is_weighted() { table.len() } else { 0 }).map(|row| table.weight(row));
        let (places, rounded) = common_places(weights.clone(), WEIGHT_PLACES);
        let weights = weights.map(|weight| weight.units(places).unwrap_or_default()).collect();
        profile.notes.extend((rounded || table.weights.rounded).then_some(Note::WeightsRounded));

        let arrivals = Self { profile, numbers, weights, places };
        let given = arrivals.profile.table.weights.digits.iter().enumerate();
        let negative = given.filter(|(_, &digits)| digits < 0).map(|(row, _)| arrivals.number(row));
        match negative.min() {
            Some(first) => Err(Error::NegativeWeight(first)),
            None => Ok(arrivals),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.profile.table.len()
    }

    pub(crate) fn are_weighted(&self) -> bool {
        !self.weights.is_empty()
    }

    fn number(&self, row: usize) -> usize {
        self.numbers.get(row).copied().unwrap_or(row)
    }

    /// The number that each of `line` had among the intervals.
    pub(crate) fn numbers<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = usize> + 'a {
        line.order.iter().map(|&(_, row)| self.number(row))
    }

    pub(crate) fn line(&self, group: usize) -> Line<'_> {
        let (table, rows) = (&*self.profile.table, self.profile.groups[group].rows.clone());
        let mut order = in_order(rows.map(|row| (table.starts[row], row)));
        for tied in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|&(_, row)| (table.lack(row).has_start(), row));
        }
        let fetched = |column: &[i64]| {
            let rows = if column.is_empty() { &[] } else { &order[..] };
            rows.iter().map(|&(_, row)| column[row]).collect()
        };
        Line { table, ends: fetched(&table.ends), weights: fetched(&self.weights), order }
    }
}
