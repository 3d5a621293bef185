//! How numbers, dates, durations and steps are written. Times are counted in microseconds.

mod dates;
mod decimal;
mod durations;
mod fixed;
mod nulls;
mod scanner;
mod step;
mod units;

pub use dates::{
    are_serial_dates, clock, is_packed_date, Clock, DateOrder, Day, Kind, TimeFormat, Written, Zone,
};
pub use decimal::{Decimal, Mark};
pub use durations::{Duration, Unit};
pub use fixed::Fixed;
pub use nulls::{is_null, is_zero_date};
pub use step::Step;
pub use units::{DAY, MINUTE, SECOND};
