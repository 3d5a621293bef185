//! How numbers, dates, names and the like are written.

mod dates;
mod durations;
mod format;
mod names;
mod nulls;
mod numbers;
mod scanner;

pub use dates::{
    are_serial_dates, clock, is_packed_date, midnight, plain_iso, Clock, DateOrder, Day, Kind,
    Written, Zone,
};
pub use durations::{micros_in, Duration, Unit};
pub use format::TimeFormat;
pub use names::{composed, likeness};
pub use nulls::{is_null, is_zero_date};
pub use numbers::{is_number, number, Mark};
