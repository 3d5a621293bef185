//! The rows of each group in the order in which they arrive, with their weights on one scale.

use super::intervals::Intervals;
use super::numbers::common_places;
use super::profile::Profile;
use crate::load::in_order;
use crate::profile::error::{require, Error};
use crate::profile::terms::WEIGHT_PLACES;
use crate::profile::{Axis, Note};
use crate::simd::memory::advise_huge_pages;
use std::ops::Range;

pub(crate) struct Arrival {
    /// It runs to the limit of `i64` on a side that is open.
    pub(crate) span: Range<i64>,
    pub(crate) weight: i64,
    pub(crate) has_start: bool,
    pub(crate) has_end: bool,
}

#[derive(Clone)]
pub(crate) struct Arrivals {
    /// Its levels are never summed.
    pub(crate) profile: Profile,
    /// The number that each row had among the intervals. Empty if they kept their order.
    numbers: Vec<usize>,
    /// Those of the weights.
    pub(crate) places: i32,
}

impl Arrivals {
    pub(crate) fn new(intervals: Intervals, axis: Axis) -> Result<Self, Error> {
        require(axis != Axis::Clock, Error::DemandWithoutDates)?;
        let (mut profile, numbers) = intervals.arrange(axis)?;
        let table = &profile.table;
        require(table.tags.is_empty(), Error::DistinctDemand)?;
        let decimals = (0..table.len()).take_while(|_| !table.weights.are_whole());
        let (places, rounded) = common_places(decimals.map(|row| table.weight(row)), WEIGHT_PLACES);
        profile.notes.extend((rounded || table.weights.rounded).then_some(Note::WeightsRounded));

        let arrivals = Self { profile, numbers, places };
        let weights = arrivals.profile.table.weights.digits.iter().enumerate();
        let negative =
            weights.filter(|(_, &weight)| weight < 0).map(|(row, _)| arrivals.number(row));
        match negative.min() {
            Some(first) => Err(Error::NegativeWeight(first)),
            None => Ok(arrivals),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.profile.table.len()
    }

    pub(crate) fn are_weighted(&self) -> bool {
        self.profile.table.is_weighted()
    }

    fn number(&self, row: usize) -> usize {
        self.numbers.get(row).copied().unwrap_or(row)
    }

    /// Those of `group`, and the number of each among the intervals. They come in order of start,
    /// with the open ones first, and ties in the intervals' order.
    pub(crate) fn of(&self, group: usize) -> (Vec<Arrival>, impl Iterator<Item = usize> + '_) {
        let (table, rows) = (&self.profile.table, self.profile.groups[group].rows.clone());
        let mut order = in_order(rows.map(|row| (table.starts[row], row)));
        for tied in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|&(_, row)| (table.lack(row).has_start(), row));
        }
        let mut arrivals = Vec::with_capacity(order.len());
        advise_huge_pages(arrivals.spare_capacity_mut());
        arrivals.extend(order.iter().map(|&(start, row)| Arrival {
            span: start..table.ends[row],
            weight: table.weight(row).units(self.places).unwrap_or_default(),
            has_start: table.lack(row).has_start(),
            has_end: table.lack(row).has_end(),
        }));
        (arrivals, order.into_iter().map(|(_, row)| self.number(row)))
    }
}
