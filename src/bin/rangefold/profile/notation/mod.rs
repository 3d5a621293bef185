//! How numbers, dates, names and the like are written. Times are counted in microseconds.

mod cycle;
mod dates;
mod decimal;
mod durations;
mod fixed;
mod format;
mod names;
mod nulls;
mod scanner;
mod statistic;
mod step;
mod units;

pub use cycle::{Cycle, WEEKDAYS};
pub use dates::{
    are_serial_dates, clock, is_packed_date, Clock, DateOrder, Day, Kind, Written, Zone,
};
pub use decimal::{Decimal, Mark};
pub use durations::{Duration, Unit};
pub use fixed::Fixed;
pub use format::TimeFormat;
pub use names::{composed, likeness};
pub use nulls::{is_null, is_zero_date};
pub use statistic::Statistic;
pub use step::Step;
pub use units::{DAY, HOUR, MINUTE, SECOND};
