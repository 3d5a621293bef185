//! The level of a set of intervals over time, and its statistics.
//!
//! Each interval adds its weight from its start up to, but not including, its end. The sum is the
//! *level*. All that happens at one instant happens at once, so an end and a start that meet never
//! show as a peak.
//!
//! ```
//! use rangefold::load::Load;
//!
//! let beds = Load::new(0..10, [(0..6, 1), (4..10, 1), (5..6, 1)])?;
//! assert_eq!((beds.fold(0..10).max(), beds.max_at(0..10)), (Some(3), Some(5)));
//! assert_eq!(beds.quantile(0..10, 0.9), Some(2));
//! assert_eq!(beds.episodes(0..10, 1).next(), Some(4..6));
//! # Ok::<(), rangefold::load::Error>(())
//! ```

mod error;
mod level;
mod quantile;
#[cfg(feature = "profile")]
mod ranked;
mod sort;
mod steps;
mod sweep;

pub use error::Error;
pub use level::Load;
#[cfg(feature = "profile")]
pub(crate) use {quantile::quantile, ranked::Quantiles, sort::in_order};
