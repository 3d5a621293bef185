//! What can be asked of a profile.

use crate::profile::error::{require, Error};
use crate::profile::{Axis, Cycle, Decimal, Fixed, Profile, Statistic, Step};
use std::ops::Range;

/// What the rows of an answer are. Each group has its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Periods {
    /// One, for the whole window.
    Whole,
    /// Buckets, which follow the zone's clock and calendar.
    Every(Step),
    /// The slots of a day or a week, each over all its occurrences. The step must divide a day.
    Cycle(Cycle, Step),
    /// These, in order: group by group, unless some region names its groups.
    Regions(Vec<Region>),
    /// The maximal stretches over the question's one threshold. Here a day is 24 hours, and a step
    /// cannot be in months.
    Episodes {
        /// Joins those with a gap of at most this.
        merge: Option<Step>,
        /// Then keeps those that are at least this long.
        min_length: Option<Step>,
    },
    /// The maximal stretches of one level.
    Steps,
}

/// A span to ask about.
#[derive(Clone, Debug)]
pub struct Region {
    /// The default window widens to hold it, and a given one clips it.
    pub span: Range<Fixed>,
    /// The groups that it is asked of, or else all.
    pub groups: Option<Range<usize>>,
}

/// What to [ask](Profile::ask). The [module](crate::profile) has an example.
#[derive(Clone, Debug)]
pub struct Question {
    pub(super) periods: Periods,
    pub(super) above: Vec<Decimal>,
    pub(super) stats: Vec<Statistic>,
    pub(super) families: Option<Vec<usize>>,
}

impl Question {
    /// Asks for the extremes, the mean and the deviation of each of `periods`.
    pub fn new(periods: Periods) -> Self {
        Self { periods, above: Vec::new(), stats: Vec::new(), families: None }
    }

    /// Also asks for the share of the time over each of `thresholds`.
    #[must_use]
    pub fn above(self, thresholds: impl IntoIterator<Item = Decimal>) -> Self {
        Self { above: thresholds.into_iter().collect(), ..self }
    }

    /// Also asks for `stats`.
    #[must_use]
    pub fn stats(self, stats: impl IntoIterator<Item = Statistic>) -> Self {
        Self { stats: stats.into_iter().collect(), ..self }
    }

    /// Gives the groups windows of their own, as chromosomes have, in place of one for all.
    /// `families` has a number for each group, and neighbours with the same one share a window.
    #[must_use]
    pub fn apart(self, families: Vec<usize>) -> Self {
        Self { families: Some(families), ..self }
    }

    pub(super) fn regions(&self) -> &[Region] {
        match &self.periods {
            Periods::Regions(regions) => regions,
            _ => &[],
        }
    }

    pub(super) fn step(&self) -> Option<Step> {
        match self.periods {
            Periods::Every(step) | Periods::Cycle(_, step) => Some(step),
            _ => None,
        }
    }

    /// The numbers that must lie on the profile's scale.
    pub(super) fn positions(&self) -> impl Iterator<Item = Fixed> + Clone + '_ {
        let step = if let Some(Step::Number(len)) = self.step() { Some(len) } else { None };
        self.regions().iter().flat_map(|region| [region.span.start, region.span.end]).chain(step)
    }

    pub(super) fn has_quantiles(&self) -> bool {
        self.stats.iter().any(|stat| matches!(stat, Statistic::Quantile(_)))
    }

    /// Whether it asks for arrivals, and for departures.
    pub(super) fn counts(&self) -> [bool; 2] {
        [Statistic::Arrivals, Statistic::Departures].map(|stat| self.stats.contains(&stat))
    }

    pub(super) fn check(&self, profile: &Profile) -> Result<(), Error> {
        let (axis, groups) = (&profile.axis, profile.groups.len());
        let is_bad_share = |stat: &Statistic| matches!(stat, Statistic::Quantile(share) if !(0.0..=1.0).contains(share));
        let is_bad_region = |Region { span, groups: own }: &Region| {
            let is_on_axis =
                |end: Fixed| end.units(0).is_some_and(|end| axis.limits().contains(&end));
            let has_groups = own.as_ref().is_none_or(|own| own.end <= groups);
            span.end.is_before(span.start)
                || !is_on_axis(span.start)
                || !is_on_axis(span.end)
                || !has_groups
        };
        Err(Error::Invalid(match self.periods {
            Periods::Cycle(cycle, step) if cycle.slots(step).is_none() => {
                "a cycle needs a step that divides a day, such as 15m, 1h or 1d"
            }
            Periods::Cycle(Cycle::Week, _) if matches!(axis, Axis::Clock) => {
                "a week needs dates, and the times have none"
            }
            Periods::Episodes { .. } if self.above.len() != 1 => {
                "episodes take exactly one threshold"
            }
            _ if profile.is_difference && self.counts() != [false; 2] => {
                "a difference has no arrivals or departures"
            }
            _ if self.stats.iter().any(is_bad_share) => "expected a share from 0 to 1",
            _ if self.regions().iter().any(is_bad_region) => {
                "a region ends before it starts, lies off the axis or names no group"
            }
            _ if self.families.as_ref().is_some_and(|families| families.len() != groups) => {
                "expected a family for each group"
            }
            _ => return Ok(()),
        }))
    }

    /// The longest gap within an episode, and the least length of one, in the units of `axis`.
    pub(super) fn episode_limits(&self, axis: &Axis) -> Result<[u64; 2], Error> {
        let Periods::Episodes { merge, min_length } = self.periods else { return Ok([0; 2]) };
        // A `sign` of -1 rounds up.
        let length =
            |step: Option<Step>, sign: i128| match (step.map(Step::checked).transpose()?, axis) {
                (None, _) => Ok(0),
                (Some(Step::Number(len)), &Axis::Numbers { places }) => {
                    let signed = Decimal { digits: sign * i128::from(len.digits), ..len.into() };
                    Ok(signed
                        .floor(places)
                        .and_then(|len| len.abs().try_into().ok())
                        .unwrap_or(u64::MAX))
                }
                (Some(Step::Number(_)), _) => Err(Error::NeedsUnit),
                (Some(_), Axis::Numbers { .. }) => Err(Error::NeedsNumber),
                (Some(step), _) => {
                    let varies =
                        Error::Invalid("months and years vary in length; expected such as 30d");
                    require(!matches!(step, Step::Months(_)), varies)
                        .map(|()| step.usual_len() as u64)
                }
            };
        Ok([length(merge, 1)?, length(min_length, -1)?])
    }
}

impl Region {
    /// In the units of `axis`, which must suit it.
    pub(super) fn on(&self, axis: &Axis) -> Range<i64> {
        let units = |end: Fixed| end.units(axis.places()).unwrap_or_default();
        units(self.span.start)..units(self.span.end)
    }
}
