//! Arguments that are each an integer or an array of them, and broadcast as NumPy's do.

use crate::integer::Integer;
use numpy::{PyArrayDescrMethods, PyReadonlyArray1, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

pub enum Argument<'py> {
    One(Integer),
    Many(Bound<'py, PyUntypedArray>),
}

impl<'py> FromPyObject<'_, 'py> for Argument<'py> {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyInt>() {
            return object.extract().map(Self::One);
        }
        Self::other(&object)
    }
}

impl<'py> Argument<'py> {
    fn other(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let not_one = match object.extract() {
            Ok(integer) => return Ok(Self::One(integer)),
            Err(error) => error,
        };
        if !object.is_instance_of::<PyList>() && !object.hasattr("__array__")? {
            return Err(not_one);
        }
        let numpy = object.py().import("numpy")?;
        if numpy.getattr("ma")?.call_method1("is_masked", (object,))?.is_truthy()? {
            return Err(PyTypeError::new_err("expected integers, and some are masked or missing"));
        }
        let mut array = numpy.call_method1("asarray", (object,))?.cast_into::<PyUntypedArray>()?;
        if object.is_instance_of::<PyList>() && matches!(array.dtype().kind(), b'f' | b'O') {
            // Unless it has floats, some of its integers are past `int64`.
            array = exactly(object, "uint64")?.cast_into()?;
        }
        match array.dtype() {
            dtype if matches!(dtype.kind(), b'i' | b'u') || array.is_empty() => {
                Ok(Self::Many(array))
            }
            dtype => Err(PyTypeError::new_err(format!("expected integers, and not {dtype}"))),
        }
    }
}

enum Flat<'py> {
    One(Integer),
    Signed(PyReadonlyArray1<'py, i64>),
    Unsigned(PyReadonlyArray1<'py, u64>),
}

/// Some arguments, brought to one shape.
pub struct Broadcast<'py, const N: usize> {
    pub shape: Vec<usize>,
    flat: Vec<Flat<'py>>,
}

/// One of them, as a thread without the GIL can read it.
#[derive(Clone, Copy)]
pub enum Column<'a> {
    One(Integer),
    Signed(&'a [i64]),
    Unsigned(&'a [u64]),
}

impl Column<'_> {
    #[inline]
    pub fn get(self, row: usize) -> Integer {
        match self {
            Self::One(integer) => integer,
            Self::Signed(all) => Integer(all[row].into()),
            Self::Unsigned(all) => Integer(all[row].into()),
        }
    }
}

impl<'py, const N: usize> Broadcast<'py, N> {
    pub fn new(py: Python<'py>, arguments: [Argument<'py>; N]) -> PyResult<Self> {
        let numpy = py.import("numpy")?;
        let shapes = arguments.iter().map(|argument| match argument {
            Argument::One(_) => Vec::new(),
            Argument::Many(array) => array.shape().to_vec(),
        });
        let shape: Vec<usize> =
            numpy.call_method1("broadcast_shapes", PyTuple::new(py, shapes)?)?.extract()?;
        // It copies only an array that is strided, unaligned, smaller or of another type.
        let plain = |array: Bound<'py, PyUntypedArray>, dtype: &str| {
            let wide = numpy.call_method1("broadcast_to", (array, &shape))?;
            numpy.call_method1("require", (wide, dtype, "CA"))?.call_method0("ravel")
        };
        let flat = arguments.into_iter().map(|argument| {
            Ok(match argument {
                Argument::One(integer) => Flat::One(integer),
                Argument::Many(array) if array.dtype().kind() == b'u' => {
                    Flat::Unsigned(plain(array, "uint64")?.extract()?)
                }
                Argument::Many(array) => Flat::Signed(plain(array, "int64")?.extract()?),
            })
        });
        Ok(Self { flat: flat.collect::<PyResult<_>>()?, shape })
    }

    /// How many rows there are, and the columns.
    pub fn columns(&self) -> PyResult<(usize, [Column<'_>; N])> {
        let mut columns = [Column::Signed(&[]); N];
        for (column, flat) in columns.iter_mut().zip(&self.flat) {
            *column = match flat {
                Flat::One(integer) => Column::One(*integer),
                Flat::Signed(array) => Column::Signed(array.as_slice()?),
                Flat::Unsigned(array) => Column::Unsigned(array.as_slice()?),
            };
        }
        Ok((self.shape.iter().product(), columns))
    }
}

/// The elements of a new tree, from a flat array or any iterable.
pub fn values<'py>(source: &Bound<'py, PyAny>) -> PyResult<PyReadonlyArray1<'py, i64>> {
    let numpy = source.py().import("numpy")?;
    if source.hasattr("__array__")? {
        match source.extract()? {
            Argument::Many(array) if array.ndim() != 1 => {
                return Err(PyTypeError::new_err("expected a length, or values in one dimension"));
            }
            Argument::Many(array) if array.dtype().kind() == b'i' => {
                return numpy.call_method1("require", (array, "int64", "CA"))?.extract();
            }
            _ => {}
        }
    }
    exactly(source, "int64")?.extract()
}

/// On its own, NumPy would cut a float and wrap a large integer.
fn exactly<'py>(iterable: &Bound<'py, PyAny>, dtype: &str) -> PyResult<Bound<'py, PyAny>> {
    let py = iterable.py();
    let index = py.import("operator")?.getattr("index")?;
    let integers = py.import("builtins")?.call_method1("map", (index, iterable))?;
    let count = iterable.len().map_or(-1, |len| len as isize);
    py.import("numpy")?.call_method1("fromiter", (integers, dtype, count))
}
