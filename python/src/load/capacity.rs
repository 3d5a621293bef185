//! The library's demand: a table's rows against a capacity.

use super::answer::{Scale, Sheet};
use super::keys::by_column;
use super::question::parse_all;
use super::table::Table;
use super::words;
use super::zone::Zone;
use numpy::PyArray1;
use pyo3::prelude::*;
use rangefold::profile::front::{outcome_cells, outcome_columns};
use rangefold::profile::{Error, WhenFull};

#[pyfunction]
pub fn what_if(
    py: Python,
    table: Table,
    zone: Option<Zone>,
    scale: Scale,
    capacities: Vec<String>,
    waits: bool,
) -> PyResult<Sheet> {
    let capacities = parse_all("capacity", &capacities)?;
    let when_full = if waits { WhenFull::Wait } else { WhenFull::Leave };
    let (demand, _) = table.demand(py, zone)?;
    py.detach(|| {
        let outcomes = match demand.what_if(&capacities, when_full) {
            // No group needs one.
            Err(Error::NoWindow) if demand.keys().len() == 0 => Vec::new(),
            outcomes => outcomes.map_err(words::error)?,
        };
        let keys = by_column(demand.columns().len(), demand.keys());
        let mut sheet = Sheet::new(&outcome_columns(when_full), demand.axis(), scale, keys);
        for outcome in outcomes {
            sheet.push(outcome.group, None, &outcome_cells(&outcome, demand.axis()));
        }
        Ok(sheet)
    })
}

/// The lane of each row of the table, or -1 if it has none.
#[pyfunction]
pub fn lanes<'py>(
    py: Python<'py>,
    table: Table,
    zone: Option<Zone>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let (demand, left_out) = table.demand(py, zone)?;
    let lanes = py.detach(|| {
        let (mut lanes, mut left_out) =
            (demand.lanes().into_iter(), left_out.into_iter().peekable());
        let rows = 0..lanes.len() + left_out.len();
        let lane = |row| if left_out.next_if_eq(&row).is_some() { None } else { lanes.next()? };
        rows.map(lane).map(|lane| lane.map_or(-1, |lane| lane as i64)).collect()
    });
    Ok(PyArray1::from_vec(py, lanes))
}
