//! The groups' names, and which of them a BED region is for.

use crate::profile::intervals::Region;
use crate::profile::notes::{quoted, Notes};
use crate::profile::records::SEPARATOR;
use anyhow::{ensure, Result};
use rangefold::profile::Profile;
use std::collections::BTreeSet;
use std::ops::Range;

pub struct Groups {
    /// How many names each has.
    pub name_count: usize,
    /// Each one's names, joined so that they sort as they would apart. In order.
    pub(super) joined: Vec<String>,
}

/// For BED, the chromosome.
fn first_name(joined: &str) -> &str {
    joined.split(SEPARATOR).next().unwrap_or(joined)
}

impl Groups {
    pub fn len(&self) -> usize {
        self.joined.len()
    }

    /// One that only a region names has empty names after its first.
    pub fn names(&self, group: usize) -> impl Iterator<Item = &str> {
        let names = self.joined[group].splitn(self.name_count, SEPARATOR);
        names.chain(std::iter::repeat("")).take(self.name_count)
    }

    /// Those whose first name is `first`.
    pub(super) fn named(&self, first: &str) -> Range<usize> {
        let start = self.joined.partition_point(|name| first_name(name) < first);
        start..start + self.joined[start..].partition_point(|name| first_name(name) == first)
    }

    /// For each, the first with the same first name.
    pub(super) fn families(&self) -> Vec<usize> {
        self.joined.iter().map(|name| self.named(first_name(name)).start).collect()
    }

    /// Adds an idle group, here and in `profile`, for each name that only `regions` have.
    pub(super) fn add_strays(
        &mut self,
        profile: &mut Profile,
        regions: &[Region],
        notes: &mut Notes,
    ) -> Result<()> {
        let names: BTreeSet<&str> =
            regions.iter().filter_map(|region| region.group.as_deref()).collect();
        ensure!(names.is_empty() || self.name_count > 0, "the regions are BED, but the rows are not grouped; pass --by with their chromosome's column");
        let strays: Vec<_> = names.iter().filter(|name| self.named(name).is_empty()).collect();
        let Some(stray) = strays.first() else { return Ok(()) };

        let mut own_names = self.joined.iter().map(|name| first_name(name));
        if let Some(own) = own_names.clone().find(|name| !names.contains(name)).or(own_names.next())
        {
            let (stray, own) = (quoted(stray), quoted(own));
            notes.count(strays.len(), "name", format_args!("in the regions, such as {stray}, with no rows: the level there is 0, and the rows have names such as {own}"));
        }
        let mut all: Vec<_> = self.joined.drain(..).zip((0..).map(Some)).collect();
        all.extend(strays.iter().map(|name| (name.to_string(), None)));
        all.sort();
        *profile = profile.regrouped(all.iter().map(|&(_, old)| old));
        self.joined = all.into_iter().map(|(name, _)| name).collect();
        Ok(())
    }
}
