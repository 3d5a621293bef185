//! The small values that intervals and questions are made of.

mod axis;
mod cycle;
mod decimal;
pub(super) mod far;
mod fixed;
mod hours;
mod key;
mod step;
pub mod time;

pub use axis::Axis;
pub use cycle::Cycle;
pub use far::Far;
pub use fixed::Fixed;
pub use hours::Hours;
pub use key::{Foreign, Key};
pub use step::Step;

pub(super) use fixed::{POSITION_PLACES, WEIGHT_PLACES};
