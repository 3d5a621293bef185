//! Gives each group its window, and matches regions to groups.

use super::buckets::Buckets;
use super::level::Level;
use super::plan::{Edges, Planner, MAX_ROWS, TOO_MANY};
use crate::profile::axis::Axis;
use crate::profile::intervals::{self, reach, Data, Region};
use crate::profile::notation::are_serial_dates;
use crate::profile::notes::{quoted, Notes};
use crate::profile::records::SEPARATOR;
use anyhow::{ensure, Context, Result};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

pub struct Group {
    /// Its names, joined so that they sort as they would apart.
    pub name: String,
    pub edges: Edges,
    pub(super) rows: Range<usize>,
    /// Unless it is made again whenever it is needed.
    pub(super) level: Option<Rc<Level>>,
}

impl Group {
    /// One that only a region names has empty names after its first.
    pub fn names(&self, count: usize) -> impl Iterator<Item = &str> {
        self.name.splitn(count, SEPARATOR).chain(std::iter::repeat("")).take(count)
    }
}

/// For BED, the chromosome.
fn first_name(name: &str) -> &str {
    name.split(SEPARATOR).next().unwrap_or(name)
}

/// Where those of `groups` are whose `name` starts with `first`.
pub fn named<T>(groups: &[T], name: fn(&T) -> &str, first: &str) -> Range<usize> {
    let start = groups.partition_point(|group| first_name(name(group)) < first);
    start..start + groups[start..].partition_point(|group| first_name(name(group)) == first)
}

/// Makes each group reach its own regions, and returns the extent of those that are for all groups.
pub fn add_regions(data: &mut Data, notes: &mut Notes) -> Result<Option<Range<i64>>> {
    let (groups, regions) = (&mut data.groups, data.regions.as_deref().unwrap_or_default());
    let names: BTreeSet<&str> =
        regions.iter().filter_map(|region| region.group.as_deref()).collect();
    ensure!(names.is_empty() || data.name_count > 0, "the regions are BED, but the rows are not grouped; pass --by with their chromosome's column");

    let find = |groups: &[intervals::Group], name: &str| named(groups, |group| &group.name, name);
    let strays: Vec<_> = names.iter().filter(|name| find(groups, name).is_empty()).collect();
    let mut own_names = groups.iter().map(|group| first_name(&group.name));
    let example = own_names.clone().find(|name| !names.contains(name)).or(own_names.next());
    if let (Some(stray), Some(group)) = (strays.first(), example) {
        let (stray, group) = (quoted(stray), quoted(group));
        notes.count(strays.len(), "name", format_args!("in the regions, such as {stray}, with no rows: the level there is 0, and the rows have names such as {group}"));
    }
    if !strays.is_empty() {
        groups.extend(
            strays
                .iter()
                .map(|name| intervals::Group { name: name.to_string(), ..Default::default() }),
        );
        groups.sort_by(|a, b| a.name.cmp(&b.name));
    }

    let (mut everywhere, mut rows) = (None, 0);
    for Region { group, span, .. } in regions {
        let own = group.as_ref().map(|name| find(groups, name));
        rows += own.as_ref().map_or(groups.len(), Range::len);
        ensure!(rows <= MAX_ROWS, TOO_MANY);
        reach(own.map_or(&mut everywhere, |own| &mut groups[own.start].extent), span.clone());
    }
    Ok(everywhere)
}

/// Gives each group its window: its chromosome's for BED, and otherwise the same.
/// With `slots`, each has that many rows of output, however many buckets it has.
pub fn plan(
    data: &mut Data,
    in_regions: Option<Range<i64>>,
    slots: Option<usize>,
    notes: &mut Notes,
) -> Result<Vec<Group>> {
    let extent_of = |groups: &[intervals::Group]| {
        let mut whole = in_regions.clone();
        groups
            .iter()
            .flat_map(|group| group.extent.clone())
            .for_each(|extent| reach(&mut whole, extent));
        whole
    };
    let [from, to] = data.window;
    let whole =
        extent_of(&data.groups).or(from.zip(to).map(|(from, to)| from..to)).context(match data
            .table
            .starts
            .len()
        {
            0 => "there are no rows to profile",
            _ => "no row has a time, so there is no window; pass --from and --to",
        })?;
    let buckets = data.step.map(|step| Buckets::new(step, &data.axis, &whole)).transpose()?;
    notes.add_if(
        matches!(data.axis, Axis::Numbers { places: places @ 1.. } if are_serial_dates(&whole, places)),
        "the numbers look like a spreadsheet's dates, but were read as plain numbers; to read them as dates, pass --epoch excel",
    );

    let mut planner = Planner::new(&data.axis, data.window, buckets, slots);
    let mut unplanned = std::mem::take(&mut data.groups);
    let mut groups = Vec::with_capacity(unplanned.len());
    for sharing in
        unplanned.chunk_by_mut(|a, b| !data.is_bed || first_name(&a.name) == first_name(&b.name))
    {
        let edges = planner.plan(extent_of(sharing).unwrap_or(whole.clone()), sharing.len())?;
        ensure!(
            data.is_bed || from.or(to).is_none() || !edges.window().is_empty(),
            "the window is empty: --from must come before --to, and both default to the times in the file"
        );
        for intervals::Group { name, rows, .. } in sharing {
            groups.push(Group {
                name: std::mem::take(name),
                edges: edges.clone(),
                rows: rows.clone(),
                level: None,
            });
        }
    }

    note_unseen(data, &groups, notes);
    for (is_thin, (end, flag)) in
        planner.is_thin.into_iter().zip([("first", "--from"), ("last", "--to")])
    {
        notes.add_if(is_thin, format_args!("the data covers under a tenth of the {end} bucket, and the rest of it counts as idle; to cut it short, pass {flag}"));
    }
    Ok(groups)
}

/// An open row can touch the window and yet never be in it.
fn note_unseen(data: &Data, groups: &[Group], notes: &mut Notes) {
    let (mut before, mut after) = (0, 0);
    for Group { edges, rows, .. } in groups {
        let window = edges.window();
        for span in rows.clone().map(|row| data.table.span(row)) {
            before += usize::from(span == (i64::MIN..window.start));
            after += usize::from(span == (window.end..i64::MAX));
        }
    }
    notes.count(before, "row", "with no start, ending where the window starts: never counted, unless you pass an earlier --from");
    notes.count(
        after,
        "row",
        "with no end, starting where the window ends: never counted, unless you pass a later --to",
    );
}
