//! Gives each group its window and buckets, and counts the rows of output that they come to.

use super::buckets::Buckets;
use super::question::{Periods, Question};
use crate::profile::data::{Extent, Region};
use crate::profile::error::{require, Error};
use crate::profile::terms::time::DAY;
use crate::profile::{note, Axis, Note, Profile};
use std::ops::Range;
use std::sync::Arc;

pub(super) const MAX_ROWS: usize = 10_000_000;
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

    pub(super) fn buckets(&self) -> impl DoubleEndedIterator<Item = Range<i64>> + '_ {
        self.0.windows(2).map(|pair| pair[0]..pair[1])
    }
}

/// The edges of each group.
pub(super) fn windows(
    profile: &Profile,
    question: &Question,
    regions: &[Region],
    notes: &mut Vec<Note>,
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
        buckets: question.step().map(|step| Buckets::new(step, &profile.axis)).transpose()?,
        slots: match question.periods {
            Periods::Cycle(cycle, step) => cycle.slots(step),
            _ => None,
        },
        rows_left: MAX_ROWS,
        unseen: [0; 2],
        is_thin: [false; 2],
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
    notes.extend(note::unseen(planner.unseen));
    notes.extend(planner.is_thin[0].then_some(Note::ThinFirstBucket));
    notes.extend(planner.is_thin[1].then_some(Note::ThinLastBucket));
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
    buckets: Option<Buckets>,
    /// The rows of a cycle, into which the buckets are folded.
    slots: Option<usize>,
    rows_left: usize,
    /// The open rows that only touch the start, or the end, of their window.
    unseen: [usize; 2],
    /// Whether some window has a first, or a last, bucket that the data barely covers.
    is_thin: [bool; 2],
}

impl Planner<'_> {
    /// The window over `extent`, for so many groups.
    fn plan(&mut self, extent: Extent, groups: usize) -> Result<Edges, Error> {
        let Profile { axis, window: [from, to], .. } = self.profile;
        let wide = match &self.buckets {
            Some(buckets) => buckets.widen(extent.reach()),
            None => extent.start..extent.end,
        };
        let start = from.unwrap_or(wide.start);
        let window = start..to.unwrap_or(wide.end).max(start);
        let is_shown = matches!(axis, Axis::Numbers { .. }) || window.end <= LAST_SHOWN;
        require(is_shown, Error::PastCalendar)?;
        let edges = self.edges(window.clone(), groups)?;

        let touches = [window.start == extent.start, window.end == extent.end];
        let thin = self.thin_ends(&edges, extent.reach());
        for side in (0..2).filter(|&side| self.profile.window[side].is_none()) {
            let unseen = if touches[side] { extent.open[side] } else { 0 };
            self.unseen[side] = self.unseen[side].saturating_add(unseen);
            self.is_thin[side] |= thin[side];
        }
        Ok(edges)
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

    fn thin_ends(&self, edges: &Edges, data: Range<i64>) -> [bool; 2] {
        let is_thin = |bucket: &Range<i64>| {
            let covered =
                i128::from(data.end.min(bucket.end)) - i128::from(data.start.max(bucket.start));
            self.buckets.is_some() && 10 * covered < bucket.end.abs_diff(bucket.start).into()
        };
        let (first, last) = (edges.buckets().next(), edges.buckets().next_back());
        [
            first.filter(is_thin).is_some_and(|first| first.start < data.start),
            last.filter(is_thin).is_some_and(|last| data.end < last.end),
        ]
    }
}
