//! From intervals to a profile: a table of rows by group, and the level of each group.

mod arrivals;
mod doubts;
mod extent;
mod fringe;
mod intervals;
mod keys;
mod level;
mod numbers;
mod profile;
mod regions;
#[cfg(feature = "serde")]
mod saved;
pub(super) mod sum;
mod table;
mod tallies;
mod tally;

pub use intervals::{Intervals, Span};
pub use keys::{By, Grouping};
pub use profile::Profile;
#[cfg(feature = "serde")]
pub use saved::restore_in;

pub(super) use arrivals::{Arrival, Arrivals, Line};
pub(super) use extent::Extent;
pub(super) use level::{absorb, Level};
pub(super) use profile::Group;
pub(super) use regions::Region;
pub(super) use tallies::{Counts, Tallies};
