//! `Debug` for sequences that may be too long to walk to their end.

use super::runs::Run;
use std::cell::Cell;
use std::fmt;

/// An entry that says when it is written. Once its writer has failed, a list goes on taking entries
/// and tells nobody, but it writes none.
struct Watched<'a, T>(T, &'a Cell<bool>);

impl<T: fmt::Debug> fmt::Debug for Watched<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.set(true);
        self.0.fmt(f)
    }
}

pub(crate) fn list_values(
    f: &mut fmt::Formatter<'_>,
    values: impl Iterator<Item: fmt::Debug>,
) -> fmt::Result {
    let written = &Cell::new(true);
    let values = values.take_while(|_| written.take());
    f.debug_list().entries(values.map(|value| Watched(value, written))).finish()
}

pub(crate) fn list_runs<I: fmt::Debug, V: fmt::Debug>(
    f: &mut fmt::Formatter<'_>,
    runs: impl Iterator<Item = Run<I, V>>,
) -> fmt::Result {
    let written = &Cell::new(true);
    let runs = runs.take_while(|_| written.take());
    f.debug_map().entries(runs.map(|run| (run.range, Watched(run.value, written)))).finish()
}
