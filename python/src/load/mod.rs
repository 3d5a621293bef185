//! The library's profile, with tables as NumPy's columns. The work is done without the GIL.

mod answer;
mod capacity;
mod column;
mod keys;
mod question;
mod table;
mod words;
mod zone;

pub use capacity::{lanes, what_if};

use crate::saved;
use answer::{Scale, Sheet};
use keys::{by_column, Value, Values};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use question::Question;
use rangefold::profile::front::time::SECOND;
use rangefold::profile::front::{restore_in, By, Total, Weight};
use rangefold::profile::{self, Axis, Error};
use std::sync::{Arc, Mutex, PoisonError};
use table::{Instants, Table};
use zone::Zone;

/// Its level never changes, but the terms of a sum are merged only when that is needed.
#[pyclass(module = "rangefold._core", frozen)]
pub struct Profile(Mutex<Total>);

impl Profile {
    fn new(total: impl Into<Total>) -> Self {
        Self(Mutex::new(total.into()))
    }

    fn total(&self, py: Python) -> Total {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn merged(&self, py: Python) -> PyResult<Arc<profile::Profile>> {
        let mut notes = Vec::new();
        let merged =
            py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).profile(&mut notes));
        words::tell(py, &notes)?;
        merged.map_err(words::error)
    }
}

#[pymethods]
impl Profile {
    #[staticmethod]
    fn build(py: Python, table: Table, zone: Option<Zone>) -> PyResult<Self> {
        table.build(py, zone).map(Self::new)
    }

    fn is_empty(&self, py: Python) -> bool {
        self.total(py).is_empty()
    }

    fn is_timeless(&self, py: Python) -> bool {
        self.total(py).is_timeless()
    }

    fn yields_to(&self, py: Python, other: &Self) -> bool {
        self.total(py).yields_to(&other.total(py))
    }

    fn zone_name(&self, py: Python) -> PyResult<Option<String>> {
        Ok(match self.merged(py)?.axis() {
            Axis::Time(zone) => zone.iana_name().map(str::to_owned),
            _ => None,
        })
    }

    fn extent(&self, py: Python) -> PyResult<Option<[String; 2]>> {
        let profile = self.merged(py)?;
        Ok(profile.extent().map(|span| [span.start, span.end].map(|end| profile.axis().show(end))))
    }

    fn group_count(&self, py: Python) -> PyResult<usize> {
        Ok(self.merged(py)?.keys().len())
    }

    /// For each column, its value in each group.
    fn keys(&self, py: Python) -> PyResult<Vec<Values>> {
        let profile = self.merged(py)?;
        Ok(by_column(profile.columns().len(), profile.keys()))
    }

    /// For each column, the order that was declared.
    fn orders(&self, py: Python) -> PyResult<Vec<Values>> {
        let order = |by: &By| Values(by.order().to_vec());
        Ok(self.merged(py)?.columns().iter().map(order).collect())
    }

    fn constant(&self, py: Python, level: &str) -> PyResult<Self> {
        let exact = level.parse().ok().filter(|&exact| Weight::new(Some(exact)).is_ok());
        let cause = || format!("{level} is no level: expected a number that fits in 64 bits");
        Ok(Self::new(
            self.merged(py)?.constant(exact.ok_or_else(|| PyValueError::new_err(cause()))?),
        ))
    }

    fn plus(&self, py: Python, other: &Self) -> PyResult<Self> {
        let (total, term, mut notes) = (self.total(py), other.merged(py)?, Vec::new());
        let sum = py.detach(|| total.plus(term, &mut notes)).map_err(words::error)?;
        words::tell(py, &notes).map(|()| Self::new(sum))
    }

    fn minus(&self, py: Python, other: &Self) -> PyResult<Self> {
        let (left, right) = (self.merged(py)?, other.merged(py)?);
        let difference = py.detach(|| left.minus(&right)).map_err(words::error)?;
        words::tell(py, difference.notes()).map(|()| Self::new(difference))
    }

    fn ask(&self, py: Python, question: Question, scale: Scale) -> PyResult<Sheet> {
        let profile = self.merged(py)?;
        let (columns, question) = question.columns(py, profile.axis())?;
        if scale.offsets != 0 && question.is_moved_by(scale.offsets * SECOND) {
            return Err(PyValueError::new_err(
                "the times have several offsets from UTC, so the clock of the days, slots or hours is unknown; pass tz to load, which may be \"UTC\"",
            ));
        }
        let width = profile.columns().len();
        let outcome = py.detach(|| match profile.ask(question) {
            // No group needs one.
            Err(Error::NoWindow) if profile.keys().len() == 0 => {
                let keys = by_column(width, profile.keys());
                Ok((Sheet::new(columns.all(), profile.axis(), scale, keys), Vec::new()))
            }
            answer => answer.map(|answer| {
                (Sheet::of_answer(&columns, &answer, scale, width), answer.notes().to_vec())
            }),
        });
        let (sheet, notes) = outcome.map_err(words::error)?;
        words::tell(py, &notes).map(|()| sheet)
    }

    fn at(&self, py: Python, instants: Instants, scale: Scale) -> PyResult<Sheet> {
        let profile = self.merged(py)?;
        let (instants, width) = (instants.read(py, profile.axis())?, profile.columns().len());
        let readings = py.detach(|| profile.at_starts(&instants)).map_err(words::error)?;
        words::tell(py, readings.notes())?;
        Ok(py.detach(|| Sheet::of_readings(&readings, profile.axis(), scale, width)))
    }

    fn save(&self, py: Python) -> PyResult<Vec<u8>> {
        let profile = self.merged(py)?;
        py.detach(|| saved::save(&*profile))
    }

    /// Python's own values for the keys are pickled beside `bytes`: each column's name and order, and
    /// each group's values.
    #[staticmethod]
    fn restore(
        py: Python,
        bytes: &[u8],
        zone: Option<Zone>,
        by: Vec<(String, Vec<Value>)>,
        keys: Vec<Vec<Value>>,
    ) -> PyResult<Self> {
        let by = by.into_iter().map(|(name, order)| By::new(name, keys::of(order))).collect();
        let keys = keys::of(keys.into_iter().flatten());
        py.detach(|| {
            let profile =
                restore_in(&mut postcard::Deserializer::from_bytes(bytes), zone.map(|zone| zone.0));
            Total::rekeyed(profile.map_err(saved::damaged)?, by, keys)
                .map(Self::new)
                .map_err(words::error)
        })
    }
}
