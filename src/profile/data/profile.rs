//! What a profile holds.

use super::extent::Extent;
use super::fringe::Fringe;
use super::keys::{By, Keys};
use super::level::Level;
use super::numbers::common_places;
use super::table::{Lack, Table};
use super::tally::Tally;
use crate::load;
use crate::profile::error::{require, Error};
use crate::profile::terms::time::DAY;
use crate::profile::terms::POSITION_PLACES;
use crate::profile::{Axis, Fixed, Key, Note};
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
    pub(crate) keys: Arc<Keys>,
    /// One for each key. Then, if a term of a sum had no groups, the level of any other group.
    pub(super) groups: Vec<Group>,
    pub(crate) extent: Extent,
    pub(crate) fringe: Fringe,
    pub(crate) is_difference: bool,
    pub(crate) notes: Vec<Note>,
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
        keys: impl Into<Arc<Keys>>,
        mut groups: Vec<Group>,
    ) -> Result<Self, Error> {
        let (keys, bounds, mut rounded) =
            (keys.into(), bounds(&axis, window), table.weights.rounded);
        for (number, group) in groups.iter_mut().enumerate() {
            if group.is_small() && !table.is_weighted() {
                continue;
            }
            let level = match Level::new(&table, group.rows.clone(), bounds.clone(), &axis) {
                Ok(level) => level,
                Err(load::Error::Overflow { at }) => {
                    let first = group.extent.span().map_or(0, |span| span.start);
                    let at = axis.show(if at == i64::MIN { first } else { at });
                    return Err(keys.overflow(number, at));
                }
                Err(load::Error::Reversed(_)) => return Err(Error::EmptyWindow),
            };
            rounded |= level.rounded;
            group.level = (!group.is_small()).then(|| Arc::new(level));
        }
        let notes = Vec::from_iter(rounded.then_some(Note::WeightsRounded));
        let table = Arc::new(table);
        let extent = groups.iter().map(|group| group.extent).fold(Extent::NONE, Extent::join);
        let fringe = Fringe::default();
        Ok(Self { axis, window, table, keys, groups, extent, fringe, is_difference: false, notes })
    }

    pub(super) fn check_window(axis: &Axis, [start, end]: [Option<i64>; 2]) -> Result<(), Error> {
        let is_on_axis = [start, end].iter().flatten().all(|end| axis.limits().contains(end));
        require(is_on_axis, Error::WindowOffAxis)?;
        require(start.zip(end).is_none_or(|(start, end)| start < end), Error::EmptyWindow)
    }

    /// Returns its axis, with the places that its numbers came to.
    pub fn axis(&self) -> &Axis {
        &self.axis
    }

    /// Returns the span from the first time in its rows to the last, if they have any.
    pub fn extent(&self) -> Option<Range<i64>> {
        self.extent.span()
    }

    /// Returns the columns that it is grouped by.
    pub fn columns(&self) -> &[By] {
        &self.keys.by
    }

    /// Iterates over its groups in order, and gives each one's key in each column. With no columns
    /// there is one group.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &[Key]> {
        self.keys.iter()
    }

    /// Returns what there was to say of building it.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Tells whether it has no rows at all.
    pub fn is_empty(&self) -> bool {
        self.table.len() == 0 && self.extent().is_none()
    }

    /// Those that have keys.
    pub(crate) fn groups(&self) -> &[Group] {
        &self.groups[..self.keys.len()]
    }

    /// The level that applies to every group that it lacks.
    pub(super) fn shared(&self) -> Option<&Group> {
        self.groups.get(if self.keys.by.is_empty() { 0 } else { self.keys.len() })
    }

    /// How much a sum has to copy of it.
    pub(crate) fn size(&self) -> usize {
        self.table.len() + self.groups.len()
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

    /// The level of `group`, as rows.
    pub(super) fn steps(&self, group: &Group) -> Table {
        let (level, mut table) = (self.level(group, self.bounds()), Table::default());
        for step in level.load.steps(self.bounds()) {
            table.push_step(step.range, level.decimal(step.value));
        }
        table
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
        let places = self.axis.places();
        let all = ends.chain(self.window.into_iter().flatten()).chain([0]);
        all.map(move |digits| Fixed { digits: digits.into(), places })
    }

    /// Itself, on a scale that suits `others` too; and a note if none is fine enough.
    pub(crate) fn suiting(
        &self,
        others: impl Iterator<Item = Fixed> + Clone,
    ) -> Result<(Cow<'_, Self>, Option<Note>), Error> {
        let Axis::Numbers { places: old } = self.axis else {
            return Ok((Cow::Borrowed(self), None));
        };
        let (places, rounded) = common_places(self.extremes().chain(others), POSITION_PLACES);
        let note = rounded.then_some(Note::PositionsRounded(places));
        if places == old {
            return Ok((Cow::Borrowed(self), note));
        }

        let scale = |digits: &mut i64| {
            if !matches!(*digits, i64::MIN | i64::MAX) {
                let units = self.axis.number(*digits).units(places);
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
        let scaled = Self::new(Axis::Numbers { places }, window, table, self.keys.clone(), groups)?;
        Ok((
            Cow::Owned(Self {
                is_difference: self.is_difference,
                fringe: self.fringe.clone(),
                ..scaled
            }),
            note,
        ))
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
            .field("groups", &self.keys.len())
            .field("extent", &self.extent())
            .finish_non_exhaustive()
    }
}
