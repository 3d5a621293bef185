//! A question, as the Python layer puts it.

use super::table::Rows;
use super::words;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rangefold::profile::front::{Columns, Rules};
use rangefold::profile::{self, Axis, Cycle, During, Error, Intervals, Periods, Step};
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
    during: Option<Kept<'py>>,
}

#[derive(FromPyObject)]
#[expect(clippy::large_enum_variant, reason = "a question has only one")]
enum Kept<'py> {
    Hours(Vec<String>),
    Intervals(Rows<'py>),
}

fn parse<T: FromStr<Err = Error>>(argument: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| PyValueError::new_err(format!("{argument} {text:?}: {error}")))
}

pub fn parse_all<T: FromStr<Err = Error>>(argument: &str, texts: &[String]) -> PyResult<Vec<T>> {
    texts.iter().map(|text| parse(argument, text)).collect()
}

/// Its notes name it as `subject`.
fn read_regions(py: Python, rows: &Rows, axis: &Axis, subject: &str) -> PyResult<Intervals> {
    let read = rows.read(py, &mut Rules::of_regions(axis.clone()))?;
    words::tell_about(py, subject, &read.notes).map(|()| read.intervals)
}

impl Question<'_> {
    pub fn columns(&self, py: Python, axis: &Axis) -> PyResult<(Columns, profile::Question)> {
        let periods = self.periods(py, axis)?;
        let (above, stats) = (parse_all("above", &self.above)?, parse_all("stats", &self.stats)?);
        let (columns, question) = Columns::new(periods, &above, &stats);
        let during = match &self.during {
            None => return Ok((columns, question)),
            Some(Kept::Hours(texts)) => During::Hours(parse_all("during", texts)?),
            Some(Kept::Intervals(rows)) => {
                During::Intervals(read_regions(py, rows, axis, "during: ")?)
            }
        };
        Ok((columns, question.during(during)))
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
                Periods::Regions(read_regions(py, rows, axis, "the regions: ")?)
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
