//! Gives each group its window and buckets, and counts the rows of output that they come to.

use super::buckets::Buckets;
use super::question::{Periods, Question};
use crate::profile::data::{Extent, Region};
use crate::profile::error::{require, Error};
use crate::profile::terms::time::{is_day_start, DAY, SECOND};
use crate::profile::{Axis, Fixed, Profile, Step};
use std::ops::Range;
use std::sync::Arc;

pub(crate) const MAX_ROWS: usize = 10_000_000;
const MAX_FOLDED: usize = 1_000_000_000;

/// 9999-12-29 in UTC. Rows may go on to the end of that year, but a window cannot.
const LAST_SHOWN: i64 = 2_932_894 * DAY;

/// The ends of a window, and the edges of the buckets between them.
#[derive(Clone)]
pub(super) struct Edges(Arc<[i64]>);

impl Edges {
    pub(super) fn window(&self) -> Range<i64> {
        self.0[0]..self.0[self.0.len() - 1]
    }

    pub(super) fn buckets(&self) -> impl Iterator<Item = Range<i64>> + '_ {
        self.0.windows(2).map(|pair| pair[0]..pair[1])
    }
}

/// The edges of each group.
pub(super) fn windows(
    profile: &Profile,
    question: &Question,
    regions: &[Region],
) -> Result<Vec<Edges>, Error> {
    let extents = extents(profile, regions)?;
    let joined = |extents: &[Extent]| {
        Some(extents.iter().copied().fold(Extent::NONE, Extent::join))
            .filter(|extent| extent.span().is_some())
    };
    let [from, to] = profile.window;
    let given = from.zip(to).map(|(from, to)| Extent::from(from..to));
    let in_regions = regions.iter().map(|region| region.span.clone().into());
    let whole = joined(&extents).or(in_regions.reduce(Extent::join)).or(given);
    let whole = whole.ok_or(Error::NoWindow)?;

    let mut planner = Planner {
        profile,
        question,
        buckets: question.step().map(|step| Buckets::new(step, &profile.axis)).transpose()?,
        slots: match question.periods {
            Periods::Cycle(cycle, step) => cycle.slots(step),
            _ => None,
        },
        rows_left: MAX_ROWS,
    };
    let sizes: Vec<usize> = match question.is_apart {
        true => Vec::from_iter(profile.keys().map(<[_]>::first))
            .chunk_by(|a, b| a == b)
            .map(<[_]>::len)
            .collect(),
        false => [extents.len()].into_iter().filter(|&size| size > 0).collect(),
    };
    let mut all = Vec::with_capacity(extents.len());
    for size in sizes {
        let edges = planner.plan(joined(&extents[all.len()..][..size]).unwrap_or(whole), size)?;
        let may_be_empty = question.is_apart || from.or(to).is_none();
        require(may_be_empty || !edges.window().is_empty(), Error::EmptyWindow)?;
        all.resize(all.len() + size, edges);
    }
    Ok(all)
}

/// That of each group, with the regions that are asked of it.
fn extents(profile: &Profile, regions: &[Region]) -> Result<Vec<Extent>, Error> {
    let mut extents: Vec<_> = profile.groups().iter().map(|group| group.extent).collect();
    let mut rows = 0;
    for Region { span, groups } in regions {
        rows += groups.len();
        require(rows <= MAX_ROWS, Error::TooManyRows)?;
        extents[groups.clone()].iter_mut().for_each(|own| *own = own.join(span.clone().into()));
    }
    Ok(extents)
}

struct Planner<'a> {
    profile: &'a Profile,
    question: &'a Question,
    buckets: Option<Buckets>,
    /// The rows of a cycle, into which the buckets are folded.
    slots: Option<usize>,
    rows_left: usize,
}

