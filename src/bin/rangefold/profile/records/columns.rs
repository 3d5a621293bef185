//! The columns that are asked of a file.

use crate::profile::options::{Column, Options};

/// A start or an end may have a second column, for its time of day. `END` may be a duration.
pub const START: usize = 0;
pub const START_CLOCK: usize = 1;
pub const END: usize = 2;
pub const END_CLOCK: usize = 3;
pub const WEIGHT: usize = 4;
pub const GROUP: usize = 5;
/// The roles before this one have cells that are read as numbers or times.
pub const CELLS: usize = GROUP;

/// Something for each of the roles above that is in use.
pub type Roles<T> = [Option<T>; GROUP + 1];

#[derive(Clone, Default)]
pub struct Wanted(pub Roles<Column>);

impl Wanted {
    /// Only those that the user named.
    pub fn new(options: &Options) -> Self {
        let Options { start, end, duration, weight, by, .. } = options;
        let end = [duration.as_ref().or(end.first()), end.get(1)];
        let columns = [start.first(), start.get(1), end[0], end[1], weight.as_ref(), by.as_ref()];
        Self(columns.map(Option::<&Column>::cloned))
    }

    pub fn with_defaults(&self, start: Column, end: Column) -> Self {
        let mut wanted = self.clone();
        wanted.0[START].get_or_insert(start);
        wanted.0[END].get_or_insert(end);
        wanted
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().filter_map(|column| match column {
            Column::Named(name) => Some(name.as_str()),
            Column::Numbered(_) => None,
        })
    }

    /// Where each is under a header of `names`, if all are there.
    pub fn find(&self, names: &[String]) -> Option<Roles<usize>> {
        let mut columns = Roles::default();
        for (column, wanted) in columns.iter_mut().zip(&self.0) {
            *column = match wanted {
                Some(Column::Named(wanted)) => {
                    Some(names.iter().position(|name| same_name(name, wanted))?)
                }
                Some(Column::Numbered(column)) => Some(*column),
                None => None,
            };
        }
        Some(columns)
    }
}

pub fn same_name(header: &str, wanted: &str) -> bool {
    fn plain(name: &str) -> impl Iterator<Item = char> + '_ {
        name.trim().trim_start_matches(['#', ' ']).chars().flat_map(char::to_lowercase)
    }
    plain(header).eq(plain(wanted))
}
