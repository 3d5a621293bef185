//! What can be asked of a profile.

use crate::profile::data::Counts;
use crate::profile::error::{require, Error};
use crate::profile::{Axis, Cycle, Fixed, Hours, Intervals, Profile, Step};

/// What the rows of an answer are. Each group has its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a question has only one")]
pub enum Periods {
    /// One, for the whole window.
    Whole,
    /// Buckets, which follow the zone's clock and calendar.
    Every(Step),
    /// The slots of a day or a week, each over all its occurrences. The step must divide a day.
    Cycle(Cycle, Step),
    /// These, which the default window widens to hold and a given one clips. If they are
    /// [grouped](Intervals::by), by the profile's first columns, each is asked only of its own groups
    /// and the rows come in the regions' order.
    Regions(Intervals),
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

/// The time that a question [keeps](Question::during). What overlaps counts once.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a question has only one")]
pub enum During {
    /// Whenever the zone's clock shows any of these.
    Hours(Vec<Hours>),
    /// These. Their groups go as those of [regions](Periods::Regions) do, but they widen no window.
    Intervals(Intervals),
}

impl From<Hours> for During {
    fn from(hours: Hours) -> Self {
        Self::Hours(vec![hours])
    }
}

/// What to [ask](Profile::ask). The [module](crate::profile) has an example.
#[derive(Clone, Debug)]
pub struct Question {
    pub(crate) periods: Periods,
    pub(super) above: Vec<Fixed>,
    pub(crate) quantiles: Vec<f64>,
    pub(crate) counts: Counts,
    pub(super) during: Option<During>,
    pub(super) is_apart: bool,
}

impl Question {
    /// Asks for the [`Statistics`](crate::profile::Statistics) of each of `periods`.
    pub fn new(periods: Periods) -> Self {
        Self {
            periods,
            above: Vec::new(),
            quantiles: Vec::new(),
            counts: Counts::default(),
            during: None,
            is_apart: false,
        }
    }

    /// Also asks for the share of the time over each of `thresholds`.
    #[must_use]
    pub fn above(self, thresholds: impl IntoIterator<Item = Fixed>) -> Self {
        Self { above: thresholds.into_iter().collect(), ..self }
    }

    /// Also asks for the least level that the load is at or under for each of `shares` of the time,
    /// from 0 to 1.
    #[must_use]
    pub fn quantiles(self, shares: impl IntoIterator<Item = f64>) -> Self {
        Self { quantiles: shares.into_iter().collect(), ..self }
    }

    /// Also asks how many intervals start, and how many end.
    #[must_use]
    pub fn counts(self) -> Self {
        Self { counts: Counts { sides: [true; 2], ..self.counts }, ..self }
    }

    /// Also asks how many intervals are under way at some time in each period. One of no length never is.
    #[must_use]
    pub fn active(self) -> Self {
        Self { counts: Counts { active: true, ..self.counts }, ..self }
    }

    /// Keeps only some of the time, of the whole window or of each bucket. A row's figures pool all
    /// that it keeps.
    #[must_use]
    pub fn during(self, kept: impl Into<During>) -> Self {
        Self { during: Some(kept.into()), ..self }
    }

    /// Gives the groups with the same first key a window of their own, as chromosomes have.
    #[must_use]
    pub fn apart(self) -> Self {
        Self { is_apart: true, ..self }
    }

    /// Returns `axis` with the places that this needs. A profile that was built without them is
    /// built again to answer it.
    pub fn refine(&self, axis: Axis) -> Axis {
        let Axis::Numbers { places } = axis else { return axis };
        Axis::Numbers {
            places: self.positions().map(|number| number.places).fold(places, i32::max),
        }
    }

    /// Tells whether its buckets, slots or hours would be others in a zone `offset` microseconds from UTC.
    pub fn is_moved_by(&self, offset: i64) -> bool {
        match self.periods {
            _ if matches!(self.during, Some(During::Hours(_))) => offset != 0,
            Periods::Every(Step::Clock(len)) => offset.checked_rem(len) != Some(0),
            _ => self.step().is_some() && offset != 0,
        }
    }

    pub(super) fn regions(&self) -> Option<&Intervals> {
        match &self.periods {
            Periods::Regions(regions) => Some(regions),
            _ => None,
        }
    }

    pub(super) fn kept_intervals(&self) -> Option<&Intervals> {
        match &self.during {
            Some(During::Intervals(kept)) => Some(kept),
            _ => None,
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
        self.regions()
            .into_iter()
            .chain(self.kept_intervals())
            .flat_map(Intervals::positions)
            .chain(step)
    }

    pub(super) fn check(&self, profile: &Profile) -> Result<(), Error> {
        match self.periods {
            Periods::Cycle(cycle, step) => {
                require(!matches!(profile.axis, Axis::Numbers { .. }), Error::HoursOfNumbers)?;
                require(cycle.slots(step).is_some(), Error::UnevenCycle)?;
                require(
                    cycle == Cycle::Day || profile.axis != Axis::Clock,
                    Error::WeekWithoutDates,
                )?;
            }
            Periods::Episodes { .. } => require(self.above.len() == 1, Error::NeedsOneThreshold)?,
            _ => {}
        }
        self.check_during(&profile.axis)?;
        let Counts { sides, active } = self.counts;
        require(
            !profile.is_difference || sides == [false; 2] && !active,
            Error::CountsOfDifference,
        )?;
        let is_pooled = self.during.is_some() || matches!(self.periods, Periods::Cycle(..));
        require(!(active && is_pooled), Error::ActiveOfPooled)?;
        require(!(active && profile.lacks_activity), Error::ActiveOfOld)?;
        require(self.quantiles.iter().all(|share| (0.0..=1.0).contains(share)), Error::BadShare)
    }

    fn check_during(&self, axis: &Axis) -> Result<(), Error> {
        let Some(during) = &self.during else { return Ok(()) };
        require(matches!(self.periods, Periods::Whole | Periods::Every(_)), Error::DuringOfOthers)?;
        match (during, axis) {
            (During::Hours(_), Axis::Numbers { .. }) => Err(Error::HoursOfNumbers),
            (During::Hours(all), Axis::Clock) => {
                require(all.iter().all(|hours| !hours.names_days), Error::WeekWithoutDates)
            }
            _ => Ok(()),
        }
    }

    /// The longest gap within an episode, and the least length of one, in the units of `axis`.
    pub(super) fn episode_limits(&self, axis: &Axis) -> Result<[u64; 2], Error> {
        let Periods::Episodes { merge, min_length } = self.periods else { return Ok([0; 2]) };
        // A `sign` of -1 rounds up.
        let length =
            |step: Option<Step>, sign: i128| match (step.map(Step::checked).transpose()?, axis) {
                (None, _) => Ok(0),
                (Some(Step::Number(len)), &Axis::Numbers { places }) => {
                    let signed = Fixed { digits: sign * len.digits, ..len };
                    Ok(signed
                        .floor(places)
                        .and_then(|len| len.abs().try_into().ok())
                        .unwrap_or(u64::MAX))
                }
                (Some(Step::Number(_)), _) => Err(Error::NeedsUnit),
                (Some(_), Axis::Numbers { .. }) => Err(Error::NeedsNumber),
                (Some(Step::Months(_)), _) => Err(Error::VaryingLength),
                (Some(step), _) => Ok(step.usual_len() as u64),
            };
        Ok([length(merge, 1)?, length(min_length, -1)?])
    }
}
