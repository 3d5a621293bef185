//! The rows of an answer, as columns for NumPy.

use super::keys::{by_column, Values};
use numpy::PyArray1;
use pyo3::prelude::*;
use rangefold::profile::front::{Cell, Columns, Figure};
use rangefold::profile::{Answer, Axis, Fixed};
use std::convert::Infallible;

/// Whether the levels, and the positions, came from integers.
#[derive(Clone, Copy, FromPyObject)]
pub struct Whole {
    whole_levels: bool,
    whole_positions: bool,
}

enum Array {
    Integers(Vec<i64>),
    Floats(Vec<f64>),
    Texts(Vec<String>),
}

impl Array {
    fn new(figure: Figure, axis: &Axis, Whole { whole_levels, whole_positions }: Whole) -> Self {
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
pub struct Sheet {
    /// For each `by` column, its value in each group.
    keys: Vec<Values>,
    /// For each row, its group, and its region if it has one.
    groups: Array,
    regions: Array,
    /// Each with its name, and whether it has times.
    columns: Vec<(String, bool, Array)>,
    /// The rows that cover no time, and have zeros for figures.
    empty: Vec<usize>,
}

impl Sheet {
    /// The groups have `width` keys each.
    pub fn empty(columns: &Columns, axis: &Axis, whole: Whole, width: usize) -> Self {
        let column = |(name, figure): &(String, Figure)| {
            let has_times = *figure == Figure::Position && matches!(axis, Axis::Time(_));
            (name.clone(), has_times, Array::new(*figure, axis, whole))
        };
        Self {
            keys: by_column(width, [].into_iter()),
            groups: Array::Integers(Vec::new()),
            regions: Array::Integers(Vec::new()),
            columns: columns.all().iter().map(column).collect(),
            empty: Vec::new(),
        }
    }

    pub fn new(columns: &Columns, answer: &Answer, whole: Whole, width: usize) -> Self {
        let (mut sheet, mut row) = (Self::empty(columns, answer.axis(), whole, width), 0);
        sheet.keys = by_column(width, (0..answer.group_count()).map(|group| answer.keys(group)));
        let Ok(()) = columns.try_for_each(answer, |group, region, cells| {
            sheet.groups.push_exact(group.into());
            region.into_iter().for_each(|region| sheet.regions.push_exact(region.into()));
            sheet.columns.iter_mut().zip(cells).for_each(|(column, cell)| column.2.push(cell));
            sheet.empty.extend(matches!(cells.last(), Some(Cell::Missing)).then_some(row));
            row += 1;
            Ok::<_, Infallible>(())
        });
        sheet
    }
}
