//! A question, as the Python layer puts it.

use super::table::Rows;
use super::words;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rangefold::profile::front::{Columns, Rules};
use rangefold::profile::{self, Axis, Cycle, Error, Periods, Step};
use std::str::FromStr;

/// `rangefold._questions.Question`. Its numbers and steps are text, as the library reads them.
#[derive(FromPyObject)]
pub struct Question<'py> {
    periods: String,
    stats: Vec<String>,
    above: Vec<String>,
    every: Option<String>,
    merge: Option<String>,
    min_length: Option<String>,
    regions: Option<Rows<'py>>,
}

fn parse<T: FromStr<Err = Error>>(argument: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| PyValueError::new_err(format!("{argument} {text:?}: {error}")))
}

impl Question<'_> {
    pub fn columns(&self, py: Python, axis: &Axis) -> PyResult<(Columns, profile::Question)> {
        let periods = self.periods(py, axis)?;
        let above: Vec<_> =
            self.above.iter().map(|text| parse("above", text)).collect::<PyResult<_>>()?;
        let stats: Vec<_> =
            self.stats.iter().map(|text| parse("stats", text)).collect::<PyResult<_>>()?;
        Ok(Columns::new(periods, &above, &stats))
    }

    fn periods(&self, py: Python, axis: &Axis) -> PyResult<Periods> {
        let step = |argument, text: &Option<String>| {
            text.as_deref().map(|text| parse::<Step>(argument, text)).transpose()
        };
        Ok(match (&*self.periods, step("every", &self.every)?, &self.regions) {
            ("whole", ..) => Periods::Whole,
            ("every", Some(step), _) => Periods::Every(step),
            ("day", Some(step), _) => Periods::Cycle(Cycle::Day, step),
            ("week", Some(step), _) => Periods::Cycle(Cycle::Week, step),
            ("regions", _, Some(rows)) => {
                let (regions, notes) = rows.read(py, &mut Rules::of_regions(axis.clone()))?;
                words::tell_about(py, "the regions: ", &notes)?;
                Periods::Regions(regions)
            }
            ("episodes", ..) => Periods::Episodes {
                merge: step("merge", &self.merge)?,
                min_length: step("min_length", &self.min_length)?,
            },
            ("steps", ..) => Periods::Steps,
            (other, ..) => return Err(PyValueError::new_err(format!("{other:?} is no question"))),
        })
    }
}
