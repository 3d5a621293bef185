//! What a profile holds.

use super::extent::Extent;
use super::level::Level;
use super::numbers::common_places;
use super::table::{Lack, Table};
use super::tally::Tally;
use crate::load;
use crate::profile::error::{require, Error};
use crate::profile::time::DAY;
use crate::profile::{Axis, Fixed, Note};
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The level of so few rows takes many times their room, and little time to make again.
const FEW_ROWS: usize = 32;

/// The level of some [`Intervals`](super::Intervals), for each of their groups.
///
/// It never changes, and a clone shares its rows. The [module](crate::profile) has an example.
#[derive(Clone)]
pub struct Profile {
    pub(crate) axis: Axis,
    /// The ends that were given.
    pub(crate) window: [Option<i64>; 2],
    pub(super) table: Arc<Table>,
    pub(crate) groups: Vec<Group>,
    /// Otherwise there is one, which in a sum applies to all of the other's.
    pub(super) is_grouped: bool,
    pub(crate) is_difference: bool,
    pub(super) notes: Vec<Note>,
}

#[derive(Clone)]
pub(crate) struct Group {
    pub(super) rows: Range<usize>,
    pub(crate) extent: Extent,
    /// Unless it is made again whenever it is needed.
    pub(super) level: Option<Arc<Level>>,
    /// Its arrivals and departures, where its rows are the steps of other levels.
    pub(super) tallies: Option<Arc<[Tally; 2]>>,
}

impl Group {
    pub(super) const EMPTY: Self =
        Self { rows: 0..0, extent: Extent::NONE, level: None, tallies: None };

    pub(crate) fn is_small(&self) -> bool {
        self.rows.len() <= FEW_ROWS
    }
}

impl Profile {
    /// Sums each group's rows, as far as it must to keep the level or to know that it fits.
    pub(super) fn new(
        axis: Axis,
        window: [Option<i64>; 2],
        table: Table,
        mut groups: Vec<Group>,
        is_grouped: bool,
    ) -> Result<Self, Error> {
        let (bounds, mut rounded) = (bounds(&axis, window), false);
        for (number, group) in groups.iter_mut().enumerate() {
            if group.is_small() && !table.is_weighted() {
                continue;
            }
            let level = match Level::new(&table, group.rows.clone(), bounds.clone(), &axis) {
                Ok(level) => level,
                Err(load::Error::Overflow { at }) => {
                    let first = group.extent.span().map_or(0, |span| span.start);
                    let at = axis.show(if at == i64::MIN { first } else { at });
                    return Err(Error::Overflow { group: number, at });
                }
                Err(load::Error::Reversed(_)) => return Err(Error::EmptyWindow),
            };
            rounded |= level.rounded;
            group.level = (!group.is_small()).then(|| Arc::new(level));
        }
        let notes = Vec::from_iter(rounded.then_some(Note::WeightsRounded));
        let table = Arc::new(table);
        Ok(Self { axis, window, table, groups, is_grouped, is_difference: false, notes })
    }

    pub(super) fn check_window(axis: &Axis, [start, end]: [Option<i64>; 2]) -> Result<(), Error> {
        let is_on_axis = [start, end].iter().flatten().all(|end| axis.limits().contains(end));
        require(is_on_axis, Error::Invalid("the window lies off the axis"))?;
        require(start.zip(end).is_none_or(|(start, end)| start < end), Error::EmptyWindow)
    }

    /// Returns its axis, with the places that its numbers came to.
    pub fn axis(&self) -> &Axis {
        &self.axis
    }

    /// Returns the span from the first time in its rows to the last, if they have any.
    pub fn extent(&self) -> Option<Range<i64>> {
        self.groups.iter().map(|group| group.extent).fold(Extent::NONE, Extent::join).span()
    }

    /// Returns what there was to say of building it.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Tells whether it has no rows at all.
    pub fn is_empty(&self) -> bool {
        self.table.len() == 0 && self.extent().is_none()
    }

