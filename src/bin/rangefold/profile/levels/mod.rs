//! From intervals to levels: each group's window, its level, and the rows of output asked of it.

mod buckets;
mod level;
mod plan;

pub use buckets::Buckets;
pub use level::{Level, Statistics};

use super::axis::Axis;
use super::intervals::{self, reach, Data, Region, Table};
use super::notation::{are_serial_dates, Decimal};
use super::notes::{quoted, Notes};
use super::options::Options;
use anyhow::{ensure, Context, Result};
use plan::{Edges, Planner, MAX_ROWS, TOO_MANY};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

/// The level of so few rows takes many times their room, and little time to make again.
const FEW_ROWS: usize = 32;

pub struct Group {
    /// Empty where the rows are not grouped.
    pub name: String,
    pub edges: Edges,
    rows: Range<usize>,
    level: Option<Rc<Level>>,
}

pub struct Profile {
    pub axis: Axis,
    pub grouped: bool,
    /// In order of name.
    pub groups: Vec<Group>,
    table: Table,
    threshold: Option<Decimal>,
    regions: Option<Vec<Region>>,
}

impl Profile {
    pub fn new(mut data: Data, options: &Options, notes: &mut Notes) -> Result<Self> {
        let is_empty = data.table.starts.is_empty();
        let in_regions = add_regions(&mut data, notes)?;
        let groups = plan_groups(&mut data, in_regions, notes)?;
        let Data { axis, grouped, table, regions, .. } = data;
        let mut profile = Self { axis, grouped, groups, table, threshold: options.above, regions };
        notes.add_if(is_empty, "the file has no rows");

        let (mut steps, mut rounded) = (0, false);
        for index in 0..profile.groups.len() {
            let group = &profile.groups[index];
            let level = match profile.make_level(group) {
                Err(error) if grouped => {
                    Err(error.context(format!("group {}", quoted(&group.name))))
                }
                outcome => outcome,
            }?;
            (steps, rounded) = (steps + level.step_count(), rounded || level.rounded);
            profile.groups[index].level = (group.rows.len() > FEW_ROWS).then(|| Rc::new(level));
        }
        ensure!(!options.steps || steps <= MAX_ROWS, TOO_MANY);
        notes.add_if(
            rounded,
            "weights with more decimal places than the level can hold were rounded",
        );
        Ok(profile)
    }

    fn make_level(&self, group: &Group) -> Result<Level> {
        Level::new(
            &self.table,
            group.rows.clone(),
            group.edges.window(),
            self.threshold,
            &self.axis,
        )
    }

    pub fn level(&self, group: &Group) -> Rc<Level> {
        let again = || Rc::new(self.make_level(group).expect("it was made once already"));
        group.level.clone().unwrap_or_else(again)
    }

    /// Gives `take` the group, level and span of each row of statistics.
    pub fn each_row<E>(
        &self,
        mut take: impl FnMut(&Group, &Level, Range<i64>) -> Result<(), E>,
    ) -> Result<(), E> {
        let clipped = |group: &Group, span: &Range<i64>| {
            let window = group.edges.window();
            span.start.clamp(window.start, window.end)..span.end.clamp(window.start, window.end)
        };
        match &self.regions {
            Some(regions) if regions.iter().any(|region| region.group.is_some()) => {
                regions.iter().try_for_each(|Region { group, span }| {
                    let index =
                        self.groups.partition_point(|other| Some(&other.name) < group.as_ref());
                    let group = &self.groups[index];
                    take(group, &self.level(group), clipped(group, span))
                })
            }
            regions => self.groups.iter().try_for_each(|group| {
                let level = self.level(group);
                match regions {
                    Some(regions) => regions
                        .iter()
                        .try_for_each(|region| take(group, &level, clipped(group, &region.span))),
                    None => group.edges.buckets().try_for_each(|span| take(group, &level, span)),
                }
            }),
        }
    }
}

