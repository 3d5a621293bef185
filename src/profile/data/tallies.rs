//! What it takes to count the rows of a group that arrive, depart or are active in a span.

use super::table::{Lack, Table};
use super::tally::Tally;
use crate::profile::terms::time::DAY;
use crate::profile::Axis;
use std::ops::Range;

/// Which counts a question needs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    /// Arrivals, and departures.
    pub(crate) sides: [bool; 2],
    pub(crate) active: bool,
}

impl Counts {
    pub(super) const ALL: Self = Self { sides: [true; 2], active: true };
}

#[derive(Clone, Default)]
pub(crate) struct Tallies {
    /// Of arrivals, and of departures.
    pub(crate) sides: [Tally; 2],
    /// Likewise of only the rows that have no length.
    pub(super) idle: [Tally; 2],
    /// On a clock: the end and the start of each row that reaches midnight, in order.
    pub(super) overnight: Vec<(i64, i64)>,
}

impl Tallies {
    /// What is not `wanted` may be left empty.
    pub(super) fn new(table: &Table, rows: Range<usize>, axis: &Axis, wanted: Counts) -> Self {
        let wraps = matches!(axis, Axis::Clock);
        // An open end lies outside every window, and must stay there on a clock.
        let wrapped = |time| if wraps && (0..=2 * DAY).contains(&time) { time % DAY } else { time };
        let tally = |side: usize, is_wanted: bool, only_idle: bool| {
            let rows = rows.clone().take_while(|_| is_wanted);
            let rows = rows.filter(|&row| !only_idle || table.span(row).is_empty());
            let rows = rows.filter(|&row| side == 0 || table.lack(row) != Lack::Duration);
            Tally::new(rows.map(|row| wrapped([&table.starts, &table.ends][side][row])).collect())
        };
        let spans = rows.clone().take_while(|_| wraps && wanted.active).map(|row| table.span(row));
        let overnight =
            spans.filter(|span| span.end < i64::MAX && span.start.max(0) / DAY < span.end / DAY);
        let mut overnight =
            Vec::from_iter(overnight.map(|span| (wrapped(span.end), wrapped(span.start))));
        overnight.sort_unstable();
        Self {
            sides: [0, 1].map(|side| tally(side, wanted.sides[side] || wanted.active, false)),
            idle: [0, 1].map(|side| tally(side, wanted.active, true)),
            overnight,
        }
    }

    /// Those of all `parts`, with each time once.
    pub(super) fn sum<'a>(parts: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let sum = |of: fn(&Self) -> &[Tally; 2]| {
            let counts = |side: usize| parts.clone().flat_map(move |part| of(part)[side].counts());
            [0, 1].map(|side| Tally::of_counts(counts(side).collect()))
        };
        let mut overnight = Vec::from_iter(parts.clone().flat_map(|part| &part.overnight).copied());
        overnight.sort_unstable();
        Self { sides: sum(|part| &part.sides), idle: sum(|part| &part.idle), overnight }
    }

    pub(super) fn compact(&self) -> Self {
        Self::sum([self].into_iter())
    }

    /// Those that an axis of numbers has.
    pub(super) fn times_mut(&mut self) -> impl Iterator<Item = &mut i64> {
        self.sides.iter_mut().chain(&mut self.idle).flat_map(|tally| &mut tally.times)
    }

    /// How many rows of some length start before the end of `span`, and end after its start.
    pub(crate) fn active(&self, span: &Range<i64>) -> u64 {
        let lasting = |side: usize, before: i64| {
            self.sides[side].before(before).saturating_sub(self.idle[side].before(before))
        };
        // An overnight row is there from 00:00 too, yet counts once in a span that meets both its parts.
        let first = self.overnight.partition_point(|&(end, _)| end <= span.start);
        let ending = self.overnight[first..].iter().take_while(|&&(end, _)| end < span.end);
        let twice = ending.filter(|&&(_, start)| start < span.end).count();
        let begun = lasting(0, span.end).saturating_add((self.overnight.len() - twice) as u64);
        begun.saturating_sub(lasting(1, span.start.saturating_add(1)))
    }
}
