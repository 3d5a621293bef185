//! Load profiles: what `rangefold profile` and the Python package compute. It needs the feature
//! `profile`, and takes its time zones from [`jiff`].
//!
//! Where [`load`](crate::load) sums integers over one span, this adds groups, open ends, decimal
//! numbers, and buckets on a zone's calendar. Gather [`Intervals`], build a [`Profile`] of them once,
//! and ask it any [`Question`]. The manual of the command, `docs/profile.md`, has the rules.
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

mod answer;
mod data;
mod error;
mod note;
mod terms;
mod time;

pub use answer::{Answer, Figure, Periods, Question, Region, Row, Series, Statistics};
pub use data::{Intervals, Profile, Span};
pub use error::Error;
pub use note::Note;
pub use terms::{Axis, Cycle, Decimal, Fixed, Local, Statistic, Step};
