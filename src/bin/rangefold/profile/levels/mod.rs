//! From intervals to levels: each group's window, its level, and the rows of output asked of it.

mod buckets;
mod groups;
mod level;
mod plan;
mod slots;
mod statistics;

pub use buckets::Buckets;
pub use groups::Group;
pub use level::Level;
pub use statistics::{Figure, Statistics};

use super::axis::Axis;
use super::intervals::{Data, Region, Table};
use super::notation::{Cycle, Decimal, Step};
use super::notes::{quoted, Notes};
use super::options::Options;
use anyhow::{bail, ensure, Result};
use jiff::tz::TimeZone;
use plan::{MAX_ROWS, TOO_MANY};
use slots::Slots;
use statistics::Measures;
use std::ops::Range;
use std::rc::Rc;
use std::slice::from_ref;

/// The level of so few rows takes many times their room, and little time to make again.
const FEW_ROWS: usize = 32;

pub struct Profile<'a> {
    pub options: &'a Options,
    /// What the level counts, in the file's words.
    pub quantity: String,
    pub axis: Axis,
    /// How many names each group has.
    pub name_count: usize,
    /// In order of name.
    pub groups: Vec<Group>,
    table: Table,
    regions: Option<Vec<Region>>,
    /// With the length of a slot.
    cycle: Option<(Cycle, i64)>,
    /// The longest gap within an episode, and the least length of one.
    episode_limits: [u64; 2],
}

/// A span of the axis or of the cycle, and its statistics unless it covers no time.
pub type Period = (Range<i64>, Option<Statistics>);

impl<'a> Profile<'a> {
    pub fn new(mut data: Data, options: &'a Options, notes: &mut Notes) -> Result<Self> {
        let cycle = options.cycle.zip(options.every.and_then(Cycle::slot_len));
        ensure!(
            options.cycle != Some(Cycle::Week) || !matches!(data.axis, Axis::Clock),
            "--cycle week needs dates, and the times have none"
        );
        let length = |flag: &str, step: Option<Step>, sign: i128| match (step, &data.axis) {
            (None, _) => Ok(0),
            (Some(Step::Number(len)), &Axis::Numbers { places }) => {
                let signed = Decimal { digits: sign * i128::from(len.digits), ..len.decimal() };
                Ok(signed
                    .floor(places)
                    .and_then(|len| len.abs().try_into().ok())
                    .unwrap_or(u64::MAX))
            }
            (Some(Step::Number(_)), _) => {
                bail!("the file has dates or times, so {flag} needs a unit, such as 15m")
            }
            (Some(_), Axis::Numbers { .. }) => {
                bail!("the file has plain numbers, so {flag} takes one too")
            }
            (Some(step), _) => Ok(step.usual_len() as u64),
        };
        let episode_limits =
            [length("--merge", options.merge, 1)?, length("--min-length", options.min_length, -1)?];
        let in_regions = groups::add_regions(&mut data, notes)?;
        let slots = cycle.map(|(cycle, len)| (cycle.len() / len) as usize);
        let groups = groups::plan(&mut data, in_regions, slots, notes)?;
        groups.iter().for_each(|group| data.table.presort(group.rows.clone()));
        let Data { quantity, axis, name_count, table, regions, .. } = data;
        notes.add_if(table.starts.is_empty(), "there are no rows, so the level is 0");
        let mut profile = Self {
            options,
            quantity,
            axis,
            name_count,
            groups,
            table,
            regions,
            cycle,
            episode_limits,
        };

        let (mut rows, mut rounded) = (0, false);
        for index in 0..profile.groups.len() {
            let group = &profile.groups[index];
            let level = profile.make_level(group).map_err(|error| match name_count {
                0 => error,
                _ => error.context(format!("group {}", quoted(&profile.full_name(group)))),
            })?;
            rows += level.steps().take_while(|_| options.steps).count()
                + profile.episodes(&level).count();
            ensure!(rows <= MAX_ROWS, TOO_MANY);
            rounded |= level.rounded;
            profile.groups[index].level = (group.rows.len() > FEW_ROWS).then(|| Rc::new(level));
        }
        notes.add_if(
            rounded,
            "weights with more decimal places than the level can hold were rounded",
        );
        Ok(profile)
    }

