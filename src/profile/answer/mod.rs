//! From a question to its rows.

mod batches;
mod buckets;
mod kept;
mod plan;
mod question;
mod readings;
mod series;
mod slots;
mod statistics;
mod windows;

pub use buckets::bucket_edges;
pub use question::{During, Periods, Question};
pub use readings::{Reading, Readings};
pub use series::{Row, Series};
pub use statistics::Statistics;

pub(super) use plan::whole_windows;
pub(super) use windows::MAX_ROWS;

use super::error::{require, Error};
use super::{Axis, Key, Note, Profile};
use plan::Plan;
use std::fmt;
use std::iter::repeat;

/// The rows that a [`Question`] comes to. They are worked out as they are read.
pub struct Answer<'a>(Plan<'a>);

impl Profile {
    /// Answers `question`. A row then takes O(log n). For a percentile, or [for some of the
    /// time](Question::during), it visits its steps; but the percentiles of regions that overlap take
    /// an amortised O(log n) too.
    ///
    /// # Errors
    ///
    /// If the question does not suit the axis or the groups, if there is no window, if some
    /// [times are far](Error::FarTimes) from the others, or past the
    /// limits of [`TooManyRows`](Error::TooManyRows) and [`TooManyBuckets`](Error::TooManyBuckets).
    pub fn ask(&self, question: Question) -> Result<Answer<'_>, Error> {
        let answer = Answer(Plan::new(self, question)?);
        if matches!(answer.0.question.periods, Periods::Steps | Periods::Episodes { .. }) {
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
        &self.0.profile.axis
    }

    /// Returns what there is to say of it, beside the profile's own [notes](Profile::notes).
    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }

    /// Returns how many groups it has: the profile's, and any that only the question's intervals have.
    pub fn group_count(&self) -> usize {
        self.0.groups.len()
    }

    /// Returns the keys of a [row's group](Row::group), one for each column.
    ///
    /// # Panics
    ///
    /// If there is no such group.
    pub fn keys(&self, group: usize) -> &[Key] {
        self.0.profile.keys.get(group)
    }

    /// Iterates over the groups.
    pub fn series(&self) -> impl Iterator<Item = Series<'_>> {
        (0..self.group_count()).map(|group| Series::new(&self.0, group))
    }

    /// Iterates over the rows of all groups.
    pub fn rows(&self) -> impl Iterator<Item = Row> + '_ {
        let (plan, regions) = (&self.0, 0..self.0.regions.len());
        let rows: Box<dyn Iterator<Item = Row>> = match plan.question.regions() {
            None => Box::new(self.series().flat_map(|series| series.rows())),
            Some(asked) if asked.is_grouped() => {
                let of_region =
                    |region: usize| plan.regions[region].groups.clone().zip(repeat(region));
                Box::new(batches::rows(plan, regions.flat_map(of_region)))
            }
            Some(_) => {
                let of_group = move |group| repeat(group).zip(regions.clone());
                Box::new(batches::rows(plan, (0..self.group_count()).flat_map(of_group)))
            }
        };
        rows
    }
}

impl fmt::Debug for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer")
            .field("profile", &self.0.profile)
            .field("question", &self.0.question)
            .finish_non_exhaustive()
    }
}
