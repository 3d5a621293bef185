//! What the two trees have in common.

use super::algebras::{Figure, Statistic};
use super::arguments::{Argument, Broadcast};
use super::batch::{self, Ranges};
use super::iterators::{Elements, Runs};
use super::positions::{self, Slice};
use super::sequence::{self, Kind, Sequence, Source};
use super::shared::Shared;
use crate::integer::Integer;
use crate::saved;
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyType};
use pyo3::IntoPyObjectExt;
use rangefold::int::Adjust;

type Object<'py> = PyResult<Bound<'py, PyAny>>;
type Reduced<'py> = (Bound<'py, PyType>, (u64, &'static str), (u64, Vec<u8>));

const ZERO: Argument = Argument::One(Integer(0));

/// A sequence of 64-bit integers that changes or summarises any range in O(log n).
#[pyclass(module = "rangefold._core", subclass, frozen, sequence)]
pub struct Tree {
    kind: Kind,
    pub(super) sequence: Shared,
}

impl Tree {
    pub(super) fn new(kind: Kind, sequence: Box<dyn Sequence>) -> Self {
        Self { kind, sequence: Shared::new(sequence) }
    }

    #[inline]
    fn statistic<'py>(
        &self,
        py: Python<'py>,
        start: Argument<'py>,
        stop: Option<Argument<'py>>,
        statistic: Statistic,
    ) -> Object<'py> {
        let (start, stop) = match (start, stop) {
            (Argument::One(start), Some(Argument::One(stop))) => (start, Some(stop)),
            (Argument::One(start), None) => (start, None),
            (start, stop) => return self.statistics(py, start, stop, statistic),
        };
        let tree = self.sequence.lock(py);
        statistic.check(tree.algebra())?;
        let figure = batch::figure(&**tree, positions::range(start, stop, tree.len())?, statistic);
        drop(tree);
        figure?.into_bound_py_any(py)
    }

    fn statistics<'py>(
        &self,
        py: Python<'py>,
        start: Argument<'py>,
        stop: Option<Argument<'py>>,
        statistic: Statistic,
    ) -> Object<'py> {
        let has_stop = stop.is_some();
        let arguments = Broadcast::new(py, [start, stop.unwrap_or(ZERO)])?;
        let (rows, [starts, stops]) = arguments.columns()?;
        let ranges = Ranges { rows, starts, stops: has_stop.then_some(stops) };
        if matches!(statistic, Statistic::Mean | Statistic::Var) {
            let float = |figure| if let Figure::Float(float) = figure { Some(float) } else { None };
            array(
                py,
                self.sequence.detached(py, |tree| ranges.figures(tree, statistic, float))?,
                &arguments.shape,
            )
        } else {
            let small = |figure| if let Figure::Small(small) = figure { Some(small) } else { None };
            array(
                py,
                self.sequence.detached(py, |tree| ranges.figures(tree, statistic, small))?,
                &arguments.shape,
            )
        }
    }

    fn bound(&self, py: Python, start: Integer, stop: Integer, bound: Adjust) -> PyResult<()> {
        let mut tree = self.sequence.lock(py);
        let range = positions::range(start, Some(stop), tree.len())?;
        tree.bound(range, bound)
    }

    fn first_outside(
        &self,
        py: Python,
        values: [i128; 2],
        start: Integer,
        stop: Option<Integer>,
    ) -> PyResult<Option<u64>> {
        let tree = self.sequence.lock(py);
        Ok(tree.first_outside(positions::range(start, stop, tree.len())?, values))
    }
}

fn array<'py, T: Element>(py: Python<'py>, elements: Vec<T>, shape: &[usize]) -> Object<'py> {
    Ok(PyArray1::from_vec(py, elements).reshape(shape)?.into_any())
}

#[pymethods]
impl Tree {
    /// The number of elements. Unlike `len`, it may pass `sys.maxsize`.
    #[getter]
    fn length(&self, py: Python) -> u64 {
        self.sequence.lock(py).len()
    }

