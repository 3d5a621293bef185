//! An answer as named, typed columns.

use crate::profile::terms::time::HOUR;
use crate::profile::{Answer, Axis, Cycle, Error, Fixed, Periods, Question, Row, Statistics};
use std::ops::Range;
use std::str::FromStr;

/// A column beyond the usual ones. As text it is such as `p95`, or its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Statistic {
    /// The level at this share of the time, from 0 to 1.
    Quantile(f64),
    /// How many intervals start.
    Arrivals,
    /// How many end.
    Departures,
    /// How many are under way at some time.
    Active,
    /// Level × time, in hours if the axis has times.
    Total,
    /// The time covered, in the same unit.
    Length,
}

impl FromStr for Statistic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Dividing by 100 would round a second time.
        let share = |percent: &str| {
            let is_plain = percent.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            format!("{percent}e-2").parse().ok().filter(|&share| is_plain && share <= 1.0)
        };
        match text {
            "arrivals" => Ok(Self::Arrivals),
            "departures" => Ok(Self::Departures),
            "active" => Ok(Self::Active),
            "total" => Ok(Self::Total),
            "length" => Ok(Self::Length),
            _ => text
                .strip_prefix('p')
                .and_then(share)
                .map(Self::Quantile)
                .ok_or(Error::UnknownStatistic),
        }
    }
}

/// A value that names a column as it was typed.
#[derive(Clone, Debug)]
pub struct Named<T> {
    /// As it was typed.
    pub text: String,
    /// What that means.
    pub value: T,
}

impl<T: FromStr> FromStr for Named<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        Ok(Self { text: text.trim().to_owned(), value: text.trim().parse()? })
    }
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Positions on the axis.
    Position,
    /// Places in a cycle.
    Slot,
    /// Levels.
    Level,
    /// Counts of rows, or other numbers that are usually whole.
    Count,
    /// Lengths: exact on an axis of numbers, and otherwise floats.
    Length,
    /// Levels times lengths.
    Total,
    /// Floats.
    Float,
}

/// One cell of an answer.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    /// A position on this axis.
    Position(i64, &'a Axis),
    /// Microseconds from the start of this cycle.
    Slot(i64, Cycle),
    /// An exact number.
    Exact(Fixed),
    /// Any other.
    Float(f64),
    /// A figure that there is nothing to work out from, as in a span of no length.
    Missing,
}

impl Cell<'_> {
    /// Lengths of time are shown in hours.
    pub(super) fn unit_of_length(axis: &Axis) -> f64 {
        if matches!(axis, Axis::Numbers { .. }) {
            1.0
        } else {
            HOUR as f64
        }
    }

    pub(super) fn of_length(exact: Fixed, axis: &Axis) -> Self {
        match axis {
            Axis::Numbers { .. } => Self::Exact(exact),
            _ => Self::Float(
                exact.digits as f64 / (10f64.powi(exact.places) * Self::unit_of_length(axis)),
            ),
        }
    }

    /// Returns it as text. A time is in RFC 3339, a float in full, and a missing one empty.
    pub fn show(self) -> String {
        match self {
            Self::Position(position, axis) => axis.show(position),
            Self::Slot(offset, cycle) => cycle.show(offset),
            Self::Exact(number) => number.to_string(),
            Self::Float(number) => number.to_string(),
            Self::Missing => String::new(),
        }
    }
}

/// The columns of an answer, after those of its groups.
#[derive(Clone, Debug)]
pub struct Columns {
    all: Vec<(String, Figure)>,
    stats: Vec<Statistic>,
    cycle: Option<Cycle>,
    has_steps: bool,
}

