//! The outcomes of a what-if as named, typed columns.

use super::columns::{Cell, Figure};
use crate::profile::{Axis, Outcome, WhenFull};

const COLUMNS: [(&str, Figure); 8] = [
    ("capacity", Figure::Count),
    ("arrivals", Figure::Count),
    ("turned_away", Figure::Count),
    ("utilisation", Figure::Float),
    ("waited", Figure::Count),
    ("mean_wait", Figure::Float),
    ("p95_wait", Figure::Length),
    ("max_wait", Figure::Length),
];

/// Returns the name of each column after those of the groups, and what it holds.
pub fn outcome_columns(when_full: WhenFull) -> Vec<(String, Figure)> {
    let shown = &COLUMNS[..if when_full == WhenFull::Wait { 8 } else { 4 }];
    shown.iter().map(|&(name, figure)| (name.to_owned(), figure)).collect()
}

/// Returns a cell for each column that there can be. A wait is in hours, if `axis` has times.
pub fn outcome_cells(outcome: &Outcome, axis: &Axis) -> [Cell<'static>; 8] {
    let waits = outcome.waits.as_ref();
    [
        Some(Cell::Exact(outcome.capacity)),
        Some(Cell::Exact(outcome.arrivals.into())),
        Some(Cell::Exact(outcome.turned_away.into())),
        outcome.utilisation.map(Cell::Float),
        Some(Cell::Exact(outcome.waited.into())),
        waits.map(|waits| Cell::Float(waits.mean / Cell::unit_of_length(axis))),
        waits.map(|waits| Cell::of_length(waits.p95, axis)),
        waits.map(|waits| Cell::of_length(waits.max, axis)),
    ]
    .map(|cell| cell.unwrap_or(Cell::Missing))
}
