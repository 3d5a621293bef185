//! The columns that are asked of a file.

use crate::profile::options::{Column, Options};
use std::ops::{Index, IndexMut};

/// What a column says of a row, in a cell that is read as a number or a time.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Start,
    /// A second column, for the time of day.
    StartClock,
    /// It may be a duration.
    End,
    EndClock,
    Weight,
}

impl Role {
    /// In the order of their declaration.
    pub const ALL: [Self; 5] =
        [Self::Start, Self::StartClock, Self::End, Self::EndClock, Self::Weight];
}

/// Something for each column in use.
#[derive(Clone)]
pub struct Roles<T> {
    cells: [Option<T>; Role::ALL.len()],
    /// For `--distinct`, or for `--label` in the regions.
    pub tag: Option<T>,
    /// One for each `--by`, and for each `--where`.
    pub groups: Vec<T>,
    pub tested: Vec<T>,
}

impl<T> Index<Role> for Roles<T> {
    type Output = Option<T>;

    fn index(&self, role: Role) -> &Option<T> {
        &self.cells[role as usize]
    }
}

impl<T> IndexMut<Role> for Roles<T> {
    fn index_mut(&mut self, role: Role) -> &mut Option<T> {
        &mut self.cells[role as usize]
    }
}

impl<T> Roles<T> {
    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.cells.iter().flatten().chain(&self.tag).chain(&self.groups).chain(&self.tested)
    }
}

pub type Wanted = Roles<Column>;

impl Wanted {
    /// Only those that the user named.
    pub fn in_intervals(options: &Options) -> Self {
        let Options { start, end, duration, weight, distinct, .. } = options;
        let column = |role| match role {
            Role::Start => start.first(),
            Role::StartClock => start.get(1),
            Role::End => duration.as_ref().or(end.first()),
            Role::EndClock => end.get(1),
            Role::Weight => weight.as_ref(),
        };
        Self {
            cells: Role::ALL.map(|role| column(role).cloned()),
            tag: distinct.clone(),
            groups: options.by.clone(),
            tested: options.tests.iter().map(|test| test.column.clone()).collect(),
        }
    }

    pub fn in_regions(options: &Options) -> Self {
        let tag = options.label.clone();
        Self { cells: Default::default(), tag, groups: Vec::new(), tested: Vec::new() }
    }

    pub fn with_defaults(&self, start: Column, end: Column) -> Self {
        let mut wanted = self.clone();
        wanted[Role::Start].get_or_insert(start);
        wanted[Role::End].get_or_insert(end);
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
        let found = Roles {
            cells: self.cells.each_ref().map(|column| column.as_ref().and_then(find)),
            tag: self.tag.as_ref().and_then(find),
            groups: each(&self.groups)?,
            tested: each(&self.tested)?,
        };
        (found.all().count() == self.all().count()).then_some(found)
    }
}

pub fn same_name(header: &str, wanted: &str) -> bool {
    fn plain(name: &str) -> impl Iterator<Item = char> + '_ {
        name.trim().trim_start_matches(['#', ' ']).chars().flat_map(char::to_lowercase)
    }
    plain(header).eq(plain(wanted))
}