    /// Adds `amount` to each element from `start` up to `stop`.
    ///
    /// Any of them may be an array: they broadcast, and run in order. If an element would leave 64
    /// bits, it raises `OverflowError` and nothing changes.
    fn add<'py>(
        &self,
        py: Python<'py>,
        start: Argument<'py>,
        stop: Argument<'py>,
        amount: Argument<'py>,
    ) -> PyResult<()> {
        if let (&Argument::One(start), &Argument::One(stop), Argument::One(amount)) =
            (&start, &stop, &amount)
        {
            let mut tree = self.sequence.lock(py);
            let range = positions::range(start, Some(stop), tree.len())?;
            return tree.add(range, amount.value()?);
        }
        let arguments = Broadcast::new(py, [start, stop, amount])?;
        let (rows, [starts, stops, amounts]) = arguments.columns()?;
        self.sequence
            .detached(py, |tree| Ranges { rows, starts, stops: Some(stops) }.add(tree, amounts))
    }

    /// Lowers each element of the range that is over `limit` to it. Needs the algebra "clamp".
    fn at_most(&self, py: Python, start: Integer, stop: Integer, limit: Integer) -> PyResult<()> {
        self.bound(py, start, stop, Adjust::at_most(limit.value()?))
    }

    /// Raises each element of the range that is under `limit` to it. Needs the algebra "clamp".
    fn at_least(&self, py: Python, start: Integer, stop: Integer, limit: Integer) -> PyResult<()> {
        self.bound(py, start, stop, Adjust::at_least(limit.value()?))
    }

    /// Returns the least element of the range, or an array of them for arrays of ranges.
    #[pyo3(signature = (start = ZERO, stop = None), text_signature = "($self, start=0, stop=None)")]
    fn min<'py>(
        &self,
        py: Python<'py>,
        start: Argument<'py>,
        stop: Option<Argument<'py>>,
    ) -> Object<'py> {
        self.statistic(py, start, stop, Statistic::Min)
    }

    /// Returns the greatest element of the range, or an array of them for arrays of ranges.
    #[pyo3(signature = (start = ZERO, stop = None), text_signature = "($self, start=0, stop=None)")]
    fn max<'py>(
        &self,
        py: Python<'py>,
        start: Argument<'py>,
        stop: Option<Argument<'py>>,
    ) -> Object<'py> {
        self.statistic(py, start, stop, Statistic::Max)
    }

    /// Returns the exact sum of the range, or an `int64` array of them. Not for the algebra "minmax".
    #[pyo3(signature = (start = ZERO, stop = None), text_signature = "($self, start=0, stop=None)")]
    fn sum<'py>(
        &self,
        py: Python<'py>,
        start: Argument<'py>,
        stop: Option<Argument<'py>>,
    ) -> Object<'py> {
        self.statistic(py, start, stop, Statistic::Sum)
    }

    /// Returns the float nearest to the range's mean, or an array of them. Not for the algebra "minmax".
    #[pyo3(signature = (start = ZERO, stop = None), text_signature = "($self, start=0, stop=None)")]
    fn mean<'py>(
        &self,
        py: Python<'py>,
        start: Argument<'py>,
        stop: Option<Argument<'py>>,
    ) -> Object<'py> {
        self.statistic(py, start, stop, Statistic::Mean)
    }

    /// Returns the range's population variance, or an array of them. Needs the algebra "moments".
    #[pyo3(signature = (start = ZERO, stop = None), text_signature = "($self, start=0, stop=None)")]
    fn var<'py>(
        &self,
        py: Python<'py>,
        start: Argument<'py>,
        stop: Option<Argument<'py>>,
    ) -> Object<'py> {
        self.statistic(py, start, stop, Statistic::Var)
    }

    /// Returns the index of the first element of the range that is over `limit`, or `None`.
    #[pyo3(signature = (limit, start = Integer(0), stop = None), text_signature = "($self, limit, start=0, stop=None)")]
    fn first_above(
        &self,
        py: Python,
        limit: Integer,
        start: Integer,
        stop: Option<Integer>,
    ) -> PyResult<Option<u64>> {
        self.first_outside(py, [i128::MIN, limit.0], start, stop)
    }

    /// Returns the index of the first element of the range that is under `limit`, or `None`.
    #[pyo3(signature = (limit, start = Integer(0), stop = None), text_signature = "($self, limit, start=0, stop=None)")]
    fn first_below(
        &self,
        py: Python,
        limit: Integer,
        start: Integer,
        stop: Option<Integer>,
    ) -> PyResult<Option<u64>> {
        self.first_outside(py, [limit.0, i128::MAX], start, stop)
    }

    /// Iterates over the maximal runs of equal elements, as `(start, stop, value)`.
    fn runs(&self) -> Runs {
        Runs { sequence: self.sequence.clone(), next: 0 }
    }

    /// Returns the elements as a new `int64` array, or raises `MemoryError`.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let values = self.sequence.detached(py, |tree| {
            let mut values = sequence::room_for(tree.len())?;
            tree.collect(&mut values);
            PyResult::Ok(values)
        });
        Ok(PyArray1::from_vec(py, values?))
    }

    fn __len__(&self, py: Python) -> PyResult<usize> {
        let len = isize::try_from(self.length(py)).map(|len| len as usize);
        len.map_err(|_| PyOverflowError::new_err("the tree is too long for len(); read its length"))
    }

    fn __bool__(&self, py: Python) -> bool {
        self.length(py) > 0
    }

    fn __iter__(&self) -> Elements {
        Elements { sequence: self.sequence.clone(), next: 0 }
    }

    /// By runs, since there may be no end to the elements.
    fn __contains__(&self, py: Python, value: Integer) -> bool {
        self.sequence.detached(py, |tree| {
            let mut runs = std::iter::successors(tree.run_from(0), |&(end, _)| tree.run_from(end));
            runs.any(|(_, own)| value.0 == i128::from(own))
        })
    }

    fn __getitem__<'py>(&self, py: Python<'py>, index: &Bound<'py, PyAny>) -> Object<'py> {
        if index.is_instance_of::<PySlice>() {
            return Err(PyTypeError::new_err(
                "a slice of a tree cannot be read; use runs(), to_numpy() or an array of indexes",
            ));
        }
        let index = index.extract()?;
        if let Argument::One(index) = index {
            let tree = self.sequence.lock(py);
            let value = tree.get(positions::index(index, tree.len())?);
            drop(tree);
            return value.into_bound_py_any(py);
        }
        let arguments = Broadcast::new(py, [index])?;
        let (rows, [indexes]) = arguments.columns()?;
        array(
            py,
            self.sequence.detached(py, |tree| batch::get(tree, rows, indexes))?,
            &arguments.shape,
        )
    }

    fn __setitem__<'py>(
        &self,
        py: Python<'py>,
        index: &Bound<'py, PyAny>,
        value: Argument<'py>,
    ) -> PyResult<()> {
        if let Ok(slice) = index.cast::<PySlice>() {
            let (slice, Argument::One(value)) = (Slice::new(slice)?, value) else {
                return Err(PyTypeError::new_err("a slice is filled with one integer"));
            };
            let mut tree = self.sequence.lock(py);
            let range = slice.within(tree.len());
            return value.value().map(|value| tree.fill(range, value));
        }
        let index = index.extract()?;
        if let (&Argument::One(index), Argument::One(value)) = (&index, &value) {
            let mut tree = self.sequence.lock(py);
            let index = positions::index(index, tree.len())?;
            return value.value().map(|value| tree.set(index, value));
        }
        let arguments = Broadcast::new(py, [index, value])?;
        let (rows, columns) = arguments.columns()?;
        self.sequence.detached(py, |tree| batch::set(tree, rows, columns))
    }

    fn __delitem__(&self, py: Python, index: &Bound<PyAny>) -> PyResult<()> {
        let (mut tree, range);
        if let Ok(slice) = index.cast::<PySlice>() {
            let slice = Slice::new(slice)?;
            tree = self.sequence.lock(py);
            range = slice.within(tree.len());
        } else {
            let index = index.extract()?;
            tree = self.sequence.lock(py);
            range = positions::index(index, tree.len()).map(|index| index..index + 1)?;
        }
        let fixed = || PyTypeError::new_err("a DenseTree keeps its length; use a SparseTree");
        tree.splice(range, 0, 0).then_some(()).ok_or_else(fixed)
    }

    fn __repr__(tree: &Bound<Self>) -> PyResult<String> {
        let name = tree.get_type().name()?.to_string();
        let sequence = tree.get().sequence.lock(tree.py());
        Ok(format!("<{name} of length {}, algebra '{}'>", sequence.len(), sequence.algebra()))
    }

    fn __reduce__<'py>(tree: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let (algebra, bytes) =
            tree.get().sequence.detached(tree.py(), |tree| (tree.algebra(), tree.save()));
        Ok((tree.get_type(), (0, algebra), (saved::VERSION, bytes?)))
    }

    fn __setstate__(&self, py: Python, state: &Bound<PyAny>) -> PyResult<()> {
        saved::check_version(state.get_item(0)?.extract()?, saved::VERSION)?;
        let (bytes, algebra) = (state.get_item(1)?, self.sequence.lock(py).algebra());
        let restored = sequence::build(self.kind, algebra, Source::Saved(bytes.extract()?))?;
        *self.sequence.lock(py) = restored;
        Ok(())
    }
}
