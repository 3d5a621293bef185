//! Like a list's iterator, each of these keeps a position and sees later changes.

use super::shared::Shared;
use pyo3::prelude::*;

#[pyclass(module = "rangefold._core")]
pub struct Elements {
    pub sequence: Shared,
    pub next: u64,
}

#[pymethods]
impl Elements {
    fn __iter__(iterator: Py<Self>) -> Py<Self> {
        iterator
    }

    fn __next__(&mut self, py: Python) -> Option<i64> {
        self.sequence.lock(py).get(self.next).inspect(|_| self.next += 1)
    }
}

#[pyclass(module = "rangefold._core")]
pub struct Runs {
    pub sequence: Shared,
    pub next: u64,
}

#[pymethods]
impl Runs {
    fn __iter__(iterator: Py<Self>) -> Py<Self> {
        iterator
    }

    fn __next__(&mut self, py: Python) -> Option<(u64, u64, i64)> {
        let (stop, value) = self.sequence.lock(py).run_from(self.next)?;
        Some((std::mem::replace(&mut self.next, stop), stop, value))
    }
}
