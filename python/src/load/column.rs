//! A column of a table as the Python layer hands it over, and the number or time in each cell.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use rangefold::profile::Decimal;

#[derive(FromPyObject)]
enum Array<'py> {
    Signed(PyReadonlyArray1<'py, i64>),
    Unsigned(PyReadonlyArray1<'py, u64>),
    Double(PyReadonlyArray1<'py, f64>),
    Single(PyReadonlyArray1<'py, f32>),
    Decimals(Vec<String>),
}

/// `rangefold._columns.Column`.
#[derive(FromPyObject)]
pub struct Source<'py> {
    name: String,
    values: Array<'py>,
    missing: Option<PyReadonlyArray1<'py, bool>>,
    nanoseconds: Option<i64>,
    is_aware: bool,
}

#[derive(Clone, Copy)]
enum Values<'a> {
    Signed(&'a [i64]),
    Unsigned(&'a [u64]),
    Double(&'a [f64]),
    Single(&'a [f32]),
    Decimals(&'a [String]),
    /// With NumPy's `NaT` where they are missing, in units of so many nanoseconds.
    Times(&'a [i64], i64),
}

/// One that a thread without the GIL can read.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub name: &'a str,
    pub rows: usize,
    pub is_aware: bool,
    values: Values<'a>,
    missing: &'a [bool],
}

impl Source<'_> {
    pub fn column(&self) -> PyResult<Column<'_>> {
        let (values, rows) = match (&self.values, self.nanoseconds) {
            (Array::Signed(all), Some(unit)) => (Values::Times(all.as_slice()?, unit), all.len()?),
            (Array::Signed(all), None) => (Values::Signed(all.as_slice()?), all.len()?),
            (Array::Unsigned(all), _) => (Values::Unsigned(all.as_slice()?), all.len()?),
            (Array::Double(all), _) => (Values::Double(all.as_slice()?), all.len()?),
            (Array::Single(all), _) => (Values::Single(all.as_slice()?), all.len()?),
            (Array::Decimals(all), _) => (Values::Decimals(all), all.len()),
        };
        let missing = self.missing.as_ref().map_or(Ok(&[][..]), |missing| missing.as_slice())?;
        Ok(Column { name: &self.name, rows, is_aware: self.is_aware, values, missing })
    }
}

pub const TOO_LARGE: &str = "it is out of range: expected what fits in a signed 64-bit integer";

impl Column<'_> {
    pub fn has_dates(&self) -> bool {
        matches!(self.values, Values::Times(_, 86_400_000_000_000..))
    }

    /// In microseconds, if it has times or durations.
    #[inline(always)]
    pub fn micros(&self, row: usize) -> Option<i64> {
        match self.values {
            Values::Times(all, _) if all[row] == i64::MIN => None,
            Values::Times(all, 1) => Some(all[row].div_euclid(1000)),
            Values::Times(all, unit) => Some(all[row].saturating_mul(unit / 1000)),
            _ => None,
        }
    }

    /// An infinity is missing if it is `open`.
    #[inline(always)]
    pub fn number(&self, row: usize, open: f64) -> Result<Option<Decimal>, &'static str> {
        match self.values {
            _ if self.missing.get(row) == Some(&true) => Ok(None),
            Values::Signed(all) => Ok(Some(all[row].into())),
            Values::Unsigned(all) => Ok(Some(Decimal { digits: all[row].into(), places: 0 })),
            Values::Double(all) => as_printed(all[row], open),
            Values::Single(all) => as_printed(all[row], open),
            Values::Decimals(all) => all[row].parse().map(Some).or(Err(TOO_LARGE)),
            Values::Times(..) => Ok(None),
        }
    }
}

/// Of two nearest decimals, Python prints the even one. So does `ryu`, and `format!` does not.
fn as_printed(
    float: impl ryu::Float + Into<f64>,
    open: f64,
) -> Result<Option<Decimal>, &'static str> {
    /// Below it, a whole float of either width prints as itself.
    const EXACT: f64 = (1 << f32::MANTISSA_DIGITS) as f64;
    match float.into() {
        wide if wide.is_nan() || wide == open => Ok(None),
        wide if wide.abs() < EXACT && wide as i64 as f64 == wide => Ok(Some((wide as i64).into())),
        _ => ryu::Buffer::new().format(float).parse().map(Some).or(Err(TOO_LARGE)),
    }
}
