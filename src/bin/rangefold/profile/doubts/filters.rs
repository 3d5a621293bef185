//! A `!=` or `!~` that removes no row has probably missed what it was to remove.

use crate::profile::notes::Notes;
use crate::profile::options::Test;
use rangefold::profile::front::quoted;

const VALUES_SHOWN: usize = 6;

/// For each such test that no row has yet failed, some of the values in its column.
pub struct IdleTests(Vec<Option<Vec<String>>>);

impl IdleTests {
    pub fn new(tests: &[Test]) -> Self {
        Self(tests.iter().map(|test| test.is_negated.then(Vec::new)).collect())
    }

    /// Sees a row, of which `cell` gives the cell for each test. It `failed` no test before that one.
    #[inline(always)]
    pub fn see<T: AsRef<str>>(
        &mut self,
        tests: &[Test],
        failed: Option<usize>,
        cell: impl Fn(usize) -> T,
    ) {
        for (index, idle) in self.0.iter_mut().enumerate() {
            let Some(values) = idle else { continue };
            // A test is not idle just because an earlier one takes the same rows.
            if failed
                .is_some_and(|first| first <= index && !tests[index].passes(cell(index).as_ref()))
            {
                *idle = None;
            } else if values.len() < VALUES_SHOWN {
                remember(values, cell(index).as_ref());
            }
        }
    }

    /// Takes in what the same tests did in another file.
    pub fn add(&mut self, other: Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            match (own.as_mut(), other) {
                (Some(values), Some(more)) => more.iter().for_each(|value| remember(values, value)),
                _ => *own = None,
            }
        }
    }

    pub fn note(&self, tests: &[Test], notes: &mut Notes) {
        for (test, values) in tests.iter().zip(&self.0) {
            let shown: Vec<_> = values.iter().flatten().map(|value| quoted(value)).collect();
            notes.add_if(
                !shown.is_empty(),
                format_args!(
                    "--where {} removes no row; its column has values such as {}",
                    quoted(&test.text),
                    shown.join(", ")
                ),
            );
        }
    }
}

fn remember(values: &mut Vec<String>, value: &str) {
    if values.len() < VALUES_SHOWN && values.iter().all(|known| known != value) {
        values.push(value.to_owned());
    }
}
