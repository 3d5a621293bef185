//! The outermost times of a profile, by which one that only stands for "no time" is found. They are
//! kept apart from the rows, so that a sum or a saved profile is judged as its whole table would be.

use super::table::{Lack, Table};
use crate::profile::terms::far::{is_all_nines, zero_day, Far, TEN_YEARS};
use crate::profile::terms::time::DAY;
use crate::profile::{Axis, Fixed};
use std::cmp::Reverse;

const ENDS_KEPT: usize = 8;

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fringe {
    /// The places of the rows' own numbers. A question may give the axis more.
    pub(crate) places: i32,
    /// Whether no row has any length.
    pub(crate) has_only_points: bool,
    last_start: Option<Fixed>,
    /// The greatest of the ends after that, from the greatest down.
    last_ends: Vec<Cluster>,
    /// The starts on each day that programs count from, and the first of all other times.
    zero_starts: Vec<Cluster>,
    first_other: Option<Fixed>,
}

/// The times on one day, or the numbers that are equal.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Cluster {
    key: Fixed,
    least: Fixed,
    count: usize,
    is_nines: bool,
}

/// Keeps those with the greatest keys.
fn gather(clusters: &mut Vec<Cluster>, new: Cluster) {
    match clusters.binary_search_by_key(&Reverse(new.key), |cluster| Reverse(cluster.key)) {
        Ok(place) => {
            let own = &mut clusters[place];
            (own.least, own.count) =
                (own.least.min(new.least), own.count.saturating_add(new.count));
            own.is_nines |= new.is_nines;
        }
        Err(place) => clusters.insert(place, new),
    }
    clusters.truncate(ENDS_KEPT);
}

impl Fringe {
    /// Of rows whose open ends have not yet been moved. Each end was written `past` lower than it lies.
    pub(super) fn new(table: &Table, axis: &Axis, places: i32, past: i64) -> Self {
        let rows = |lacks: &'static [Lack]| {
            (0..table.len()).filter(move |&row| lacks.contains(&table.lack(row)))
        };
        let starts = rows(&[Lack::Nothing, Lack::End, Lack::Duration]).map(|row| table.starts[row]);
        let (first, last) = starts.fold((i64::MAX, None), |(first, last), start| {
            (first.min(start), last.max(Some(start)))
        });
        let has_only_points = (0..table.len()).all(|row| {
            table.span(row).is_empty() && matches!(table.lack(row), Lack::Nothing | Lack::Duration)
        });
        let mut fringe = Self {
            places,
            has_only_points,
            last_start: last.map(|last| axis.number(last)),
            ..Self::default()
        };
        let (is_time, ends) = (matches!(axis, Axis::Time(_)), rows(&[Lack::Nothing, Lack::Start]));
        for end in ends.map(|row| table.ends[row]).filter(|&end| Some(end) > last) {
            let key = axis.number(if is_time { end.div_euclid(DAY) } else { end });
            let is_nines = !is_time && key.plus((-past).into()).is_some_and(is_all_nines);
            gather(
                &mut fringe.last_ends,
                Cluster { key, least: axis.number(end), count: 1, is_nines },
            );
        }
        if is_time {
            fringe.gather_zero_days(table, first);
        }
        fringe
    }

    fn gather_zero_days(&mut self, table: &Table, first_start: i64) {
        let mut first_other = first_start.min(table.first_lone_end());
        if first_start < DAY {
            first_other = i64::MAX;
            for row in (0..table.len()).filter(|&row| table.lack(row) != Lack::Both) {
                let span = table.span(row);
                let Some(day) = zero_day(span.start).filter(|_| table.lack(row) != Lack::Start)
                else {
                    first_other = first_other.min(span.start);
                    continue;
                };
                let least = span.start.into();
                gather(
                    &mut self.zero_starts,
                    Cluster { key: day.into(), least, count: 1, is_nines: false },
                );
                // An end so near was worked out from the start.
                if span.end - span.start > 31 * DAY {
                    first_other = first_other.min(span.end);
                }
            }
        }
        self.first_other = (first_other < i64::MAX).then(|| first_other.into());
    }

    pub(super) fn join(mut self, other: &Self) -> Self {
        other.last_ends.iter().for_each(|&end| gather(&mut self.last_ends, end));
        other.zero_starts.iter().for_each(|&start| gather(&mut self.zero_starts, start));
        Self {
            places: self.places.max(other.places),
            has_only_points: self.has_only_points && other.has_only_points,
            last_start: self.last_start.max(other.last_start),
            first_other: self.first_other.into_iter().chain(other.first_other).min(),
            ..self
        }
    }

    /// The starts on a day that programs count from, over ten years before every other time. A window
    /// that starts `from` there says that they are meant.
    pub(crate) fn far_starts(&self, axis: &Axis, from: Option<i64>) -> Option<Far> {
        let bound = self.first_other?.plus((-TEN_YEARS).into())?;
        let far = self.zero_starts.iter().filter(|start| start.least < bound);
        let first = far.clone().map(|start| start.least).min()?;
        let count = far.fold(0, |all, start| start.count.saturating_add(all));
        from.is_none_or(|from| first < from.into())
            .then(|| Far::new(false, count, first, bound, axis))
    }

    /// The ends that make nearly all of a window from `start`, and look like no real ones.
    pub(crate) fn far_ends(&self, axis: &Axis, start: Fixed) -> Option<Far> {
        let (is_time, mut rest) = (matches!(axis, Axis::Time(_)), &self.last_ends[..]);
        let (mut found, mut count) = (None, 0usize);
        while let Some(top) = rest.first() {
            // Zones may put one such end on several days.
            let is_same = |end: &&Cluster| is_time && top.key.float() - end.key.float() <= 2.0;
            let same;
            (same, rest) = rest.split_at(rest.iter().take_while(is_same).count().max(1));
            let is_cut = rest.is_empty() && self.last_ends.len() == ENDS_KEPT;
            let near = rest.first().map(|end| end.least).max(self.last_start);
            let Some(near) = near.filter(|&near| near > start && !is_cut) else { break };
            let least = same[same.len() - 1].least;
            let gap = least.float() - near.float();
            let is_odd =
                if is_time { gap > TEN_YEARS as f64 } else { top.is_nines && least > near };
            if !is_odd || gap < 9.0 * (near.float() - start.float()) {
                break;
            }
            count = same.iter().fold(count, |all, end| all.saturating_add(end.count));
            found = Some(Far::new(true, count, least, least, axis));
        }
        found
    }

    /// Whether a profile could have had it.
    #[cfg(feature = "serde")]
    pub(super) fn is_sound(&self) -> bool {
        let clusters = self.last_ends.iter().chain(&self.zero_starts);
        let mut all = clusters
            .flat_map(|own| [own.key, own.least])
            .chain(self.last_start)
            .chain(self.first_other);
        all.all(|number| {
            number
                .fitted(crate::profile::terms::POSITION_PLACES)
                .is_some_and(|fitted| fitted.places == number.places)
        })
    }

    pub(crate) fn first_other(&self) -> Option<Fixed> {
        self.first_other
    }
}
