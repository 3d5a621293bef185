//! The statistics that `--stats` can ask for.

use std::str::FromStr;

#[derive(Clone, Copy, PartialEq)]
pub enum Statistic {
    /// With its share, from 0 to 1.
    Quantile(f64),
    Arrivals,
    Departures,
    Total,
    Length,
}

impl FromStr for Statistic {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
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
            _ => text.strip_prefix('p').and_then(share).map(Self::Quantile).ok_or(
                "expected a percentile from p0 to p100, such as p95 or p99.9, or arrivals, departures, total or length",
            ),
        }
    }
}
