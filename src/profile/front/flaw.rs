use std::fmt;

/// Why a cell, or a row, makes no interval.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// A position is before the start of the axis.
    TooEarly,
    /// A position is past its end.
    TooLate,
    /// The zone is not so abbreviated at that time.
    UnknownAbbreviation,
    /// The start is missing, and no rule says what that means.
    NoStart,
    /// Likewise the end.
    NoEnd,
    /// The end has no date, and there is no start to give it one.
    NoDate,
    /// The weight is missing.
    NoWeight,
    /// The weight leaves `i64`.
    HeavyWeight,
    /// The weight of a row that asks for room is negative.
    NegativeWeight,
    /// The start is at the first of these, and the end at the second.
    Reversed([i64; 2]),
    /// A clock change skips the start, and has moved it past the end, to here.
    MovedPastEnd(String),
    /// Times with no date are over a day apart.
    OverADay,
    /// An inclusive end is neither a date nor an integer.
    NotInclusive,
    /// A region has no start.
    RegionWithoutStart,
    /// A region has no end.
    RegionWithoutEnd,
    /// A region of times with no date passes midnight.
    RegionPastMidnight,
}

impl Flaw {
    /// Of a position that the axis does not reach.
    pub fn off_axis(position: i128) -> Self {
        if position < 0 {
            Self::TooEarly
        } else {
            Self::TooLate
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooEarly => "it is before the start of the axis: signed 64-bit integers, or the years from 0 in UTC",
            Self::TooLate => "it is past the end of the axis: signed 64-bit integers, or the years up to 9999",
            Self::UnknownAbbreviation => "a zone's abbreviation is ambiguous",
            Self::NoStart => "the start is missing",
            Self::NoEnd => "the end is missing",
            Self::NoDate => "a time needs a date here",
            Self::NoWeight => "the weight is missing",
            Self::HeavyWeight => "it overflows the level, which must fit in a signed 64-bit integer",
            Self::NegativeWeight => "a row that asks for room cannot have a negative weight",
            Self::Reversed(_) => "the interval ends before it starts",
            Self::MovedPastEnd(moved) => return write!(f, "the interval ends before it starts: a clock change skips its start, which moved to {moved}"),
            Self::OverADay => "with no date, an interval cannot last more than 24 hours",
            Self::NotInclusive => "an inclusive end is for dates and integers",
            Self::RegionWithoutStart => "a region needs a start",
            Self::RegionWithoutEnd => "a region needs an end",
            Self::RegionPastMidnight => "a region cannot pass midnight; give its two parts",
        })
    }
}

impl std::error::Error for Flaw {}
