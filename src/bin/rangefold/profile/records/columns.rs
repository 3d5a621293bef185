//! The columns that are asked of a file.

use crate::profile::options::{Column, Options};
use std::ops::{Index, IndexMut};

/// A start or an end may have a second column, for its time of day. `END` may be a duration.
pub const START: usize = 0;
pub const START_CLOCK: usize = 1;
pub const END: usize = 2;
pub const END_CLOCK: usize = 3;
pub const WEIGHT: usize = 4;
/// The roles before this one have cells that are read as numbers or times.
pub const CELLS: usize = 5;
/// The column of `--distinct`, or of `--label` in the regions.
pub const TAG: usize = CELLS;

/// Something for each column in use.
#[derive(Clone)]
pub struct Roles<T> {
    single: [Option<T>; TAG + 1],
    /// One for each `--by`, and for each `--where`.
    pub groups: Vec<T>,
    pub tested: Vec<T>,
}

impl<T> Index<usize> for Roles<T> {
    type Output = Option<T>;

    fn index(&self, role: usize) -> &Option<T> {
        &self.single[role]
    }
}

impl<T> IndexMut<usize> for Roles<T> {
    fn index_mut(&mut self, role: usize) -> &mut Option<T> {
        &mut self.single[role]
    }
}

impl<T> Roles<T> {
    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.single.iter().flatten().chain(&self.groups).chain(&self.tested)
    }
}

pub type Wanted = Roles<Column>;

impl Wanted {
    /// Only those that the user named.
    pub fn in_intervals(options: &Options) -> Self {
        let Options { start, end, duration, weight, distinct, .. } = options;
        let end = [duration.as_ref().or(end.first()), end.get(1)];
        let single =
            [start.first(), start.get(1), end[0], end[1], weight.as_ref(), distinct.as_ref()];
        let tested = options.tests.iter().map(|test| test.column.clone()).collect();
        Self { single: single.map(Option::<&Column>::cloned), groups: options.by.clone(), tested }
    }

    pub fn in_regions(options: &Options) -> Self {
        let mut wanted =
            Self { single: Default::default(), groups: Vec::new(), tested: Vec::new() };
        wanted[TAG] = options.label.clone();
        wanted
    }

    pub fn with_defaults(&self, start: Column, end: Column) -> Self {
        let mut wanted = self.clone();
        wanted[START].get_or_insert(start);
        wanted[END].get_or_insert(end);
        wanted
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all().filter_map(|column| match column {
            Column::Named(name) => Some(name.as_str()),
            Column::Numbered(_) => None,
        })
    }

    /// Where each is under a header of `names`, if all are there.
    pub fn find(&self, names: &[String]) -> Option<Roles<usize>> {
        let find = |column: &Column| match column {
            Column::Named(wanted) => names.iter().position(|name| same_name(name, wanted)),
            Column::Numbered(column) => Some(*column),
        };
        let each = |columns: &[Column]| columns.iter().map(find).collect::<Option<_>>();
        let single = self.single.each_ref().map(|column| column.as_ref().and_then(find));
        let found = Roles { single, groups: each(&self.groups)?, tested: each(&self.tested)? };
        (found.all().count() == self.all().count()).then_some(found)
    }
}

pub fn same_name(header: &str, wanted: &str) -> bool {
    fn plain(name: &str) -> impl Iterator<Item = char> + '_ {
        name.trim().trim_start_matches(['#', ' ']).chars().flat_map(char::to_lowercase)
    }
    plain(header).eq(plain(wanted))
}