    pub fn full_name(&self, group: &Group) -> String {
        group.names(self.name_count).collect::<Vec<_>>().join(", ")
    }

    fn make_level(&self, group: &Group) -> Result<Level> {
        Level::new(&self.table, group.rows.clone(), group.edges.window(), &self.axis, self.options)
    }

    pub fn level(&self, group: &Group) -> Rc<Level> {
        let again = || Rc::new(self.make_level(group).expect("it was made once already"));
        group.level.clone().unwrap_or_else(again)
    }

    pub fn statistics(&self, level: &Level, span: Range<i64>) -> Option<Statistics> {
        let asked = &self.options.stats;
        Measures::of(level, span, asked).statistics(level, &self.axis, asked)
    }

    /// None, unless they were asked for.
    fn episodes<'b>(&'b self, level: &'b Level) -> impl Iterator<Item = Range<i64>> + 'b {
        let threshold = self.options.above.iter().filter(|_| self.options.episodes);
        let mut spans = threshold.flat_map(|threshold| level.episodes(threshold.value)).peekable();
        let [gap, least] = self.episode_limits;
        let merged = std::iter::from_fn(move || {
            let mut span = spans.next()?;
            while let Some(next) = spans.next_if(|next| next.start.abs_diff(span.end) <= gap) {
                span.end = next.end;
            }
            Some(span)
        });
        merged.filter(move |span| span.end.abs_diff(span.start) >= least)
    }

    /// Its slots, episodes or buckets; or else its whole window.
    pub fn periods<'b>(
        &'b self,
        group: &'b Group,
        level: &'b Level,
    ) -> Box<dyn Iterator<Item = Period> + 'b> {
        let period = |span: Range<i64>| (span.clone(), self.statistics(level, span));
        match self.cycle {
            Some((cycle, len)) => {
                let zone = if let Axis::Time(zone) = &self.axis { zone } else { &TimeZone::UTC };
                let slots = Slots::new(cycle, len, group.edges.window(), zone);
                Box::new((0..).zip(slots.measure(level, self.options)).map(move |(slot, found)| {
                    let found = found.statistics(level, &self.axis, &self.options.stats);
                    (slot * len..(slot + 1) * len, found)
                }))
            }
            None if self.options.episodes => Box::new(self.episodes(level).map(period)),
            None => Box::new(group.edges.buckets().map(period)),
        }
    }

    /// Gives `take` each row of statistics: its group, its period, and its region's label.
    pub fn each_row<E>(
        &self,
        mut take: impl FnMut(&Group, Period, Option<&str>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(regions) = &self.regions else {
            return self.groups.iter().try_for_each(|group| {
                self.periods(group, &self.level(group))
                    .try_for_each(|period| take(group, period, None))
            });
        };
        let mut take_regions = |groups: &[Group], regions: &[Region]| {
            groups.iter().try_for_each(|group| {
                let (level, window) = (self.level(group), group.edges.window());
                regions.iter().try_for_each(|Region { span, label, .. }| {
                    let span = span.start.clamp(window.start, window.end)
                        ..span.end.clamp(window.start, window.end);
                    take(group, (span.clone(), self.statistics(&level, span)), label.as_deref())
                })
            })
        };
        if regions.iter().all(|region| region.group.is_none()) {
            return take_regions(&self.groups, regions);
        }
        regions.iter().try_for_each(|region| {
            let name = region.group.as_deref().unwrap_or_default();
            take_regions(
                &self.groups[groups::named(&self.groups, |group| &group.name, name)],
                from_ref(region),
            )
        })
    }
}
