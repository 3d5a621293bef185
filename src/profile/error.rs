use std::fmt;

/// Why there is no [`Profile`](super::Profile), or no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An argument or a text makes no sense. This says what was expected.
    Invalid(&'static str),
    /// The interval with this number, from 0, ends before it starts or lies off the axis.
    BadInterval(usize),
    /// The level leaves `i64`.
    Overflow {
        /// In which group.
        group: usize,
        /// Where, as [`Axis::show`](super::Axis::show) has it.
        at: String,
    },
    /// The window does not start before it ends.
    EmptyWindow,
    /// No window was given, and no row has a time from which to make one.
    NoWindow,
    /// The window ends after 9999-12-29.
    PastCalendar,
    /// A step on an axis of times is a bare number.
    NeedsUnit,
    /// A step on an axis of numbers has a unit of time.
    NeedsNumber,
    /// The answer would have more than 10^7 rows.
    TooManyRows,
    /// A cycle would fold more than 10^7 buckets of a group, or 10^9 in all.
    TooManyBuckets,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LESS: &str = "ask for a longer step, a shorter window or fewer groups";
        match self {
            Self::Invalid(cause) => f.write_str(cause),
            Self::BadInterval(row) => {
                write!(f, "interval {row} ends before it starts, or lies off the axis")
            }
            Self::Overflow { at, .. } => {
                write!(f, "the level overflows at {at}: it must fit in a signed 64-bit integer")
            }
            Self::EmptyWindow => write!(f, "the window is empty"),
            Self::NoWindow => write!(f, "no row has a time, so there is no window"),
            Self::PastCalendar => write!(f, "the window must end by 9999-12-29"),
            Self::NeedsUnit => {
                write!(f, "the rows have times, so a step needs a unit, such as 15m")
            }
            Self::NeedsNumber => write!(f, "the rows have plain numbers, so a step is one too"),
            Self::TooManyRows => write!(f, "the output would pass the limit of 10^7 rows; {LESS}"),
            Self::TooManyBuckets => {
                write!(f, "a cycle folds at most 10^7 buckets of a group, and 10^9 in all; {LESS}")
            }
        }
    }
}

impl std::error::Error for Error {}

pub(super) fn require(holds: bool, otherwise: Error) -> Result<(), Error> {
    holds.then_some(()).ok_or(otherwise)
}
