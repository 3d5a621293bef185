//! A column of a table as the Python layer hands it over, and the number or time in each cell.

use super::words::Cause;
use jiff::tz::TimeZone;
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rangefold::profile::front::{Clock, Duration, End, Moment, Weight, Zone};
use rangefold::profile::{Axis, Fixed};

const DAY_NANOSECONDS: i64 = 86_400_000_000_000;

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
pub struct Column<'a> {
    name: &'a str,
    pub rows: usize,
    values: Values<'a>,
    missing: &'a [bool],
    /// On an axis of times: its zone, and whose midnight in 1970 the times count from.
    timing: Option<(&'a TimeZone, Clock)>,
}

impl Source<'_> {
    pub fn column<'a>(&'a self, axis: &'a Axis) -> PyResult<Column<'a>> {
        let (values, rows) = match (&self.values, self.nanoseconds) {
            (Array::Signed(all), Some(unit)) => (Values::Times(all.as_slice()?, unit), all.len()?),
            (Array::Signed(all), None) => (Values::Signed(all.as_slice()?), all.len()?),
            (Array::Unsigned(all), _) => (Values::Unsigned(all.as_slice()?), all.len()?),
            (Array::Double(all), _) => (Values::Double(all.as_slice()?), all.len()?),
            (Array::Single(all), _) => (Values::Single(all.as_slice()?), all.len()?),
            (Array::Decimals(all), _) => (Values::Decimals(all), all.len()),
        };
        let missing = self.missing.as_ref().map_or(Ok(&[][..]), |missing| missing.as_slice())?;
        let is_instant = self.is_aware || *axis == Axis::Time(TimeZone::UTC);
        let clock = Clock {
            time: 0,
            zone: if is_instant { Zone::Offset(0) } else { Zone::Unstated },
            is_stated: !matches!(values, Values::Times(_, DAY_NANOSECONDS..)),
        };
        let timing = if let Axis::Time(zone) = axis { Some((zone, clock)) } else { None };
        Ok(Column { name: &self.name, rows, values, missing, timing })
    }
}

impl Column<'_> {
    #[cold]
    pub fn bad(&self, row: usize, cause: Cause) -> PyErr {
        PyValueError::new_err(format!("{}: {cause}", self.place(row)))
    }

    pub fn place(&self, row: usize) -> String {
        format!("row {row}, column '{}'", self.name)
    }

    /// An integer, or a time that needs no rule. A length comes `after` a position.
    #[inline(always)]
    pub fn ordinary(&self, row: usize, after: Option<i64>) -> Option<i64> {
        match (self.values, &self.timing, after) {
            (Values::Signed(all), None, _) if self.missing.get(row) != Some(&true) => {
                all[row].checked_add(after.unwrap_or(0))
            }
            (_, Some((zone, _)), Some(start)) => {
                Moment::ordinary(start.checked_add(self.micros(row)?)?, Some(0), zone)
            }
            (_, Some((zone, clock)), None) => Moment::ordinary(
                self.micros(row)?,
                matches!(clock.zone, Zone::Offset(_)).then_some(0),
                zone,
            ),
            _ => None,
        }
    }

    /// An infinity is missing if it is `open`.
    #[inline(always)]
    pub fn moment(&self, row: usize, open: f64) -> Result<Option<Moment>, Cause> {
        let moment = match &self.timing {
            Some((zone, clock)) => self
                .micros(row)
                .map(|time| self.extreme(row).map_or_else(|| Moment::new(time, clock, zone), Ok)),
            None if self.is(row, open) => None,
            None => self.number(row)?.map(Moment::number),
        };
        Ok(moment.transpose()?)
    }

    #[inline(always)]
    pub fn end(&self, row: usize, is_duration: bool) -> Result<End, Cause> {
        let end = match &self.timing {
            None if self.is(row, f64::INFINITY) => Some(End::Never),
            _ if !is_duration => self.moment(row, f64::NAN)?.map(End::At),
            Some(_) => self.micros(row).map(|exact| End::After(Duration { calendar: None, exact })),
            None => self.number(row)?.map(End::Plus),
        };
        Ok(end.unwrap_or(End::Missing))
    }

    #[inline(always)]
    pub fn weight(&self, row: usize) -> Result<Weight, Cause> {
        Ok(Weight::new(self.number(row)?)?)
    }

    #[inline(always)]
    fn is(&self, row: usize, infinity: f64) -> bool {
        match self.values {
            Values::Double(all) => all[row] == infinity,
            Values::Single(all) => f64::from(all[row]) == infinity,
            // A finite one that is too large would parse as that too.
            Values::Decimals(all) => all[row].contains("nf") && all[row].parse() == Ok(infinity),
            _ => false,
        }
    }

    /// If it is the least, or the greatest, time that the column holds. Dates have 32 bits.
    #[inline(always)]
    fn extreme(&self, row: usize) -> Option<Moment> {
        let Values::Times(all, unit) = self.values else { return None };
        let is_last_date =
            unit >= DAY_NANOSECONDS && all[row].unsigned_abs() >= i32::MAX as u64 - 1;
        Moment::extreme(if is_last_date { all[row].signum() * i64::MAX } else { all[row] })
    }

    /// In microseconds, if it has times or durations.
    #[inline(always)]
    fn micros(&self, row: usize) -> Option<i64> {
        match self.values {
            Values::Times(all, _) if all[row] == i64::MIN => None,
            Values::Times(all, 1) => Some(all[row].div_euclid(1000)),
            Values::Times(all, unit) => Some(all[row].saturating_mul(unit / 1000)),
            _ => None,
        }
    }

    #[inline(always)]
    fn number(&self, row: usize) -> Result<Option<Fixed>, Cause> {
        match self.values {
            _ if self.missing.get(row) == Some(&true) => Ok(None),
            Values::Signed(all) => Ok(Some(all[row].into())),
            Values::Unsigned(all) => Ok(Some(all[row].into())),
            Values::Double(all) => as_printed(all[row]),
            Values::Single(all) => as_printed(all[row]),
            Values::Decimals(all) => all[row].parse().map(Some).or(Err(Cause::TooLarge)),
            Values::Times(..) => Ok(None),
        }
    }
}

/// Of two nearest decimals, Python prints the even one. So does `ryu`, and `format!` does not.
fn as_printed(float: impl ryu::Float + Into<f64>) -> Result<Option<Fixed>, Cause> {
    /// Below it, a whole float of either width prints as itself.
    const EXACT: f64 = (1 << f32::MANTISSA_DIGITS) as f64;
    match float.into() {
        wide if wide.is_nan() => Ok(None),
        wide if wide.abs() < EXACT && wide as i64 as f64 == wide => Ok(Some((wide as i64).into())),
        _ => ryu::Buffer::new().format(float).parse().map(Some).or(Err(Cause::TooLarge)),
    }
}
