//! A question, as the Python layer puts it.

use super::column::Source;
use super::rows::{bad, Reader};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rangefold::profile::{Axis, Cycle, Error, Periods, Region, Step};
use std::str::FromStr;

/// `rangefold._questions.Question`. Its numbers and steps are text, as the library reads them.
#[derive(FromPyObject)]
pub struct Question<'py> {
    periods: String,
    pub stats: Vec<String>,
    pub above: Vec<String>,
    every: Option<String>,
    merge: Option<String>,
    min_length: Option<String>,
    regions: Option<(Source<'py>, Source<'py>)>,
    /// That of each region, unless each is asked of all.
    region_groups: Option<Vec<usize>>,
}

pub fn parse<T: FromStr<Err = Error>>(argument: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| PyValueError::new_err(format!("{argument} {text:?}: {error}")))
}

impl Question<'_> {
    pub fn periods(&self, axis: &Axis, notes: &mut Vec<String>) -> PyResult<Periods> {
        let step = |argument, text: &Option<String>| {
            text.as_deref().map(|text| parse::<Step>(argument, text)).transpose()
        };
        Ok(match (&*self.periods, step("every", &self.every)?, &self.regions) {
            ("whole", ..) => Periods::Whole,
            ("every", Some(step), _) => Periods::Every(step),
            ("day", Some(step), _) => Periods::Cycle(Cycle::Day, step),
            ("week", Some(step), _) => Periods::Cycle(Cycle::Week, step),
            ("regions", _, Some((starts, ends))) => {
                Periods::Regions(self.regions([starts, ends], axis, notes)?)
            }
            ("episodes", ..) => Periods::Episodes {
                merge: step("merge", &self.merge)?,
                min_length: step("min_length", &self.min_length)?,
            },
            ("steps", ..) => Periods::Steps,
            (other, ..) => return Err(PyValueError::new_err(format!("{other:?} is no question"))),
        })
    }

    fn regions(
        &self,
        [starts, ends]: [&Source; 2],
        axis: &Axis,
        notes: &mut Vec<String>,
    ) -> PyResult<Vec<Region>> {
        let (starts, ends, mut reader) = (starts.column()?, ends.column()?, Reader::new(axis));
        let region = |row| {
            let mut position = |column, start| {
                let position = reader.position(column, row, start, f64::NAN);
                position
                    .and_then(|found| found.ok_or("a region needs a start and an end"))
                    .map_err(|cause| bad(column, row, cause))
            };
            let start = position(&starts, None)?;
            let end = position(&ends, Some(start))?;
            if end.is_before(start) {
                return Err(bad(&ends, row, "the region ends before it starts"));
            }
            let groups = self.region_groups.as_ref().map(|groups| groups[row]..groups[row] + 1);
            Ok(Region { span: start..end, groups })
        };
        let regions = (0..starts.rows).map(region).collect();
        notes.extend(reader.notes().map(|note| format!("the regions: {note}")));
        regions
    }
}
