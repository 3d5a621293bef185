use std::fmt;
use std::ops::Range;

/// Why some intervals make no [`Load`](super::Load).
///
/// # Examples
///
/// ```
/// # use rangefold::load::{Error, Load};
/// let too_high = Load::new(0..9, [(0..5, i64::MAX), (4..9, 1)]);
/// assert_eq!(too_high.err(), Some(Error::Overflow { at: 4 }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// The window, or an interval, ends before it starts.
    Reversed(Range<i64>),
    /// The level leaves `i64` inside the window.
    Overflow {
        /// The first instant at which it does.
        at: i64,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reversed(span) => write!(f, "span {span:?} ends before it starts"),
            Self::Overflow { at } => {
                write!(f, "the level overflows at {at}: it must fit in an i64")
            }
        }
    }
}

impl std::error::Error for Error {}
