//! `DenseTree` and `SparseTree`.

mod algebras;
mod arguments;
mod batch;
mod class;
mod iterators;
mod positions;
mod sequence;
mod shared;

pub use class::Tree;

use crate::integer::{too_long, Integer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use sequence::{Kind, Source};

fn build(kind: Kind, source: &Bound<PyAny>, algebra: &str) -> PyResult<PyClassInitializer<Tree>> {
    let py = source.py();
    let sequence = match source.extract::<Integer>() {
        Ok(length) => {
            let zeros = Source::Zeros(length.length()?);
            py.detach(|| sequence::build(kind, algebra, zeros))
        }
        Err(_) if source.try_iter().is_err() => {
            let cause =
                format!("expected an integer length, or values, and not {}", source.repr()?);
            return Err(PyTypeError::new_err(cause));
        }
        Err(_) => {
            let array = arguments::values(source)?;
            let values = Source::Values(array.as_slice()?);
            py.detach(|| sequence::build(kind, algebra, values))
        }
    };
    Ok(Tree::new(kind, sequence?).into())
}

fn copy(tree: &Tree, py: Python, kind: Kind) -> PyResult<PyClassInitializer<Tree>> {
    Ok(Tree::new(kind, tree.sequence.detached(py, |tree| tree.copy())?).into())
}

/// A sequence of 64-bit integers that stores every element, and changes or summarises any range in
/// O(log n). A length gives zeros.
///
/// The algebra "minmax" is the fastest, and has `min` and `max`. "sum" adds `sum` and `mean`. To
/// those, "moments" adds `var`, and "clamp" adds `at_most` and `at_least`.
#[pyclass(module = "rangefold", extends = Tree, subclass, frozen)]
pub struct DenseTree;

#[pymethods]
impl DenseTree {
    #[new]
    #[pyo3(signature = (length_or_values, algebra = "sum"))]
    fn new(length_or_values: &Bound<PyAny>, algebra: &str) -> PyResult<PyClassInitializer<Self>> {
        Ok(build(Kind::Dense, length_or_values, algebra)?.add_subclass(Self))
    }

    /// Returns an equal tree. Takes O(n).
    fn copy(tree: &Bound<Self>) -> PyResult<Py<Self>> {
        Py::new(tree.py(), copy(tree.as_super().get(), tree.py(), Kind::Dense)?.add_subclass(Self))
    }
}

/// A sequence of 64-bit integers, up to 2**64 - 1 long, that stores runs of equal elements. It
/// changes, summarises, inserts or deletes any range in O(log runs). A length gives zeros.
///
/// The algebras are those of `DenseTree`.
#[pyclass(module = "rangefold", extends = Tree, subclass, frozen)]
pub struct SparseTree;

#[pymethods]
impl SparseTree {
    #[new]
    #[pyo3(signature = (length_or_values, algebra = "sum"))]
    fn new(length_or_values: &Bound<PyAny>, algebra: &str) -> PyResult<PyClassInitializer<Self>> {
        Ok(build(Kind::Sparse, length_or_values, algebra)?.add_subclass(Self))
    }

    /// Returns an equal tree in O(1). The two share their memory until they differ.
    fn copy(tree: &Bound<Self>) -> PyResult<Py<Self>> {
        Py::new(tree.py(), copy(tree.as_super().get(), tree.py(), Kind::Sparse)?.add_subclass(Self))
    }

    /// Puts `length` copies of `value` at `at`, which is from 0 to the tree's length.
    fn insert(tree: &Bound<Self>, at: Integer, length: Integer, value: Integer) -> PyResult<()> {
        let (length, value) = (length.length()?, value.value()?);
        let mut tree = tree.as_super().get().sequence.lock(tree.py());
        let at = positions::range(at, Some(at), tree.len())?;
        tree.len().checked_add(length).ok_or_else(too_long)?;
        tree.splice(at, length, value);
        Ok(())
    }
}
