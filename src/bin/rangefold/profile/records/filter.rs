//! The tests of `--where`, and what to say when they keep nothing.

use super::record::Record;
use crate::profile::options::Test;
use rangefold::profile::front::quoted;
use std::collections::BTreeSet;

const VALUES_SHOWN: usize = 6;

/// The first of `tests` that `record` fails. `columns` are theirs.
#[inline(always)]
pub fn first_failed(tests: &[Test], columns: &[usize], record: &Record) -> Option<usize> {
    tests
        .iter()
        .zip(columns)
        .position(|(test, &column)| column < record.len() && !test.passes(&record.cell(column)))
}

/// A note, if a cell of `record` looks like the text of one of `tests` and is not.
#[inline(always)]
pub fn near_miss(tests: &[Test], columns: &[usize], record: &Record) -> Option<String> {
    tests.iter().zip(columns).find_map(|(test, &column)| {
        let cell = Some(record.cell(column)).filter(|cell| test.nearly_matches(cell))?;
        let (line, cell, test) = (record.lines[0], quoted(&cell), quoted(&test.text));
        Some(format!("line {line}: {cell} looks like the text of --where {test}, but is different"))
    })
}

#[derive(Default)]
pub struct Filtered {
    pub kept: usize,
    /// The furthest test that any row reached, and some of the values that failed it.
    furthest: Option<(usize, BTreeSet<String>)>,
}

impl Filtered {
    pub fn reject(&mut self, test: usize, value: &str) {
        if self.kept == 0 {
            self.furthest.take_if(|(furthest, _)| *furthest < test);
            let (furthest, values) = self.furthest.get_or_insert((test, BTreeSet::new()));
            if *furthest == test && values.len() < VALUES_SHOWN {
                values.insert(value.to_owned());
            }
        }
    }

    /// Takes in what the same tests did in another file.
    pub fn add(&mut self, other: Self) {
        self.kept += other.kept;
        if let Some((test, values)) = other.furthest {
            values.iter().for_each(|value| self.reject(test, value));
        }
    }

    /// Why no row is left, if `tests` are the cause.
    pub fn complaint(&self, tests: &[Test]) -> Option<String> {
        let (test, values) = self.furthest.as_ref().filter(|_| self.kept == 0)?;
        let values: Vec<_> = values.iter().map(|value| quoted(value)).collect();
        let rows = if *test == 0 { "no row" } else { "no row that the earlier tests keep" };
        Some(format!(
            "{rows} passes --where {}; its column has values such as {}",
            quoted(&tests[*test].text),
            values.join(", ")
        ))
    }
}
