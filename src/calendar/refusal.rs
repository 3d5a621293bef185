use std::fmt;

/// Why a calendar refused a call, which then changed nothing. The first that applies is given.
///
/// # Examples
///
/// ```
/// # use rangefold::calendar::{Calendar, Refusal};
/// let mut rooms = Calendar::new(0..100, 1);
/// rooms.reserve(10..20, 1)?;
/// assert_eq!(rooms.reserve(5..25, 1), Err(Refusal::Full { at: 10, free: 0 }));
/// assert_eq!(rooms.reserve(5..25, 2), Err(Refusal::OverCapacity));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Refusal {
    /// No booking has this id: it was never made, or was cancelled or forgotten.
    UnknownBooking,
    /// The span is empty or reversed, or there are no units.
    Empty,
    /// Part of the span is outside the horizon.
    OutsideHorizon,
    /// The capacity is past `i64::MAX`.
    CapacityTooLarge,
    /// The units are more than the capacity, so no cancellation would help.
    OverCapacity,
    /// Other bookings leave too little.
    Full {
        /// The first instant with too little.
        at: u64,
        /// The units free then.
        free: u64,
    },
    /// The new capacity is less than what is booked.
    BelowBooked {
        /// The first instant at which it is.
        at: u64,
    },
    /// No stretch before the horizon's end is free for long enough.
    NoSlot,
    /// The id is in use, or is `i64::MAX` or more. It is checked before all else.
    IdUnavailable,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownBooking => write!(f, "no booking has this id"),
            Self::Empty => {
                write!(f, "the span must end after it starts, and the units must be at least 1")
            }
            Self::OutsideHorizon => write!(f, "the span is not inside the calendar's horizon"),
            Self::CapacityTooLarge => write!(f, "the capacity is past the limit of {}", i64::MAX),
            Self::OverCapacity => write!(f, "the units are more than the capacity"),
            Self::Full { at, free } => write!(f, "too few units are free at {at}: only {free}"),
            Self::BelowBooked { at } => {
                write!(f, "more than that capacity is already booked at {at}")
            }
            Self::NoSlot => {
                write!(f, "no stretch before the horizon's end is free for long enough")
            }
            Self::IdUnavailable => write!(f, "the id is in use, or is not less than {}", i64::MAX),
        }
    }
}

impl std::error::Error for Refusal {}
