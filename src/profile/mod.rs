//! Load profiles: what `rangefold profile` and the Python package compute. It needs the feature
//! `profile`, and takes its time zones from [`jiff`].
//!
//! Collect [`Intervals`], build a [`Profile`] of them once, and ask it any [`Question`]:
//!
//! ```
//! use jiff::{tz::TimeZone, Timestamp};
//! use rangefold::profile::{Axis, Intervals, Periods, Question};
//!
//! let arrived: Timestamp = "2024-03-30T09:00Z".parse()?;
//! let (left, later) = ("2024-03-30T16:00Z".parse()?, "2024-03-31T16:00Z".parse()?);
//! let stays: Intervals = [(arrived..left, 1u32), (arrived..later, 2)].into_iter().collect();
//! let beds = stays.build(Axis::Time(TimeZone::get("Europe/Paris")?))?;
//!
//! let daily = beds.ask(Question::new(Periods::Every("1d".parse()?)))?;
//! let mut crowded = Vec::new();
//! for row in daily.rows() {
//!     if row.statistics.is_some_and(|statistics| statistics.max > 2.into()) {
//!         crowded.push(daily.axis().show(row.span.start));
//!     }
//! }
//! assert_eq!(crowded, ["2024-03-30T00:00:00+01:00"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Where [`load`](crate::load) sums integers over one span, this adds groups, open ends, decimal
//! numbers, and buckets on a zone's calendar. The command's manual, from `docs/profile.md` on, has the rules.
//!
//! # Groups and regions
//!
//! ```
//! use rangefold::profile::{Axis, Intervals, Periods, Question};
//!
//! let jobs = Intervals::from_iter([0..10, 5..20, 8..9]).by("queue", ["gpu", "gpu", "cpu"]);
//! let running = jobs.build(Axis::NUMBERS)?;
//! let shift = Periods::Regions(Intervals::from_iter([6..12]));
//! let answer = running.ask(Question::new(shift).quantiles([0.5]))?;
//! let medians = answer.rows().filter_map(|row| {
//!     Some(format!("{} {}", answer.keys(row.group)[0], row.statistics?.quantiles[0]))
//! });
//! assert!(medians.eq(["cpu 0", "gpu 2"]));
//! # Ok::<(), rangefold::profile::Error>(())
//! ```
//!
//! # Open rows, sums and episodes
//!
//! ```
//! use jiff::{tz::TimeZone, Timestamp};
//! use rangefold::profile::{Axis, Fixed, Intervals, Periods, Question, Span};
//!
//! let at = |text: &str| text.parse().map(|time: Timestamp| Fixed::from(time.as_microsecond()));
//! let mut stays = Intervals::default();
//! stays.push(Span::Closed(at("2024-03-30T09:00Z")?, at("2024-03-31T16:00Z")?), 1.into());
//! stays.push(Span::NoEnd(at("2024-03-31T08:00Z")?), 1.into());
//! let patients = stays.build(Axis::Time(TimeZone::get("Europe/Paris")?))?;
//!
//! let daily = patients.ask(Question::new(Periods::Every("1d".parse()?)))?;
//! let peaks = daily.rows().filter_map(|row| Some(row.statistics?.max.to_string()));
//! assert!(peaks.eq(["1", "2"]));
//!
//! let short = patients.minus(&patients.constant(1.into()))?;
//! let episodes = Periods::Episodes { merge: None, min_length: None };
//! let overflows = short.ask(Question::new(episodes).above([0.into()]))?;
//! let starts = overflows.rows().map(|row| overflows.axis().show(row.span.start));
//! assert!(starts.eq(["2024-03-31T10:00:00+02:00"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Capacity planning
//!
//! A question may keep only [some of the time](Question::during), and a profile gives its level
//! [at any instants](Profile::at_starts). A [`Demand`] replays the rows against a capacity:
//!
//! ```
//! use rangefold::profile::{Axis, Capacity, Intervals, WhenFull};
//!
//! let stays = Intervals::from_iter([0..10, 5..20, 8..9, 10..12]).demand(Axis::NUMBERS)?;
//! assert_eq!(stays.lanes(), [0, 1, 2, 0].map(Some));
//!
//! let beds = [Capacity::new(1)?, Capacity::new(2)?];
//! let leaving = stays.what_if(&beds, WhenFull::Leave)?;
//! assert!(leaving.iter().map(|outcome| outcome.turned_away).eq([2, 1]));
//! let waiting = stays.what_if(&beds[1..], WhenFull::Wait)?;
//! assert_eq!(waiting[0].waits.as_ref().map(|waits| waits.max), Some(2.into()));
//! # Ok::<(), rangefold::profile::Error>(())
//! ```

mod answer;
mod capacity;
mod data;
mod error;
pub mod front;
mod note;
mod terms;

pub use answer::{Answer, During, Periods, Question, Reading, Readings, Row, Statistics};
pub use capacity::{Capacity, Demand, Outcome, Waits, WhenFull};
pub use data::{Intervals, Profile, Span};
pub use error::Error;
pub use note::Note;
pub use terms::{Axis, Cycle, Fixed, Hours, Key, Step};
