//! The small values that intervals and questions are made of.

mod axis;
mod cycle;
mod decimal;
mod fixed;
mod statistic;
mod step;

pub use axis::{Axis, Local};
pub use cycle::Cycle;
pub use decimal::Decimal;
pub use fixed::Fixed;
pub use statistic::Statistic;
pub use step::Step;
