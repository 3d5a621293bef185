//! The statistics that a question can add to the usual ones.

use crate::profile::Error;
use std::str::FromStr;

/// One more figure for each row. As text it is `p95`, `arrivals`, `departures`, `total` or `length`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Statistic {
    /// The least level that the load is at or under for at least this share of the time, from 0 to 1.
    Quantile(f64),
    /// How many intervals start.
    Arrivals,
    /// How many end.
    Departures,
    /// Level × time, in hours if the axis has times.
    Total,
    /// The time covered, in the same unit.
    Length,
}

impl FromStr for Statistic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Dividing by 100 would round a second time.
        let share = |percent: &str| {
            let is_plain = percent.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            format!("{percent}e-2").parse().ok().filter(|&share| is_plain && share <= 1.0)
        };
        match text {
            "arrivals" => Ok(Self::Arrivals),
            "departures" => Ok(Self::Departures),
            "total" => Ok(Self::Total),
            "length" => Ok(Self::Length),
            _ => text.strip_prefix('p').and_then(share).map(Self::Quantile).ok_or(Error::Invalid(
                "expected a percentile from p0 to p100, such as p95 or p99.9, or arrivals, departures, total or length",
            )),
        }
    }
}