impl Columns {
    /// Returns those of `periods`, with one for each of `above` and `stats`; and the question that
    /// fills them.
    pub fn new(
        periods: Periods,
        above: &[Named<Fixed>],
        stats: &[Named<Statistic>],
    ) -> (Self, Question) {
        use Figure::{Count, Float, Length, Level, Position, Slot, Total};
        let cycle = if let Periods::Cycle(cycle, _) = periods { Some(cycle) } else { None };
        let (has_steps, place) =
            (matches!(periods, Periods::Steps), cycle.map_or(Position, |_| Slot));
        let usual: &[_] = match has_steps {
            true => &[("level", Level)],
            false => &[
                ("min", Level),
                ("max", Level),
                ("max_at", Position),
                ("mean", Float),
                ("stddev", Float),
            ],
        };
        let usual = [&[("start", place), ("end", place)], usual].concat();
        let mut all: Vec<_> =
            usual.into_iter().map(|(name, figure)| (name.to_owned(), figure)).collect();
        all.extend(above.iter().map(|threshold| match above {
            [_] => ("above".to_owned(), Float),
            _ => (format!("above_{}", threshold.text), Float),
        }));

        let mut question =
            Question::new(periods).above(above.iter().map(|threshold| threshold.value));
        for stat in stats {
            let figure = match stat.value {
                Statistic::Quantile(share) => {
                    question.quantiles.push(share);
                    Level
                }
                Statistic::Arrivals | Statistic::Departures => {
                    question.counts.sides[usize::from(stat.value == Statistic::Departures)] = true;
                    Count
                }
                Statistic::Active => {
                    question.counts.active = true;
                    Count
                }
                Statistic::Total => Total,
                Statistic::Length => Length,
            };
            all.push((stat.text.clone(), figure));
        }
        (
            Self { all, stats: stats.iter().map(|stat| stat.value).collect(), cycle, has_steps },
            question,
        )
    }

    /// Returns the name of each, and what it holds.
    pub fn all(&self) -> &[(String, Figure)] {
        &self.all
    }

    /// Gives `take` each row of `answer`: its group, its region if it has one, and its cells.
    ///
    /// # Errors
    ///
    /// The first of `take`.
    pub fn try_for_each<'a, E>(
        &self,
        answer: &'a Answer,
        mut take: impl FnMut(usize, Option<usize>, &[Cell<'a>]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (axis, mut cells) = (answer.axis(), Vec::new());
        let place =
            |end| self.cycle.map_or(Cell::Position(end, axis), |cycle| Cell::Slot(end, cycle));
        if self.has_steps {
            return answer.series().enumerate().try_for_each(|(group, series)| {
                series.steps().try_for_each(|(Range { start, end }, level)| {
                    take(group, None, &[place(start), place(end), Cell::Exact(level)])
                })
            });
        }
        answer.rows().try_for_each(|Row { group, region, span, statistics }| {
            cells.clear();
            cells.extend([span.start, span.end].map(place));
            statistics.iter().for_each(|found| self.fill(&mut cells, found, axis));
            cells.resize(self.all.len(), Cell::Missing);
            take(group, region, &cells)
        })
    }

    fn fill<'a>(&self, cells: &mut Vec<Cell<'a>>, found: &Statistics, axis: &'a Axis) {
        cells.extend([
            Cell::Exact(found.min),
            Cell::Exact(found.max),
            Cell::Position(found.max_at, axis),
        ]);
        cells.extend(
            [found.mean, found.stddev].iter().chain(&found.above).copied().map(Cell::Float),
        );
        let exact = |number: Option<Fixed>| number.map_or(Cell::Missing, Cell::Exact);
        let mut quantiles = found.quantiles.iter().copied();
        cells.extend(self.stats.iter().map(|stat| match stat {
            Statistic::Quantile(_) => exact(quantiles.next()),
            Statistic::Arrivals => exact(found.arrivals.map(Fixed::from)),
            Statistic::Departures => exact(found.departures.map(Fixed::from)),
            Statistic::Active => exact(found.active.map(Fixed::from)),
            Statistic::Total => Cell::of_length(found.total, axis),
            Statistic::Length => Cell::of_length(found.length, axis),
        }));
    }
}