    /// All that any question can reach.
    pub(super) fn bounds(&self) -> Range<i64> {
        bounds(&self.axis, self.window)
    }

    /// It covers at least `window`, which is within the bounds.
    pub(crate) fn level(&self, group: &Group, window: Range<i64>) -> Arc<Level> {
        group.level.clone().unwrap_or_else(|| {
            let level = Level::new(&self.table, group.rows.clone(), window, &self.axis);
            Arc::new(level.expect("it is known to fit"))
        })
    }

    /// The arrivals and the departures. One that is not `wanted` may be empty.
    pub(crate) fn tallies(&self, group: &Group, wanted: [bool; 2]) -> Arc<[Tally; 2]> {
        let (table, wraps) = (&self.table, matches!(self.axis, Axis::Clock));
        // An open end lies outside every window, and must stay there on a clock.
        let wrapped = |time| if wraps && (0..=2 * DAY).contains(&time) { time % DAY } else { time };
        let rows = |side: usize| group.rows.clone().take_while(move |_| wanted[side]);
        group.tallies.clone().unwrap_or_else(|| {
            let arrivals = rows(0).map(|row| wrapped(table.starts[row]));
            let departing = rows(1).filter(|&row| table.lack(row) != Lack::Duration);
            let departures = departing.map(|row| wrapped(table.ends[row]));
            Arc::new([arrivals.collect(), departures.collect()].map(Tally::new))
        })
    }

    /// Numbers that need the places that it has, and that overflow as soon as any of its own.
    pub(super) fn extremes(&self) -> impl Iterator<Item = Fixed> + Clone {
        let ends = self.extent().into_iter().flat_map(|span| [span.start, span.end]);
        let places = self.axis.places() as u64;
        let all = ends.chain(self.window.into_iter().flatten()).chain([0]);
        all.map(move |digits| Fixed { digits, places })
    }

    /// Itself, on a scale that suits `others` too; and a note if none is fine enough.
    pub(crate) fn suiting(
        &self,
        others: impl Iterator<Item = Fixed> + Clone,
    ) -> Result<(Cow<'_, Self>, Option<Note>), Error> {
        let Axis::Numbers { places: old } = self.axis else {
            return Ok((Cow::Borrowed(self), None));
        };
        let (places, rounded) = common_places(self.extremes().chain(others), Fixed::PLACES);
        let note = rounded.then_some(Note::PositionsRounded(places));
        if places == old {
            return Ok((Cow::Borrowed(self), note));
        }

        let scale = |digits: &mut i64| {
            if !matches!(*digits, i64::MIN | i64::MAX) {
                let units = Fixed { digits: *digits, places: old as u64 }.units(places);
                *digits = units.unwrap_or(digits.saturating_mul(i64::MAX));
            }
        };
        let (mut table, mut groups) = (Table::clone(&self.table), self.groups.clone());
        let mut window = self.window;
        table.starts.iter_mut().chain(&mut table.ends).for_each(scale);
        window.iter_mut().flatten().for_each(scale);
        for Group { extent, tallies, .. } in &mut groups {
            [&mut extent.start, &mut extent.end].into_iter().for_each(scale);
            let tallies = tallies.iter_mut().flat_map(|both| Arc::make_mut(both).iter_mut());
            tallies.flat_map(|tally| &mut tally.times).for_each(scale);
        }
        let scaled = Self::new(Axis::Numbers { places }, window, table, groups, self.is_grouped)?;
        Ok((Cow::Owned(Self { is_difference: self.is_difference, ..scaled }), note))
    }
}

fn bounds(axis: &Axis, [start, end]: [Option<i64>; 2]) -> Range<i64> {
    let all = if matches!(axis, Axis::Clock) { 0..DAY } else { i64::MIN..i64::MAX };
    start.unwrap_or(all.start)..end.unwrap_or(all.end)
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Profile")
            .field("axis", &self.axis)
            .field("groups", &self.groups.len())
            .field("extent", &self.extent())
            .finish_non_exhaustive()
    }
}
