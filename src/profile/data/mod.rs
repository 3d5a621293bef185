//! From intervals to a profile: a table of rows by group, and the level of each group.

mod doubts;
mod extent;
mod intervals;
mod level;
mod numbers;
mod profile;
#[cfg(feature = "serde")]
mod saved;
mod sum;
mod table;
mod tally;

pub use intervals::{Intervals, Span};
pub use profile::Profile;

pub(super) use extent::Extent;
pub(super) use level::Level;
pub(super) use profile::Group;
pub(super) use tally::Tally;
