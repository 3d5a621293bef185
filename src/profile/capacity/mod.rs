//! What a capacity would have done to the rows: who is turned away, and who waits.

mod demand;
mod lanes;
mod outcome;
mod replay;
mod room;

pub use demand::Demand;
pub use outcome::{Capacity, Outcome, Waits, WhenFull};
