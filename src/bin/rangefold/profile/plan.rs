//! Which window each group has, and which rows are asked of it.

use super::axis::{Axis, LAST_SHOWN};
use super::buckets::Buckets;
use super::level::Level;
use super::read::{Data, Intervals, Region};
use super::Options;
use anyhow::{ensure, Context, Result};
use std::ops::Range;
use std::rc::Rc;

const MAX_ROWS: usize = 10_000_000;
const TOO_MANY: &str = "the output would pass the limit of 10^7 rows; ask for a longer step, a shorter window or fewer groups";

pub struct Group {
    /// Empty where the rows are not grouped.
    pub name: String,
    pub level: Level,
    /// Its buckets' edges, or just its window's.
    edges: Rc<[i64]>,
}

impl Group {
    pub fn buckets(&self) -> impl Iterator<Item = Range<i64>> + '_ {
        self.edges.windows(2).map(|pair| pair[0]..pair[1])
    }
}

pub struct Profile {
    pub axis: Axis,
    pub grouped: bool,
    /// In order of name.
    pub groups: Vec<Group>,
    regions: Option<Vec<Region>>,
}

/// Makes windows and buckets, and counts the rows that they come to.
struct Planner {
    from: Option<i64>,
    to: Option<i64>,
    buckets: Option<Buckets>,
    rows_left: usize,
}

impl Planner {
    /// The window over `extent` and the edges in it, for so many groups.
    fn plan(&mut self, extent: Range<i64>, groups: usize) -> Result<(Range<i64>, Rc<[i64]>)> {
        let wide = self.buckets.as_ref().map_or(extent.clone(), |buckets| buckets.widen(extent));
        let start = self.from.unwrap_or(wide.start);
        let window = start..self.to.unwrap_or(wide.end).max(start);
        let most = self.rows_left / groups.max(1);
        let edges: Rc<[i64]> = match &self.buckets {
            Some(buckets) => {
                ensure!(
                    window.end.abs_diff(window.start) / buckets.step.usual_len() as u64
                        <= most as u64 * 11 / 10 + 1,
                    TOO_MANY
                );
                buckets.edges(window.clone()).take(most + 2).collect()
            }
            None => Rc::new([window.start, window.end]),
        };
        self.rows_left =
            self.rows_left.checked_sub((edges.len() - 1) * groups).context(TOO_MANY)?;
        Ok((window, edges))
    }
}

impl Profile {
    pub fn new(mut data: Data, regions: Option<Vec<Region>>, options: &Options) -> Result<Self> {
        let (axis, [from, to]) = (data.axis, data.window);
        let mut everywhere = Intervals::default();
        for Region { group, span } in regions.iter().flatten() {
            ensure!(group.is_none() || data.grouped, "the regions are BED, but the rows are not grouped; pass --by with their chromosome's column");
            group
                .as_ref()
                .map_or(&mut everywhere, |name| data.groups.entry(name.clone()).or_default())
                .reach(span.clone());
        }
        if let Some(regions) = &regions {
            let rows =
                regions
                    .iter()
                    .map(|region| if region.group.is_some() { 1 } else { data.groups.len() });
            ensure!(rows.sum::<usize>() <= MAX_ROWS, TOO_MANY);
        }
        let in_regions = everywhere.extent.clone();
        data.groups
            .values()
            .filter_map(|group| group.extent.clone())
            .for_each(|extent| everywhere.reach(extent));
        let extent = everywhere
            .extent
            .or(from.zip(to).map(|(from, to)| from..to))
            .context("there are no rows to profile")?;

        let buckets = options.every.map(|step| Buckets::new(step, &axis)).transpose()?;
        let mut planner = Planner { from, to, buckets, rows_left: MAX_ROWS };

        let count = data.groups.len();
        let shared = (!data.is_bed).then(|| planner.plan(extent, count)).transpose()?;
        if let Some((window, _)) = shared.as_ref().filter(|_| from.or(to).is_some()) {
            ensure!(!window.is_empty(), "the window is empty: --from must come before --to, and both default to the times in the file");
        }
        let mut groups = Vec::with_capacity(count);
        for (name, mut intervals) in data.groups {
            in_regions.iter().for_each(|extent| intervals.reach(extent.clone()));
            let (window, edges) = shared.clone().map_or_else(
                || planner.plan(intervals.extent.clone().unwrap_or_default(), 1),
                Ok,
            )?;
            ensure!(
                matches!(axis, Axis::Integers) || window.end <= LAST_SHOWN,
                "the window must end by 9999-12-29; pass an earlier --to"
            );
            let level = Level::new(intervals, window, options.above, &axis);
            let level = if data.grouped {
                level.with_context(|| format!("group {name:?}"))?
            } else {
                level?
            };
            groups.push(Group { name, level, edges });
        }
        ensure!(
            !options.steps
                || groups.iter().map(|group| group.level.step_count()).sum::<usize>() <= MAX_ROWS,
            TOO_MANY
        );
        Ok(Self { axis, grouped: data.grouped, groups, regions })
    }

    /// The group and span of each row of statistics.
    pub fn rows(&self) -> Box<dyn Iterator<Item = (&Group, Range<i64>)> + '_> {
        fn clipped<'a>(group: &'a Group, Region { span, .. }: &Region) -> (&'a Group, Range<i64>) {
            let window = &group.level.window;
            let [start, end] =
                [span.start, span.end].map(|end| end.clamp(window.start, window.end));
            (group, start..end)
        }
        match &self.regions {
            None => Box::new(
                self.groups.iter().flat_map(|group| group.buckets().map(move |span| (group, span))),
            ),
            Some(regions) if regions.iter().all(|region| region.group.is_none()) => {
                Box::new(self.groups.iter().flat_map(move |group| {
                    regions.iter().map(move |region| clipped(group, region))
                }))
            }
            Some(regions) => Box::new(regions.iter().filter_map(|region| {
                let found =
                    self.groups.binary_search_by_key(&region.group.as_ref()?, |group| &group.name);
                Some(clipped(&self.groups[found.ok()?], region))
            })),
        }
    }
}
