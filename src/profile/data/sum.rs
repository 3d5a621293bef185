//! Adds and subtracts profiles. A large group brings its steps to a sum, which so grows with distinct
//! times and not with intervals.

use super::keys::{By, Keys};
use super::profile::{Group, Profile};
use super::table::Table;
use super::tallies::{Counts, Tallies};
use crate::profile::error::{require, Error};
use crate::profile::{Axis, Fixed, Key};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

/// A level with no groups is copied for each group, so small ones can make a huge sum.
const MAX_COPIED: usize = 50_000_000;

/// A profile, and 1 to add it or -1 to subtract it.
pub(crate) type Term<'a> = (&'a Profile, i128);

impl Profile {
    /// Returns the sum of the two levels. Groups are matched by key, and an absent one counts as 0.
    /// A level with no groups applies to every group, also to one that a later sum brings. Takes
    /// O(n log n).
    ///
    /// # Errors
    ///
    /// If the axes, the given windows or the columns of the groups differ; past the limit of
    /// [`TooManyCopies`](Error::TooManyCopies); or if the level overflows.
    pub fn plus(&self, other: &Self) -> Result<Self, Error> {
        checked_sum(&[(self, 1), (other, 1)])
    }

    /// Likewise returns the difference, which has no arrivals or departures.
    ///
    /// # Errors
    ///
    /// Those of [`plus`](Self::plus).
    pub fn minus(&self, other: &Self) -> Result<Self, Error> {
        checked_sum(&[(self, 1), (other, -1)])
    }

    /// Returns a profile on the same axis that is `level` throughout.
    ///
    /// # Panics
    ///
    /// If `level` leaves `i64`.
    #[must_use]
    pub fn constant(&self, level: Fixed) -> Self {
        let mut table = Table::default();
        table.push_step(i64::MIN..i64::MAX, level).expect("the level leaves i64");
        let group = Group { rows: 0..table.len(), tallies: Some(Arc::default()), ..Group::EMPTY };
        Self::new(self.axis.clone(), [None; 2], table, Keys::default(), vec![group])
            .summed()
            .expect("one weight fits")
    }

    /// With no rows, or only rows that have neither end, it can be added to one on any axis.
    pub(crate) fn is_timeless(&self) -> bool {
        let is_endless = |row| self.table.span(row) == (i64::MIN..i64::MAX);
        self.is_empty()
            || self.extent().is_none()
                && self.window == [None; 2]
                && (0..self.table.len()).all(is_endless)
    }

    /// How much say it has in the axis and the window of a sum.
    pub(crate) fn say(&self) -> impl Ord {
        (!self.is_timeless(), self.window != [None; 2])
    }

    /// Itself with other keys, of which `values` has one for each of `by`, group by group.
    pub(crate) fn rekeyed(self, by: Vec<By>, values: Vec<Key>) -> Result<Self, Error> {
        let unsorted = Keys { by, cells: values };
        require(unsorted.len() == self.keys.len(), Error::UnevenColumns)?;
        let (sorted, numbers) = Keys::sorted(unsorted.by.clone(), &Vec::from_iter(unsorted.iter()));
        match numbers.into_iter().eq(0..unsorted.len()) {
            true => Ok(Self { keys: Arc::new(sorted), ..self }),
            false => sum(&[(&Self { keys: Arc::new(unsorted), ..self }, 1)]),
        }
    }
}

fn checked_sum(terms: &[Term]) -> Result<Profile, Error> {
    check(terms)?;
    sum(terms)
}

/// The first term with the most say.
pub(crate) fn model<'a>(terms: &[Term<'a>]) -> &'a Profile {
    terms.iter().map(|term| term.0).min_by_key(|term| Reverse(term.say())).expect("a term")
}

/// The columns of the sum, on which each term that has groups must agree with those before it.
fn columns(terms: &[Term], agree: fn(&[By], &[By]) -> Result<(), Error>) -> Result<Vec<By>, Error> {
    let mut grouped = terms.iter().map(|term| &term.0.keys).filter(|keys| !keys.by.is_empty());
    let first = grouped.clone().min_by_key(|keys| keys.len() == 0);
    let mut all = first.map_or(Vec::new(), |keys| keys.by.clone());
    grouped.try_for_each(|keys| {
        if keys.len() > 0 {
            agree(&all, &keys.by)?;
            all.iter_mut().zip(&keys.by).for_each(|(all, own)| all.absorb(own));
        }
        Ok(())
    })?;
    Ok(all)
}

/// Refuses terms that do not go together, without the work of adding them.
pub(crate) fn check(terms: &[Term]) -> Result<(), Error> {
    let model = model(terms);
    let window = |term: &Profile| term.window.map(|end| end.map(|end| term.axis.number(end)));
    for (term, _) in terms.iter().filter(|term| !term.0.is_timeless()) {
        let are_numbers = [term, model].iter().all(|own| matches!(own.axis, Axis::Numbers { .. }));
        require(are_numbers || term.axis == model.axis, Error::DifferentAxes)?;
        require(window(term) == window(model), Error::DifferentWindows)?;
    }
    columns(terms, By::check).map(drop)
}

