//! What a replay is given, and what it comes to.

use crate::profile::{Error, Fixed};
use std::str::FromStr;

/// How much can be served at once: a positive number whose whole part fits in `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Capacity(Fixed);

impl Capacity {
    /// Returns one of `amount`.
    ///
    /// # Errors
    ///
    /// If that is not positive, or too large.
    pub fn new(amount: impl Into<Fixed>) -> Result<Self, Error> {
        let amount = amount.into();
        let fits =
            amount.float().is_normal() && Fixed::from(0) < amount && amount <= i64::MAX.into();
        fits.then_some(Self(amount)).ok_or(Error::BadCapacity)
    }

    /// Returns how much it is.
    pub fn amount(self) -> Fixed {
        self.0
    }
}

impl FromStr for Capacity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(text.trim().parse::<Fixed>().or(Err(Error::BadCapacity))?)
    }
}

/// What a row does if it does not fit when it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenFull {
    /// It is turned away.
    Leave,
    /// It waits its turn, with no overtaking, and then stays as long as it would have. One that could
    /// never start, since it is too heavy or open rows hold too much, is turned away and blocks nobody.
    Wait,
}

/// What one capacity would have done to one group.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The number of the group, whose keys the [`Demand`](super::Demand) has.
    pub group: usize,
    /// What it had to itself.
    pub capacity: Fixed,
    /// How many rows arrive. Under a given window, the figures count only those that arrive inside it.
    pub arrivals: u64,
    /// How many of them are never served.
    pub turned_away: u64,
    /// The mean of the served level over the window, as a share of the capacity. `None` if the window
    /// has no length.
    pub utilisation: Option<f64>,
    /// How many of them are served late.
    pub waited: u64,
    /// Over all that are served, if any is.
    pub waits: Option<Waits>,
}

/// How long the served rows wait. A time is in microseconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waits {
    /// The mean.
    pub mean: f64,
    /// The least wait that at least 95% of them do not pass.
    pub p95: Fixed,
    /// The longest.
    pub max: Fixed,
}

impl Waits {
    /// Of so many `served` rows, of which those that are late have `waits` in units of `10^-places`.
    pub(super) fn new(served: u64, waits: &mut [i128], places: i32) -> Option<Self> {
        let length = |digits| Fixed { digits, places };
        let prompt = served - waits.len() as u64;
        let rank = (95 * served).div_ceil(100).checked_sub(prompt + 1);
        (served > 0).then(|| Self {
            mean: length(waits.iter().sum()).float() / served as f64,
            p95: length(rank.map_or(0, |rank| *waits.select_nth_unstable(rank as usize).1)),
            max: length(waits.iter().copied().max().unwrap_or(0)),
        })
    }
}
