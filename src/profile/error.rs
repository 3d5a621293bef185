use super::note::quoted;
use super::terms::Far;
use std::fmt;

/// Why there is no [`Profile`](super::Profile), or no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A text, or a float, is no finite number.
    NotANumber,
    /// A text is no step, or a step is not positive.
    BadStep,
    /// A step is over 1000 years.
    LongStep,
    /// A text names no statistic.
    UnknownStatistic,
    /// A text is no [`Hours`](super::Hours).
    BadHours,
    /// A capacity is no positive number, or leaves `i64`.
    BadCapacity,

    /// The interval with this number, from 0, ends before it starts, lies off the axis, or has a
    /// weight that leaves `i64`.
    BadInterval(usize),
    /// A column of keys, or of tags, does not have one for each interval.
    UnevenColumns,
    /// Intervals that count once have weights.
    WeightedDistinct,
    /// The level leaves `i64`.
    Overflow {
        /// The keys of the group, if there are groups.
        group: Option<String>,
        /// Where, as [`Axis::show`](super::Axis::show) has it.
        at: String,
    },
    /// The window does not start before it ends.
    EmptyWindow,
    /// An end of the window is not on the axis.
    WindowOffAxis,

    /// The terms of a sum have different kinds of axis, or different zones.
    DifferentAxes,
    /// They were given different windows.
    DifferentWindows,
    /// They, or a profile and its regions, are grouped by these different columns.
    DifferentColumns([Vec<String>; 2]),
    /// None of their groups could match.
    DifferentKinds {
        /// The column that they are grouped by.
        column: String,
        /// What it holds in each, such as `text`.
        kinds: [String; 2],
    },
    /// A level with no groups would be copied too often.
    TooManyCopies,

    /// No window was given, and no row has a time from which to make one.
    NoWindow,
    /// Some starts, or ends, or both may only stand for none, and no window says that they are meant.
    FarTimes(Vec<Far>),
    /// The window ends after 9999-12-29.
    PastCalendar,
    /// A step on an axis of times is a bare number.
    NeedsUnit,
    /// A step on an axis of numbers has a unit of time.
    NeedsNumber,
    /// The step of a cycle does not divide a day.
    UnevenCycle,
    /// A week was asked of times with no date.
    WeekWithoutDates,
    /// Episodes were asked for with no threshold, or with several.
    NeedsOneThreshold,
    /// A length of episodes is in months.
    VaryingLength,
    /// Counts of intervals were asked of a difference.
    CountsOfDifference,
    /// The active intervals were asked of rows that each pool several spans.
    ActiveOfPooled,
    /// They were asked of a profile that was saved as version 1, or of a sum with one.
    ActiveOfOld,
    /// Some of the time was to be kept, of other periods than the whole window or buckets.
    DuringOfOthers,
    /// A cycle, or hours of the week, were asked of plain numbers.
    HoursOfNumbers,
    /// A quantile's share is not from 0 to 1.
    BadShare,
    /// The region with this number, from 0, lacks an end, is reversed or lies off the axis.
    BadRegion(usize),
    /// Some groups that a question names match the profile's only if `chr`, or letter case, is ignored.
    NearRegions {
        /// How many.
        count: usize,
        /// One of them, and the profile's name for it.
        names: [String; 2],
    },
    /// The answer would have more than 10^7 rows.
    TooManyRows,
    /// A cycle would fold more than 10^7 buckets of a group, or 10^9 in all.
    TooManyBuckets,

    /// The interval with this number, from 0, is part of a demand and has a negative weight.
    NegativeWeight(usize),
    /// The times of a demand have no date.
    DemandWithoutDates,
    /// Its intervals count once while they overlap.
    DistinctDemand,
    /// A row would wait so long that it ends off the axis.
    WaitOffAxis,
    /// The groups times the capacities are more than 10^7.
    TooManyOutcomes,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LESS: &str = "ask for a longer step, a shorter window or fewer groups";
        f.write_str(match self {
            Self::NotANumber => "expected a number such as 10 or 2.5",
            Self::BadStep => "expected a positive number, or an integer with us, ms, s, m, h, d, w, mo or y",
            Self::LongStep => "the limit is 1000 years",
            Self::UnknownStatistic => "expected a percentile from p0 to p100, such as p95 or p99.9, or arrivals, departures, active, total or length",
            Self::BadHours => r#"expected days, two different times of day, or both, such as "Sat,Sun", "22:00-06:00" or "Mon-Fri 07:00-19:00""#,
            Self::BadCapacity => "expected a positive number that fits in 64 bits, such as 90 or 2.5",
            Self::BadInterval(row) => return write!(f, "interval {row} ends before it starts, lies off the axis or has a weight past 64 bits"),
            Self::UnevenColumns => "expected a key, or a tag, for each interval",
            Self::WeightedDistinct => "intervals that count once cannot have weights",
            Self::Overflow { at, .. } => return write!(f, "the level overflows at {at}: it must fit in a signed 64-bit integer"),
            Self::EmptyWindow => "the window is empty",
            Self::WindowOffAxis => "the window lies off the axis",
            Self::DifferentAxes => "the axes differ: expected numbers in both, or times in one zone",
            Self::DifferentWindows => "the given windows differ",
            Self::DifferentColumns([a, b]) => return write!(f, "the groups are by different columns: {a:?} and {b:?}"),
            Self::DifferentKinds { column, kinds: [a, b] } => return write!(f, "column '{column}' has {a} in one table and {b} in the other; convert one, so that their groups can match"),
            Self::TooManyCopies => "a level with no groups is copied for each group of the other, and the copies would pass the limit of 5·10^7 times; round its times, or take fewer groups at once",
            Self::NoWindow => "no row has a time, so there is no window",
            Self::FarTimes(all) => return f.write_str(&Vec::from_iter(all.iter().map(Far::to_string)).join("; and ")),
            Self::NearRegions { count, names: [theirs, ours] } => return write!(f, "{count} of the names asked for would match the rows' only if \"chr\" or letter case were ignored, such as {} for {}; rename them on one side", quoted(theirs), quoted(ours)),
            Self::PastCalendar => "the window must end by 9999-12-29",
            Self::NeedsUnit => "the rows have times, so a step needs a unit, such as 15m",
            Self::NeedsNumber => "the rows have plain numbers, so a step is one too",
            Self::UnevenCycle => "a cycle needs a step that divides a day, such as 15m, 1h or 1d",
            Self::WeekWithoutDates => "a week needs dates, and the times have none",
            Self::NeedsOneThreshold => "episodes take exactly one threshold",
            Self::VaryingLength => "months and years vary in length; expected such as 15m, 2h or 30d",
            Self::CountsOfDifference => "a difference has no arrivals or departures, and no active rows",
            Self::ActiveOfPooled => "active counts the rows in one span, and a cycle or during pools several; ask for arrivals instead",
            Self::ActiveOfOld => "active needs what a load that was saved in format version 1 does not hold; load its rows again",
            Self::DuringOfOthers => "only the whole window, or buckets, can keep some of the time",
            Self::HoursOfNumbers => "the rows have plain numbers, which have no weekdays or times of day",
            Self::BadShare => "expected a share from 0 to 1",
            Self::BadRegion(row) => return write!(f, "region {row} lacks a start or an end, ends before it starts or lies off the axis"),
            Self::TooManyRows => return write!(f, "the output would pass the limit of 10^7 rows; {LESS}"),
            Self::TooManyBuckets => return write!(f, "a cycle folds at most 10^7 buckets of a group, and 10^9 in all; {LESS}"),
            Self::NegativeWeight(row) => return write!(f, "interval {row} asks for room, so it cannot have a negative weight"),
            Self::DemandWithoutDates => "the times have no date, so there is no order in which the rows arrive",
            Self::DistinctDemand => "intervals that count once cannot each ask for room",
            Self::WaitOffAxis => "a row would wait so long that it ends past the axis: signed 64-bit integers, or the years up to 9999; try a greater capacity",
            Self::TooManyOutcomes => "the output would pass the limit of 10^7 rows; ask for fewer capacities or groups",
        })
    }
}

impl std::error::Error for Error {}

pub(super) fn require(holds: bool, otherwise: Error) -> Result<(), Error> {
    holds.then_some(()).ok_or(otherwise)
}
