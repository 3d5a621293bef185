#![doc = include_str!("../../docs/calendar.md")]

mod book;
mod booking;
mod capacity;
mod ledger;
mod refusal;
#[cfg(feature = "serde")]
mod saved;
mod slots;
mod state;
mod timeline;
mod transaction;
mod views;

pub use booking::{Booking, BookingId};
pub use refusal::Refusal;
pub use slots::earliest_together;
pub use state::Calendar;
pub use transaction::Transaction;