/// Makes each group reach its own regions, and returns the extent of those that are for all groups.
fn add_regions(data: &mut Data, notes: &mut Notes) -> Result<Option<Range<i64>>> {
    let (groups, regions) = (&mut data.groups, data.regions.as_deref().unwrap_or_default());
    let named: BTreeSet<&String> = regions.iter().flat_map(|region| &region.group).collect();
    ensure!(named.is_empty() || data.grouped, "the regions are BED, but the rows are not grouped; pass --by with their chromosome's column");
    let rows = regions.len().saturating_mul(if named.is_empty() { groups.len() } else { 1 });
    ensure!(rows <= MAX_ROWS, TOO_MANY);

    let find = |groups: &[intervals::Group], name: &String| {
        groups.binary_search_by_key(&name, |group| &group.name)
    };
    let strays: Vec<_> = named.iter().filter(|name| find(groups, name).is_err()).collect();
    let example = groups.iter().find(|group| !named.contains(&group.name)).or(groups.first());
    if let (Some(stray), Some(group)) = (strays.first(), example) {
        let (stray, group) = (quoted(stray), quoted(&group.name));
        notes.count(strays.len(), "name", format_args!("in the regions, such as {stray}, with no rows: the level there is 0, and the rows have names such as {group}"));
    }
    groups.extend(
        strays.iter().map(|name| intervals::Group { name: name.to_string(), ..Default::default() }),
    );
    if !strays.is_empty() {
        groups.sort_by(|a, b| a.name.cmp(&b.name));
    }

    let mut everywhere = None;
    for Region { group, span } in regions {
        let own = group.as_ref().and_then(|name| find(groups, name).ok());
        reach(own.map_or(&mut everywhere, |index| &mut groups[index].extent), span.clone());
    }
    Ok(everywhere)
}

/// Gives each group its window: its own for BED, and otherwise the same.
fn plan_groups(
    data: &mut Data,
    in_regions: Option<Range<i64>>,
    notes: &mut Notes,
) -> Result<Vec<Group>> {
    let (mut whole, [from, to]) = (in_regions.clone(), data.window);
    data.groups
        .iter()
        .flat_map(|group| group.extent.clone())
        .for_each(|extent| reach(&mut whole, extent));
    let whole = whole
        .or(from.zip(to).map(|(from, to)| from..to))
        .context("there are no rows to profile")?;
    let buckets = data.step.map(|step| Buckets::new(step, &data.axis, &whole)).transpose()?;
    notes.add_if(
        matches!(data.axis, Axis::Numbers { places: places @ 1.. } if are_serial_dates(&whole, places)),
        "the numbers look like a spreadsheet's dates, but were read as plain numbers; to read them as dates, pass --epoch excel",
    );
    let mut planner = Planner::new(&data.axis, data.window, buckets);

    let shared = (!data.is_bed).then(|| planner.plan(whole, data.groups.len())).transpose()?;
    if let Some(edges) = shared.as_ref().filter(|_| from.or(to).is_some()) {
        ensure!(!edges.window().is_empty(), "the window is empty: --from must come before --to, and both default to the times in the file");
    }
    let (mut groups, mut unseen) = (Vec::with_capacity(data.groups.len()), [0; 2]);
    for intervals::Group { name, rows, mut extent } in std::mem::take(&mut data.groups) {
        in_regions.iter().for_each(|span| reach(&mut extent, span.clone()));
        let edges =
            shared.clone().map_or_else(|| planner.plan(extent.unwrap_or_default(), 1), Ok)?;
        let window = edges.window();
        for (&start, &end) in
            data.table.starts[rows.clone()].iter().zip(&data.table.ends[rows.clone()])
        {
            unseen[0] += usize::from(start == i64::MIN && end == window.start);
            unseen[1] += usize::from(end == i64::MAX && start == window.end);
        }
        groups.push(Group { name, edges, rows, level: None });
    }

    notes.count(unseen[0], "row", "with no start, ending where the window starts: never counted, unless you pass an earlier --from");
    notes.count(
        unseen[1],
        "row",
        "with no end, starting where the window ends: never counted, unless you pass a later --to",
    );
    for (is_thin, (end, flag)) in
        planner.is_thin.into_iter().zip([("first", "--from"), ("last", "--to")])
    {
        notes.add_if(is_thin, format_args!("the data covers under a tenth of the {end} bucket, and the rest of it counts as idle; to cut it short, pass {flag}"));
    }
    Ok(groups)
}
