//! Python's integers, which have any size.

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;

/// Anything with `__index__`, so never a float. It stops growing far past 64 bits.
#[derive(Clone, Copy)]
pub struct Integer(pub i128);

impl FromPyObject<'_, '_> for Integer {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        const FAR: i128 = 1 << 126;
        match object.extract::<i64>() {
            Ok(small) => Ok(Self(small.into())),
            Err(error) if !error.is_instance_of::<PyOverflowError>(object.py()) => Err(error),
            Err(_) => Ok(Self(match object.extract::<i128>() {
                Ok(large) => large.clamp(-FAR, FAR),
                Err(_) if object.lt(0)? => -FAR,
                Err(_) => FAR,
            })),
        }
    }
}

impl Integer {
    /// As an element of a tree, or an amount to add to one.
    #[inline]
    pub fn value(self) -> PyResult<i64> {
        let Self(value) = self;
        value.try_into().map_err(|_| {
            PyOverflowError::new_err(format!("{value} does not fit in a signed 64-bit integer"))
        })
    }

    pub fn length(self) -> PyResult<u64> {
        match self.0 {
            len @ ..0 => Err(PyValueError::new_err(format!("a length cannot be {len}"))),
            len => len.try_into().map_err(|_| too_long()),
        }
    }

    pub fn nearest_u64(self) -> u64 {
        self.0.clamp(0, u64::MAX.into()) as u64
    }
}

pub fn too_long() -> PyErr {
    PyOverflowError::new_err("a tree is at most 2**64 - 1 long")
}