impl Planner<'_> {
    /// The window over `extent`, for so many groups.
    fn plan(&mut self, extent: Extent, groups: usize) -> Result<Edges, Error> {
        let profile @ Profile { axis, window: [from, to], .. } = self.profile;
        let mut wide = reach(profile, self.question, extent);
        if let Some(buckets) = &self.buckets {
            let (whole, is_long) = (buckets.widen(wide.clone()), buckets.step.usual_len() > DAY);
            // The rest of a month is not known to be idle.
            let days = Buckets::days(axis)
                .filter(|_| is_long)
                .map_or(whole.clone(), |days| days.widen(wide));
            wide = whole.start.max(days.start)..whole.end.min(days.end);
        }
        let start = from.unwrap_or(wide.start);
        let window = start..to.unwrap_or(wide.end).max(start);
        let is_shown = matches!(axis, Axis::Numbers { .. }) || window.end <= LAST_SHOWN;
        require(is_shown, Error::PastCalendar)?;
        self.edges(window, groups)
    }

    fn edges(&mut self, window: Range<i64>, groups: usize) -> Result<Edges, Error> {
        let (most, too_many) = match self.slots {
            Some(_) => ((MAX_FOLDED / groups).min(MAX_ROWS), Error::TooManyBuckets),
            None => (self.rows_left / groups, Error::TooManyRows),
        };
        let edges = Edges(match &self.buckets {
            Some(buckets) => {
                let count = window.end.abs_diff(window.start) / buckets.step.usual_len() as u64;
                require(count <= most as u64 * 11 / 10 + 1, too_many.clone())?;
                buckets.edges(window).take(most + 2).collect()
            }
            None => Arc::new([window.start, window.end]),
        });
        require(edges.0.len() - 1 <= most, too_many)?;
        let rows = self.slots.unwrap_or(edges.0.len() - 1).saturating_mul(groups);
        self.rows_left = self.rows_left.checked_sub(rows).ok_or(Error::TooManyRows)?;
        Ok(edges)
    }
}

/// `extent`, and a little more wherever a row is open from its very end: a whole day from midnight,
/// and otherwise a second, or a unit of the numbers' last place.
/// Likewise where the arrivals of mere points are counted, since the last of them lies at the very end.
fn reach(
    Profile { axis, fringe, .. }: &Profile,
    question: &Question,
    extent: Extent,
) -> Range<i64> {
    let beyond = |at: i64, sign: i64| {
        let (unit, is_midnight) = match axis {
            Axis::Numbers { places } => {
                (10i64.pow((places - fringe.places.clamp(0, *places)) as u32), false)
            }
            Axis::Time(zone) => (SECOND, is_day_start(at, zone)),
            Axis::Clock => (SECOND, at % DAY == 0),
        };
        let next = at
            .saturating_add(sign * unit)
            .clamp(*axis.limits().start(), at.max(*axis.limits().end()));
        let day = Buckets::days(axis)
            .filter(|_| is_midnight && next != at)
            .map(|days| days.widen(next..next));
        day.map_or(next, |day| if sign < 0 { day.start } else { day.end })
    };
    let [before, after] = extent.open.map(|count| count > 0);
    let after = after || fringe.has_only_points && question.counts.sides != [false; 2];
    let start = if before { beyond(extent.start, -1) } else { extent.start };
    start..if after { beyond(extent.end, 1) } else { extent.end }
}

/// On an axis of numbers, where the default window's first bucket starts and its last one ends. The
/// axis must have room for those too.
pub(super) fn outer_edges(profile: &Profile, question: &Question) -> Option<Vec<Fixed>> {
    let (Step::Number(len), axis @ Axis::Numbers { .. }) = (question.step()?, &profile.axis) else {
        return None;
    };
    let (data, places) = (
        reach(profile, question, profile.extent().map(|_| profile.extent)?),
        axis.places().max(len.places),
    );
    let step = len.floor(places).filter(|&step| step > 0)?;
    let edge = |end: i64, sign: i128| {
        let digits =
            (sign * axis.number(end).floor(places)?).div_euclid(step).checked_mul(sign * step)?;
        Some(Fixed { digits, places }).filter(|edge| edge.units(0).is_some())
    };
    let edges = [edge(data.start, 1), edge(data.end, -1)].into_iter().zip(profile.window);
    Some(edges.filter_map(|(edge, given)| edge.filter(|_| given.is_none())).collect())
}
