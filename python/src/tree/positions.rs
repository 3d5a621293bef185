//! From Python's indexes, ranges and slices to positions within a length.

use crate::integer::Integer;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PySlice;
use std::ops::Range;

/// A negative one counts from the end.
#[inline]
pub fn index(Integer(index): Integer, len: u64) -> PyResult<u64> {
    let position = if index < 0 { index + i128::from(len) } else { index };
    position.try_into().ok().filter(|&position| position < len).ok_or_else(|| {
        PyIndexError::new_err(format!("index {index} is out of range for a tree of length {len}"))
    })
}

/// No `stop` is the end.
#[inline]
pub fn range(Integer(start): Integer, stop: Option<Integer>, len: u64) -> PyResult<Range<u64>> {
    let stop = stop.map_or(len.into(), |stop| stop.0);
    if 0 <= start && start <= stop && stop <= len.into() {
        return Ok(start as u64..stop as u64);
    }
    Err(bad_range(start, stop, len))
}

#[cold]
fn bad_range(start: i128, stop: i128, len: u64) -> PyErr {
    PyIndexError::new_err(format!(
        "expected 0 <= start <= stop <= {len}, but start is {start} and stop is {stop}"
    ))
}

/// The bounds of a slice, before they meet a length.
pub struct Slice([Option<Integer>; 2]);

impl Slice {
    pub fn new(slice: &Bound<PySlice>) -> PyResult<Self> {
        let part = |name| slice.getattr(name)?.extract::<Option<Integer>>();
        if part("step")?.is_some_and(|step| step.0 != 1) {
            return Err(PyValueError::new_err("a slice of a tree must have a step of 1"));
        }
        Ok(Self([part("start")?, part("stop")?]))
    }

    /// As a list would clip it.
    pub fn within(&self, len: u64) -> Range<u64> {
        let clipped = |Integer(bound)| {
            Integer(if bound < 0 { bound + i128::from(len) } else { bound }).nearest_u64().min(len)
        };
        let start = self.0[0].map_or(0, clipped);
        start..self.0[1].map_or(len, clipped).max(start)
    }
}
