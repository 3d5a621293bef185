//! A booking, and its id.

use std::fmt;
use std::ops::Range;

/// Some units, held throughout a span of time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Booking {
    /// From its start up to, but not including, its end.
    pub span: Range<u64>,
    /// How much of the capacity it takes.
    pub units: u64,
}

/// Names a booking. A calendar never gives out the same id twice.
///
/// # Examples
///
/// ```
/// # use rangefold::calendar::BookingId;
/// let id = BookingId::from(7);
/// assert_eq!((u64::from(id), id.to_string()), (7, "7".to_owned()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct BookingId(u64);

impl From<u64> for BookingId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<BookingId> for u64 {
    fn from(id: BookingId) -> Self {
        id.0
    }
}

impl fmt::Display for BookingId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