/// Of terms that pass [`check`].
pub(crate) fn sum(terms: &[Term]) -> Result<Profile, Error> {
    let timed = terms.iter().map(|term| term.0).filter(|term| !term.is_timeless());
    let extremes: Vec<_> = timed.flat_map(Profile::extremes).collect();
    let (model, note) = model(terms).suiting(extremes.iter().copied())?;
    let scaled = terms.iter().map(|&(term, _)| match term.is_timeless() {
        true => Ok(Cow::Borrowed(term)),
        false => Ok(term.suiting(extremes.iter().copied())?.0),
    });
    let scaled: Vec<_> = scaled.collect::<Result<_, Error>>()?;

    let by = columns(terms, |_, _| Ok(()))?;
    let own_groups =
        |term: usize| if scaled[term].keys.by.is_empty() { 0 } else { scaled[term].keys.len() };
    let members = (0..terms.len()).flat_map(|term| (0..own_groups(term)).map(move |n| (term, n)));
    let keys: Vec<_> = members.clone().map(|(term, group)| scaled[term].keys.get(group)).collect();
    let (keys, numbers) = Keys::sorted(by, &keys);
    let mut members: Vec<_> = numbers.into_iter().zip(members).collect();
    members.sort_by_key(|member| member.0);

    let is_difference = terms.iter().any(|&(term, sign)| sign < 0 || term.is_difference);
    let mut shared = Vec::new();
    for (term, profile) in scaled.iter().enumerate() {
        let Some(group) = profile.shared() else { continue };
        let part = Part::new(profile, group, terms[term].1, !is_difference);
        let copies = keys.len().saturating_sub(own_groups(term));
        require(
            copies < 2 || part.len().saturating_mul(copies) <= MAX_COPIED,
            Error::TooManyCopies,
        )?;
        shared.push((term, part));
    }

    let (mut table, mut groups, mut members) = (Table::default(), Vec::new(), &members[..]);
    let has_rest = !keys.by.is_empty() && !shared.is_empty();
    for number in 0..keys.len() + usize::from(has_rest) {
        let own;
        (own, members) = members.split_at(members.iter().take_while(|m| m.0 == number).count());
        let parts: Vec<_> = (own.iter())
            .map(|&(_, (term, group))| (&*scaled[term], group, terms[term].1))
            .map(|(term, group, sign)| Part::new(term, &term.groups[group], sign, !is_difference))
            .collect();
        let lacking = shared.iter().filter(|(term, _)| own.iter().all(|m| m.1 .0 != *term));
        let group = add(&mut table, parts.iter().chain(lacking.map(|(_, part)| part)));
        groups.push(group.map_err(|at| keys.overflow(number, model.axis.show(at)))?);
    }
    let mut sum = Profile::new(model.axis.clone(), model.window, table, keys, groups).summed()?;
    sum.notes.extend(note);
    sum.is_difference = is_difference;
    sum.lacks_activity = terms.iter().any(|term| term.0.lacks_activity);
    sum.fringe =
        terms[1..].iter().fold(terms[0].0.fringe.clone(), |all, term| all.join(&term.0.fringe));
    Ok(sum)
}

/// What one group of a term brings to a sum.
struct Part<'a> {
    term: &'a Profile,
    group: &'a Group,
    sign: i128,
    /// Its level, unless its rows will do.
    steps: Option<Table>,
    /// Its arrivals and departures, unless its rows have them.
    tallies: Option<Arc<Tallies>>,
}

impl<'a> Part<'a> {
    fn new(term: &'a Profile, group: &'a Group, sign: i128, has_counts: bool) -> Self {
        let steps = (!group.is_small() || !term.table.tags.is_empty()).then(|| term.steps(group));
        let tallies = match &group.tallies {
            _ if !has_counts => Some(Arc::default()),
            None if steps.is_some() => Some(Arc::new(term.tallies(group, Counts::ALL).compact())),
            kept => kept.clone(),
        };
        Self { term, group, sign, steps, tallies }
    }

    /// How many times it has.
    fn len(&self) -> usize {
        let counts =
            self.tallies.iter().flat_map(|own| own.sides.iter().map(|side| side.times.len()));
        counts.fold(self.steps.as_ref().map_or(self.group.rows.len(), Table::len), usize::max)
    }
}

/// Adds the rows of `parts` to `table`, as one group. Fails with where a weight has no opposite.
fn add<'a>(
    table: &mut Table,
    parts: impl Iterator<Item = &'a Part<'a>> + Clone,
) -> Result<Group, i64> {
    let mut group = Group { rows: table.len()..table.len(), ..Group::EMPTY };
    for part in parts.clone() {
        group.extent = group.extent.join(part.group.extent);
        match &part.steps {
            Some(steps) => table.append(steps, 0..steps.len(), part.sign)?,
            None => table.append(&part.term.table, part.group.rows.clone(), part.sign)?,
        }
    }
    group.rows.end = table.len();
    if parts.clone().any(|part| part.tallies.is_some()) {
        let tallies = Vec::from_iter(parts.map(|Part { term, group, tallies, .. }| {
            tallies.clone().unwrap_or_else(|| term.tallies(group, Counts::ALL))
        }));
        group.tallies = Some(Arc::new(Tallies::sum(tallies.iter().map(Arc::as_ref))));
    }
    Ok(group)
}
