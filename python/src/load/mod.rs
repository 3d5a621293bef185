//! The library's profile, with tables as NumPy's columns. The work is done without the GIL.

mod answer;
mod build;
mod column;
mod question;
mod rows;
mod words;

use crate::saved;
use answer::{Columns, Layout, Whole};
use build::{Built, Table};
use pyo3::prelude::*;
use question::{parse, Question};
use rangefold::profile::{self, Axis, Error};

#[pyclass(module = "rangefold._core", frozen)]
pub struct Profile(profile::Profile);

#[pymethods]
impl Profile {
    /// With the table's number for each group, and the notes.
    #[staticmethod]
    fn build(py: Python, table: Table) -> PyResult<(Self, Vec<usize>, Vec<String>)> {
        let Built { profile, groups, notes } = table.build(py)?;
        Ok((Self(profile), groups, notes))
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn zone_name(&self) -> Option<&str> {
        match self.0.axis() {
            Axis::Time(zone) => zone.iana_name(),
            _ => None,
        }
    }

    fn extent(&self) -> Option<(String, String)> {
        self.0.extent().map(|span| (self.0.axis().show(span.start), self.0.axis().show(span.end)))
    }

    fn constant(&self, level: &str) -> PyResult<Self> {
        Ok(Self(self.0.constant(rows::level(level)?)))
    }

    fn regrouped(&self, groups: Vec<Option<usize>>) -> Self {
        Self(self.0.regrouped(groups))
    }

    /// With the notes.
    fn combined(&self, py: Python, other: &Self, subtracts: bool) -> PyResult<(Self, Vec<String>)> {
        let sum =
            py.detach(|| if subtracts { self.0.minus(&other.0) } else { self.0.plus(&other.0) });
        let sum = sum.map_err(words::error)?;
        let notes = sum.notes().iter().map(words::note).collect();
        Ok((Self(sum), notes))
    }

    /// With the notes.
    fn ask(
        &self,
        py: Python,
        question: Question,
        whole: Whole,
        has_groups: bool,
    ) -> PyResult<(Columns, Vec<String>)> {
        let mut notes = Vec::new();
        let periods = question.periods(self.0.axis(), &mut notes)?;
        let above: Vec<_> =
            question.above.iter().map(|text| parse("above", text)).collect::<PyResult<_>>()?;
        let stats: Vec<_> =
            question.stats.iter().map(|text| parse("stats", text)).collect::<PyResult<_>>()?;
        let layout = Layout::new(whole, &periods, above.len(), stats.clone());
        py.detach(|| {
            let question = profile::Question::new(periods).above(above).stats(stats);
            let answer = match self.0.ask(question) {
                // No group needs one.
                Err(Error::NoWindow) if !has_groups => {
                    return Ok((layout.empty_columns(self.0.axis()), notes))
                }
                answer => answer.map_err(words::error)?,
            };
            notes.extend(answer.notes().iter().map(words::note));
            Ok((layout.columns(&answer), notes))
        })
    }

    fn save(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| saved::save(&self.0))
    }

    #[staticmethod]
    fn restore(py: Python, bytes: &[u8]) -> PyResult<Self> {
        py.detach(|| saved::restore(bytes).map(Self))
    }
}
