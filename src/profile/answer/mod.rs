//! From a question to its rows.

mod buckets;
mod plan;
mod question;
mod series;
mod slots;
mod statistics;

pub use question::{Periods, Question, Region};
pub use series::{Row, Series};
pub use statistics::{Figure, Statistics};

use super::error::{require, Error};
use super::{Axis, Note, Profile};
use plan::{Edges, MAX_ROWS};
use statistics::Gauge;
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

/// The rows that a [`Question`] comes to. Each is worked out when it is read.
pub struct Answer<'a> {
    profile: Cow<'a, Profile>,
    question: Question,
    /// Those of each group, and its gauge unless that is made again whenever it is needed.
    groups: Vec<(Edges, Option<Arc<Gauge>>)>,
    /// The longest gap within an episode, and the least length of one.
    episode_limits: [u64; 2],
    notes: Vec<Note>,
}

impl Profile {
    /// Answers `question`. A row then takes O(log n), or for a percentile visits its steps.
    ///
    /// # Errors
    ///
    /// If the question does not suit the axis, if there is no window, or past the limits of
    /// [`TooManyRows`](Error::TooManyRows) and [`TooManyBuckets`](Error::TooManyBuckets).
    pub fn ask(&self, question: Question) -> Result<Answer<'_>, Error> {
        question.check(self)?;
        let (profile, rounded) = self.suiting(question.positions())?;
        let episode_limits = question.episode_limits(&profile.axis)?;
        let mut notes = Vec::from_iter(rounded.filter(|note| !self.notes().contains(note)));
        let edges = plan::plan(&profile, &question, &mut notes)?;
        notes.extend(profile.is_empty().then_some(Note::NoRows));

        let groups = profile.groups.iter().zip(edges).map(|(group, edges)| {
            let gauge = || Arc::new(Gauge::new(&profile, group, edges.window(), &question));
            let kept = (!group.is_small()).then(gauge);
            (edges, kept)
        });
        let groups = groups.collect();
        let answer = Answer { profile, question, groups, episode_limits, notes };
        if matches!(answer.question.periods, Periods::Steps | Periods::Episodes { .. }) {
            let mut rows = 0;
            for series in answer.series() {
                rows += series.stretches().count();
                require(rows <= MAX_ROWS, Error::TooManyRows)?;
            }
        }
        Ok(answer)
    }
}

impl Answer<'_> {
    /// Returns the axis of its positions. The question may have added places to the profile's.
    pub fn axis(&self) -> &Axis {
        &self.profile.axis
    }

    /// Returns what there is to say of it, beside the profile's own [notes](Profile::notes).
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Iterates over the groups.
    pub fn series(&self) -> impl Iterator<Item = Series<'_>> {
        (0..self.groups.len()).map(|group| Series::new(self, group))
    }

    /// Iterates over the rows of all groups.
    pub fn rows(&self) -> impl Iterator<Item = Row> + '_ {
        let regions = self.question.regions();
        let by_region = regions.iter().any(|region| region.groups.is_some());
        let of_groups = self.series().take(if by_region { 0 } else { usize::MAX });
        let of_regions = (0..if by_region { regions.len() } else { 0 }).flat_map(move |region| {
            let groups = regions[region].groups.clone().unwrap_or(0..self.groups.len());
            groups.map(move |group| Series::new(self, group).over(region))
        });
        of_groups.flat_map(|series| series.rows()).chain(of_regions)
    }
}

impl fmt::Debug for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer")
            .field("profile", &self.profile)
            .field("question", &self.question)
            .finish_non_exhaustive()
    }
}
