//! Python's values as the keys of groups, and back.

use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};
use rangefold::profile::front::{By, Foreign, Grouping};
use rangefold::profile::{Error, Key};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Value(Key);

impl FromPyObject<'_, '_> for Value {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if value.is_none() {
            return Ok(Self(Key::Missing));
        } else if let Some(text) =
            value.cast::<PyString>().ok().as_ref().and_then(|text| text.to_str().ok())
        {
            return Ok(Self(text.into()));
        } else if let Some(integer) =
            value.cast_exact::<PyInt>().ok().and_then(|int| int.extract().ok())
        {
            return Ok(Self(Key::Integer(integer)));
        }
        let (kind, number, rest): (String, String, Vec<Self>) =
            value.py().import("rangefold._keys")?.call_method1("rank_of", (value,))?.extract()?;
        Ok(Self(Key::Foreign(Arc::new(Foreign {
            kind,
            number: number
                .parse()
                .map_err(|error: Error| PyValueError::new_err(error.to_string()))?,
            rest: of(rest),
            text: value.str()?.to_string_lossy().into(),
            source: Some(Box::new(value.to_owned().unbind())),
        }))))
    }
}

/// A column of keys, as a list.
#[derive(Clone, Default)]
pub struct Values(pub Vec<Key>);

impl<'py> IntoPyObject<'py> for Values {
    type Target = PyList;
    type Output = Bound<'py, PyList>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let mut shared = HashMap::new();
        let value = |key: &Key| match key {
            Key::Integer(integer) => PyInt::new(py, *integer).into_any(),
            // Besides this list and its own group, other groups have it: one string serves them all.
            Key::Text(text) if Arc::strong_count(text) > 2 => shared
                .entry(text.as_ptr())
                .or_insert_with(|| PyString::new(py, text))
                .clone()
                .into_any(),
            Key::Text(text) => PyString::new(py, text).into_any(),
            Key::Foreign(value) => {
                let source =
                    value.source.as_ref().and_then(|source| source.downcast_ref::<Py<PyAny>>());
                source.map_or(py.None(), |source| source.clone_ref(py)).into_bound(py)
            }
            _ => py.None().into_bound(py),
        };
        PyList::new(py, self.0.iter().map(value))
    }
}

pub fn of(values: impl IntoIterator<Item = Value>) -> Vec<Key> {
    values.into_iter().map(|value| value.0).collect()
}

/// For each of `width` columns, its value in each of `groups`.
pub fn by_column<'a>(width: usize, groups: impl Iterator<Item = &'a [Key]>) -> Vec<Values> {
    let mut columns = vec![Values::default(); width];
    for keys in groups {
        columns.iter_mut().zip(keys).for_each(|(column, key)| column.0.push(key.clone()));
    }
    columns
}

/// `rangefold._groups.Coded`.
#[derive(FromPyObject)]
pub struct Coded<'py> {
    name: String,
    order: Vec<Value>,
    values: Vec<Value>,
    codes: PyReadonlyArray1<'py, isize>,
}

impl Coded<'_> {
    /// Returns what groups the rows but those `left_out`, which a thread without the GIL can run.
    pub fn grouper(&self) -> PyResult<impl Fn(&[usize]) -> Grouping + Send + Sync + '_> {
        let (Self { name, order, values, .. }, codes) = (self, self.codes.as_slice()?);
        Ok(move |left_out: &[usize]| {
            let keys =
                |values: &[Value]| Vec::from_iter(values.iter().map(|value| value.0.clone()));
            let rows = kept(codes, left_out).map(|code| code.unwrap_or(values.len())).collect();
            Grouping::new(
                vec![By::new(name, keys(order))],
                &[keys(values), vec![Key::Missing]].concat(),
                rows,
            )
        })
    }
}

/// The code of each row but those `left_out`, which are in order. A negative one is missing.
pub fn kept<'a>(
    codes: &'a [isize],
    left_out: &'a [usize],
) -> impl Iterator<Item = Option<usize>> + 'a {
    let mut left_out = left_out.iter().peekable();
    let kept = codes.iter().enumerate().filter(move |(row, _)| left_out.next_if_eq(&row).is_none());
    kept.map(|(_, &code)| code.try_into().ok())
}
