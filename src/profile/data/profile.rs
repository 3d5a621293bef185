//! What a profile holds.

use super::extent::Extent;
use super::fringe::Fringe;
use super::keys::{By, Keys};
use super::level::Level;
use super::numbers::common_places;
use super::table::Table;
use super::tallies::{Counts, Tallies};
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
    /// Whether it, or a term of it, was saved without what it takes to count active rows.
    pub(crate) lacks_activity: bool,
    pub(crate) notes: Vec<Note>,
}

#[derive(Clone)]
pub(crate) struct Group {
    pub(super) rows: Range<usize>,
    pub(crate) extent: Extent,
    /// Unless it is made again whenever it is needed.
    pub(super) level: Option<Arc<Level>>,
    /// Its arrivals and departures, where its rows are the steps of other levels.
    pub(super) tallies: Option<Arc<Tallies>>,
}

impl Group {
    pub(super) const EMPTY: Self =
        Self { rows: 0..0, extent: Extent::NONE, level: None, tallies: None };

    pub(crate) fn is_small(&self) -> bool {
        self.rows.len() <= FEW_ROWS
    }
}

impl Profile {
    /// It has no levels until it is [summed](Self::summed).
    pub(super) fn new(
        axis: Axis,
        window: [Option<i64>; 2],
        table: Table,
        keys: impl Into<Arc<Keys>>,
        groups: Vec<Group>,
    ) -> Self {
        Self {
            axis,
            window,
            table: Arc::new(table),
            keys: keys.into(),
            extent: groups.iter().map(|group| group.extent).fold(Extent::NONE, Extent::join),
            groups,
            fringe: Fringe::default(),
            is_difference: false,
            lacks_activity: false,
            notes: Vec::new(),
        }
    }

    /// Sums each group's rows, as far as it must to keep the level or to know that it fits.
    pub(super) fn summed(mut self) -> Result<Self, Error> {
        let (bounds, mut rounded) = (self.bounds(), self.table.weights.rounded);
        for (number, group) in self.groups.iter_mut().enumerate() {
            if group.is_small() && !self.table.is_weighted() {
                continue;
            }
            let level =
                match Level::new(&self.table, group.rows.clone(), bounds.clone(), &self.axis) {
                    Ok(level) => level,
                    Err(load::Error::Overflow { at }) => {
                        let first = group.extent.span().map_or(0, |span| span.start);
                        let at = self.axis.show(if at == i64::MIN { first } else { at });
                        return Err(self.keys.overflow(number, at));
                    }
                    Err(load::Error::Reversed(_)) => return Err(Error::EmptyWindow),
                };
            rounded |= level.rounded;
            group.level = (!group.is_small()).then(|| Arc::new(level));
        }
        self.notes.extend(rounded.then_some(Note::WeightsRounded));
        Ok(self)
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
    pub(crate) fn bounds(&self) -> Range<i64> {
        let all = if matches!(self.axis, Axis::Clock) { 0..DAY } else { i64::MIN..i64::MAX };
        self.window[0].unwrap_or(all.start)..self.window[1].unwrap_or(all.end)
    }

    /// A position on its own scale that has the level of `number`. If its rows were rounded, so is that.
    #[inline]
    pub(crate) fn step_position(&self, number: Fixed) -> i64 {
        let places = self.axis.places();
        let units =
            if self.fringe.places > places { number.round(places) } else { number.floor(places) };
        let units = units.unwrap_or(number.digits.signum() * i128::MAX);
        units.clamp(i64::MIN.into(), (i64::MAX - 1).into()) as i64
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

    /// What is not `wanted` may be left empty.
    pub(crate) fn tallies(&self, group: &Group, wanted: Counts) -> Arc<Tallies> {
        let of_rows =
            || Arc::new(Tallies::new(&self.table, group.rows.clone(), &self.axis, wanted));
        group.tallies.clone().unwrap_or_else(of_rows)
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
            tallies.iter_mut().flat_map(|own| Arc::make_mut(own).times_mut()).for_each(scale);
        }
        let scaled = Self {
            fringe: self.fringe.clone(),
            is_difference: self.is_difference,
            lacks_activity: self.lacks_activity,
            ..Self::new(Axis::Numbers { places }, window, table, self.keys.clone(), groups)
        };
        Ok((Cow::Owned(scaled.summed()?), note))
    }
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
