//! The rows of an answer, as columns for NumPy.

use super::keys::{by_column, Values};
use numpy::PyArray1;
use pyo3::prelude::*;
use rangefold::profile::front::{Cell, Columns, Figure};
use rangefold::profile::{Answer, Axis, Fixed, Readings};
use std::convert::Infallible;

/// `rangefold._reading.Scale`.
#[derive(Clone, Copy, FromPyObject)]
pub struct Scale {
    /// Whether the levels, and the positions, came from integers.
    whole_levels: bool,
    whole_positions: bool,
    /// It divides those of times that were given in no one zone, in seconds.
    pub offsets: i64,
}

enum Array {
    Integers(Vec<i64>),
    Floats(Vec<f64>),
    Texts(Vec<String>),
}

impl Array {
    fn new(
        figure: Figure,
        axis: &Axis,
        Scale { whole_levels, whole_positions, .. }: Scale,
    ) -> Self {
        let whole_lengths = whole_positions && *axis == Axis::NUMBERS;
        let is_whole = match figure {
            Figure::Slot => return Self::Texts(Vec::new()),
            Figure::Position => whole_lengths || matches!(axis, Axis::Time(_)),
            Figure::Level => whole_levels,
            Figure::Count => true,
            Figure::Length => whole_lengths,
            Figure::Total => whole_levels && whole_lengths,
            Figure::Float => false,
        };
        if is_whole {
            Self::Integers(Vec::new())
        } else {
            Self::Floats(Vec::new())
        }
    }

    #[inline(always)]
    fn push(&mut self, cell: &Cell) {
        match (&mut *self, *cell) {
            (Self::Texts(all), _) => all.push(cell.show()),
            (Self::Floats(all), Cell::Float(float)) => all.push(float),
            (_, Cell::Position(position, axis)) => self.push_exact(axis.number(position)),
            (_, Cell::Exact(number)) => self.push_exact(number),
            _ => self.push_exact(0.into()),
        }
    }

    /// A total that no `int64` holds makes floats of its column.
    #[inline(always)]
    fn push_exact(&mut self, number: Fixed) {
        match (&mut *self, i64::try_from(number.digits)) {
            (Self::Integers(all), Ok(whole)) if number.places == 0 => all.push(whole),
            (Self::Integers(all), _) => {
                *self = Self::Floats(
                    all.iter().map(|&whole| whole as f64).chain([number.float()]).collect(),
                );
            }
            (Self::Floats(all), _) => all.push(number.float()),
            (Self::Texts(all), _) => all.push(number.to_string()),
        }
    }
}

impl<'py> IntoPyObject<'py> for Array {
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

#[derive(IntoPyObject)]
struct Column {
    name: String,
    has_times: bool,
    cells: Array,
    /// The rows that have no figure here, but a zero in its place.
    gaps: Array,
}

#[derive(IntoPyObject)]
pub struct Sheet {
    /// For each `by` column, its value in each group.
    keys: Vec<Values>,
    /// For each row, its group, and its region or instant if it has one.
    groups: Array,
    regions: Array,
    columns: Vec<Column>,
    rows: usize,
}

impl Sheet {
    /// With no rows yet.
    pub fn new(columns: &[(String, Figure)], axis: &Axis, scale: Scale, keys: Vec<Values>) -> Self {
        let column = |(name, figure): &(String, Figure)| Column {
            name: name.clone(),
            has_times: *figure == Figure::Position && matches!(axis, Axis::Time(_)),
            cells: Array::new(*figure, axis, scale),
            gaps: Array::Integers(Vec::new()),
        };
        let [groups, regions] = [(); 2].map(|()| Array::Integers(Vec::new()));
        Self { keys, groups, regions, columns: columns.iter().map(column).collect(), rows: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, group: usize, region: Option<usize>, cells: &[Cell]) {
        self.groups.push_exact(group.into());
        region.into_iter().for_each(|region| self.regions.push_exact(region.into()));
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            column.cells.push(cell);
            if let Cell::Missing = cell {
                column.gaps.push_exact(self.rows.into());
            }
        }
        self.rows += 1;
    }

    /// The groups have `width` keys each.
    pub fn of_answer(columns: &Columns, answer: &Answer, scale: Scale, width: usize) -> Self {
        let keys = by_column(width, (0..answer.group_count()).map(|group| answer.keys(group)));
        let mut sheet = Self::new(columns.all(), answer.axis(), scale, keys);
        let Ok(()) = columns.try_for_each(answer, |group, region, cells| {
            sheet.push(group, region, cells);
            Ok::<_, Infallible>(())
        });
        sheet
    }

    pub fn of_readings(readings: &Readings, axis: &Axis, scale: Scale, width: usize) -> Self {
        let keys = by_column(width, (0..readings.group_count()).map(|group| readings.keys(group)));
        let mut sheet = Self::new(&[("level".to_owned(), Figure::Level)], axis, scale, keys);
        readings.rows().for_each(|row| {
            sheet.push(
                row.group,
                Some(row.interval),
                &[row.level.map_or(Cell::Missing, Cell::Exact)],
            );
        });
        sheet
    }
}
