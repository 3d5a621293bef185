//! What a pickle holds: the version of its own layout, and the library's saved form as `postcard`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde::Serialize;

/// That of a tree or a calendar.
pub const VERSION: u64 = 1;

/// Raises `ValueError` for a pickle of an unknown format.
#[pyfunction]
pub fn check_version(version: u64, newest: u64) -> PyResult<()> {
    (1..=newest).contains(&version).then_some(()).ok_or_else(|| {
        PyValueError::new_err(format!(
            "the pickle has format version {version}; this release of rangefold reads up to version {newest}"
        ))
    })
}

pub fn save(value: &impl Serialize) -> PyResult<Vec<u8>> {
    postcard::to_allocvec(value)
        .map_err(|error| PyValueError::new_err(format!("it cannot be pickled: {error}")))
}

pub fn restore<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    postcard::from_bytes(bytes).map_err(damaged)
}

pub fn damaged(error: postcard::Error) -> PyErr {
    PyValueError::new_err(format!("the pickle is damaged: {error}"))
}
