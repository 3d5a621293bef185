//! How numbers, dates, names and the like are written.

mod dates;
mod durations;
mod format;
mod names;
mod nulls;
mod numbers;
mod scanner;

pub use dates::{
    are_serial_dates, clock, is_packed_date, plain_iso, DateOrder, Day, Kind, Written,
};
pub use durations::{duration, micros_in, Unit};
pub use format::TimeFormat;
pub use names::{composed, likeness};
pub use nulls::{is_null, is_zero_date};
pub use numbers::{is_number, number, Mark};
