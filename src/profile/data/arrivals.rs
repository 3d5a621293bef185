//! The rows of each group in the order in which they arrive, with their weights on one scale.

use super::intervals::Intervals;
use super::profile::Profile;
use super::table::Table;
use crate::load::in_order;
use crate::profile::error::{require, Error};
use crate::profile::{Axis, Note};
use std::ops::Range;

pub(crate) struct Arrival {
    /// It runs to the limit of `i64` on a side that is open.
    pub(crate) span: Range<i64>,
    pub(crate) weight: i128,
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
    weights: Vec<i128>,
}

impl Line<'_> {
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
    weights: Vec<i128>,
    pub(crate) places: i32,
}

impl Arrivals {
    pub(crate) fn new(intervals: Intervals, axis: Axis) -> Result<Self, Error> {
        require(axis != Axis::Clock, Error::DemandWithoutDates)?;
        let (mut profile, numbers) = intervals.arrange(axis)?;
        let table = &profile.table;
        require(table.tags.is_empty(), Error::DistinctDemand)?;
        let (weights, places) = if table.is_weighted() { scaled(table) } else { (Vec::new(), 0) };
        let rounded = table.weights.rounded || places < table.weights.most_places();
        profile.notes.extend(rounded.then_some(Note::WeightsRounded));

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
        let ends = order.iter().map(|&(_, row)| table.ends[row]).collect();
        let weights = order.iter().map_while(|&(_, row)| self.weights.get(row).copied()).collect();
        Line { table, order, ends, weights }
    }
}

/// The weights with all their places, or as many as leave their sum room in 128 bits; and those places.
/// Floats have so many that 64 bits would round them, and then a row that just fits might not.
fn scaled(table: &Table) -> (Vec<i128>, i32) {
    let weights = (0..table.len()).map(|row| table.weight(row));
    let sum: f64 =
        weights.clone().map(|own| own.digits.abs() as f64 / 10f64.powi(own.places)).sum();
    let places = table.weights.most_places().min((38.0 - sum.log10()) as i32);
    (weights.map(|weight| weight.round(places).unwrap_or_default()).collect(), places)
}
