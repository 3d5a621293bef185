//! The rows of an answer, as columns for NumPy.

use numpy::PyArray1;
use pyo3::prelude::*;
use rangefold::profile::{Answer, Axis, Cycle, Decimal, Figure, Periods, Row, Statistic};
use std::iter::repeat_n;
use std::ops::Range;

/// Whether the levels, and the positions, came from integers.
#[derive(Clone, Copy, FromPyObject)]
pub struct Whole {
    whole_levels: bool,
    whole_positions: bool,
}

enum Column {
    Integers(Vec<i64>),
    Floats(Vec<f64>),
    Texts(Vec<String>),
}

impl Column {
    fn new(is_whole: bool) -> Self {
        match is_whole {
            true => Self::Integers(Vec::new()),
            false => Self::Floats(Vec::new()),
        }
    }

    /// A total that no `int64` holds makes floats of its column.
    fn push(&mut self, figure: Figure) {
        match (&mut *self, figure) {
            (Self::Integers(all), Figure::Exact(Decimal { digits, places: 0 }))
                if i64::try_from(digits).is_ok() =>
            {
                all.push(digits as i64)
            }
            (Self::Integers(all), _) => {
                *self = Self::Floats(
                    all.iter().map(|&whole| whole as f64).chain([figure.float()]).collect(),
                );
            }
            (Self::Floats(all), _) => all.push(figure.float()),
            (Self::Texts(_), _) => {}
        }
    }
}

impl<'py> IntoPyObject<'py> for Column {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Integers(all) => Ok(PyArray1::from_vec(py, all).into_any()),
            Self::Floats(all) => Ok(PyArray1::from_vec(py, all).into_any()),
            Self::Texts(all) => all.into_pyobject(py),
        }
    }
}

/// For each row, its group and region; where it starts and ends; and then its figures.
#[derive(IntoPyObject)]
pub struct Columns {
    groups: Column,
    regions: Column,
    places: [Column; 2],
    figures: Vec<Column>,
    /// The rows that cover no time, and have zeros for figures.
    empty: Vec<usize>,
}

/// What was asked.
pub struct Layout {
    pub whole: Whole,
    pub cycle: Option<Cycle>,
    pub has_steps: bool,
    pub thresholds: usize,
    pub stats: Vec<Statistic>,
}

impl Layout {
    pub fn new(whole: Whole, periods: &Periods, thresholds: usize, stats: Vec<Statistic>) -> Self {
        let cycle = if let &Periods::Cycle(cycle, _) = periods { Some(cycle) } else { None };
        Self { whole, cycle, has_steps: matches!(periods, Periods::Steps), thresholds, stats }
    }

    pub fn columns(&self, answer: &Answer) -> Columns {
        let (axis, mut columns) = (answer.axis(), self.empty_columns(answer.axis()));
        if self.has_steps {
            for (group, series) in answer.series().enumerate() {
                for (span, level) in series.steps() {
                    self.place(&mut columns, axis, group, span);
                    columns.figures[0].push(Figure::Exact(level));
                }
            }
            return columns;
        }
        for (number, Row { group, region, span, statistics, .. }) in answer.rows().enumerate() {
            self.place(&mut columns, axis, group, span);
            region.into_iter().for_each(|region| columns.regions.push(count(region)));
            let Some(found) = statistics else {
                columns.empty.push(number);
                columns.figures.iter_mut().for_each(|column| column.push(count(0)));
                continue;
            };
            let exact = [found.min, found.max, axis.number(found.max_at)].map(Figure::Exact);
            let floats =
                [found.mean, found.stddev].into_iter().chain(found.above).map(Figure::Float);
            let figures = exact.into_iter().chain(floats).chain(found.more);
            columns
                .figures
                .iter_mut()
                .zip(figures)
                .for_each(|(column, figure)| column.push(figure));
        }
        columns
    }

    pub fn empty_columns(&self, axis: &Axis) -> Columns {
        let Whole { whole_levels: levels, whole_positions } = self.whole;
        // Each of these tells whether a column has integers.
        let lengths = whole_positions && *axis == Axis::Numbers { places: 0 };
        let positions = lengths || matches!(axis, Axis::Time(_));
        let (min, max, max_at, mean, stddev) = (levels, levels, positions, false, false);
        let mut figures =
            if self.has_steps { vec![levels] } else { vec![min, max, max_at, mean, stddev] };
        figures.extend(repeat_n(false, self.thresholds));
        figures.extend(self.stats.iter().map(|stat| match stat {
            Statistic::Quantile(_) => levels,
            Statistic::Total => levels && lengths,
            Statistic::Length => lengths,
            _ => true,
        }));
        let place = |()| self.cycle.map_or(Column::new(positions), |_| Column::Texts(Vec::new()));
        Columns {
            groups: Column::new(true),
            regions: Column::new(true),
            places: [(); 2].map(place),
            figures: figures.into_iter().map(Column::new).collect(),
            empty: Vec::new(),
        }
    }

    fn place(&self, columns: &mut Columns, axis: &Axis, group: usize, span: Range<i64>) {
        columns.groups.push(count(group));
        for (column, end) in columns.places.iter_mut().zip([span.start, span.end]) {
            match (column, self.cycle) {
                (Column::Texts(all), Some(cycle)) => all.push(cycle.show(end)),
                (column, _) => column.push(Figure::Exact(axis.number(end))),
            }
        }
    }
}

fn count(number: usize) -> Figure {
    Figure::Exact((number as i64).into())
}
