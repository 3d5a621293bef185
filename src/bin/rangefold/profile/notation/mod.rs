//! How numbers, dates, names and the like are written.

mod dates;
mod durations;
mod format;
mod names;
mod nulls;
mod numbers;
mod scanner;
mod zones;

pub use dates::{
    are_serial_dates, clock, late_clock, plain_iso, DateOrder, Day, Kind, Packed, Written,
};
pub use durations::{duration, micros_in, Unit};
pub use format::{kind_under, TimeFormat};
pub use names::{composed, likeness};
pub use nulls::{is_infinity, is_null, is_zero_date};
pub use numbers::{is_number, number, Mark};
pub use zones::zones;
