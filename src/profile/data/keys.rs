//! The keys of groups, in order; and which group each row is in.

use crate::profile::{Error, Key};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A column to group by.
#[derive(Clone, Debug)]
pub struct By {
    pub(super) name: String,
    /// The values that come first, in this order.
    pub(super) order: Vec<Key>,
    kinds: BTreeSet<String>,
}

impl By {
    /// Its groups come as `order` declares, and then in order of value.
    pub fn new(name: impl Into<String>, order: Vec<Key>) -> Self {
        Self { name: name.into(), order, kinds: BTreeSet::new() }
    }

    /// Returns its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the order that was declared.
    pub fn order(&self) -> &[Key] {
        &self.order
    }

    /// Refuses columns of which no groups could match.
    pub(super) fn check(ours: &[Self], theirs: &[Self]) -> Result<(), Error> {
        let names = |all: &[Self]| all.iter().map(|by| by.name.clone()).collect::<Vec<_>>();
        if names(ours) != names(theirs) {
            return Err(Error::DifferentColumns([ours, theirs].map(names)));
        }
        for (a, b) in ours.iter().zip(theirs).filter(|(a, b)| a.kinds.is_disjoint(&b.kinds)) {
            if let (Some(ours), Some(theirs)) = (a.kinds.first(), b.kinds.first()) {
                let kinds = [ours, theirs].map(String::clone);
                return Err(Error::DifferentKinds { column: a.name.clone(), kinds });
            }
        }
        Ok(())
    }

    /// The longer of two declared orders holds, whichever column comes first.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.kinds.extend(other.kinds.iter().cloned());
        if (self.order.len(), &self.order) < (other.order.len(), &other.order) {
            self.order.clone_from(&other.order);
        }
    }
}

/// The keys of some groups, one for each column. With no columns there is one group.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    pub(super) by: Vec<By>,
    /// Group by group.
    pub(super) cells: Vec<Key>,
}

impl Keys {
    /// Each of `groups` once and in order, and the number that each comes to.
    pub(super) fn sorted(mut by: Vec<By>, groups: &[&[Key]]) -> (Self, Vec<usize>) {
        let (mut numbers, mut cells) = (vec![0; groups.len()], Vec::new());
        let (mut places, compare) = (Vec::from_iter(0..groups.len()), comparison(&by));
        // It is quick on the sorted runs of a sum.
        places.sort_by(|&a, &b| compare(groups[a], groups[b]));
        for (number, same) in places.chunk_by(|&a, &b| groups[a] == groups[b]).enumerate() {
            cells.extend_from_slice(groups[same[0]]);
            same.iter().for_each(|&place| numbers[place] = number);
        }
        drop(compare);
        let width = by.len();
        for (place, kind) in cells.iter().enumerate().filter_map(|(n, key)| Some((n, key.kind()?)))
        {
            let kinds = &mut by[place % width].kinds;
            if !kinds.contains(kind) {
                kinds.insert(kind.to_owned());
            }
        }
        (Self { by, cells }, numbers)
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len().checked_div(self.by.len()).unwrap_or(1)
    }

    pub(crate) fn get(&self, group: usize) -> &[Key] {
        &self.cells[group * self.by.len()..][..self.by.len()]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[Key]> + Clone {
        (0..self.len()).map(|group| self.get(group))
    }

    /// In `group`, which may be the level that groups share.
    pub(super) fn overflow(&self, group: usize, at: String) -> Error {
        let keys = self.iter().nth(group).filter(|keys| !keys.is_empty());
        Error::Overflow { group: keys.map(joined), at }
    }

    /// For each group of `wanted`, whose columns are its first, those of its own that start alike.
    pub(super) fn find(&self, wanted: &Self) -> Vec<Range<usize>> {
        let (all, compare) = (Vec::from_iter(self.iter()), comparison(&self.by));
        let before =
            |key, is: fn(Ordering) -> bool| all.partition_point(|own| is(compare(own, key)));
        wanted
            .iter()
            .map(|key| before(key, Ordering::is_lt)..before(key, Ordering::is_le))
            .collect()
    }
}

/// Orders two groups by as many columns as both have.
fn comparison(by: &[By]) -> impl Fn(&[Key], &[Key]) -> Ordering + '_ {
    let declared: Vec<BTreeMap<&Key, usize>> =
        by.iter().map(|by| by.order.iter().zip(0..).collect()).collect();
    move |a, b| {
        let mut columns = declared.iter().zip(a.iter().zip(b)).map(|(places, (a, b))| {
            let place = |key| places.get(key).copied().unwrap_or(usize::MAX);
            if places.is_empty() {
                a.cmp(b)
            } else {
                (place(a), a).cmp(&(place(b), b))
            }
        });
        columns.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

/// The keys as a message shows them.
pub(super) fn joined(keys: &[Key]) -> String {
    keys.iter().map(Key::to_string).collect::<Vec<_>>().join(", ")
}

/// The group of each row, for [`Intervals::grouped`](crate::profile::Intervals::grouped).
#[derive(Clone, Debug, Default)]
pub struct Grouping {
    pub(super) keys: Keys,
    /// Empty if there are no columns.
    pub(super) rows: Vec<usize>,
}

impl Grouping {
    /// `values` has a key for each of `by`, then another such set, and so on. `rows` has the number
    /// of each row's set. Equal sets make one group, and one that no row has makes none.
    ///
    /// # Panics
    ///
    /// If a row names a set that is not there.
    pub fn new(by: Vec<By>, values: &[Key], mut rows: Vec<usize>) -> Self {
        if by.is_empty() {
            return Self::default();
        }
        let (mut used, mut places) = (Vec::new(), vec![None; values.len() / by.len()]);
        rows.iter().for_each(|&set| places[set] = Some(0));
        for (set, place) in values.chunks(by.len()).zip(&mut places).filter(|set| set.1.is_some()) {
            *place = Some(used.len());
            used.push(set);
        }
        let (keys, numbers) = Keys::sorted(by, &used);
        let numbers: Vec<_> = places.iter().map(|at| at.map_or(0, |at| numbers[at])).collect();
        rows.iter_mut().for_each(|row| *row = numbers[*row]);
        Self { keys, rows }
    }

    /// Splits its groups further, by those that `other` has for the same rows.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        if self.keys.by.is_empty() {
            return other;
        }
        let pairs = || self.rows.iter().copied().zip(other.rows.iter().copied());
        let mut used: Vec<_> = pairs().collect();
        used.sort_unstable();
        used.dedup();
        let rows = pairs().map(|pair| used.partition_point(|&other| other < pair)).collect();
        let both = used.iter().flat_map(|&(a, b)| [self.keys.get(a), other.keys.get(b)]);
        let cells = both.flatten().cloned().collect();
        Self { keys: Keys { by: [self.keys.by, other.keys.by].concat(), cells }, rows }
    }

    /// Iterates over the keys of each group, in order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &[Key]> {
        self.keys.iter()
    }
}
