//! What only a front end needs, such as the command or the Python package.
//!
//! A front end turns what it was given into typed cells: a [`Moment`], an [`End`] and a [`Weight`].
//! [`Rules`] make intervals of those, and a [`Grouping`] numbers their groups. [`Columns`] then give
//! an answer as named, typed cells to show. To a [`Flaw`], a note or an error, a front end adds only
//! its own word for the remedy.

mod columns;
mod flaw;
mod moment;
mod outcomes;
mod rules;
mod total;

pub use super::answer::{bucket_edges, Series};
#[cfg(feature = "serde")]
pub use super::data::restore_in;
pub use super::data::{By, Grouping};
pub use super::note::{quoted, shortened};
pub use super::terms::{time, Far, Foreign};
pub use columns::{Cell, Columns, Figure, Named, Statistic};
pub use flaw::Flaw;
pub use moment::{Clock, Duration, Moment, Zone};
pub use outcomes::{outcome_cells, outcome_columns};
pub use rules::{tags, Absent, End, Ending, Rules, Weight};
pub use total::Total;
