//! The library's notes and errors, each with the argument that answers it.

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use rangefold::profile::front::{Far, Flaw};
use rangefold::profile::{Error, Note};
use std::fmt;

/// Why a cell is bad.
pub enum Cause {
    Flaw(Flaw),
    TooLarge,
    NoStartOfDuration,
}

impl From<Flaw> for Cause {
    fn from(flaw: Flaw) -> Self {
        Self::Flaw(flaw)
    }
}

impl Cause {
    /// 0 for a start that is missing, and 1 for an end.
    pub fn missing_side(&self) -> Option<usize> {
        match self {
            Self::NoStartOfDuration | Self::Flaw(Flaw::NoStart) => Some(0),
            Self::Flaw(Flaw::NoEnd) => Some(1),
            _ => None,
        }
    }

    /// As that of the first of `count` rows.
    pub fn of_rows(&self, count: usize) -> String {
        let rows = if count == 1 {
            "1 row".to_owned()
        } else {
            format!("{count} rows, of which this is the first")
        };
        self.to_string().replacen(';', &format!(" ({rows});"), 1)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flaw = match self {
            Self::TooLarge => {
                return f
                    .write_str("it is out of range: expected what fits in a signed 64-bit integer")
            }
            Self::NoStartOfDuration => {
                return write!(
                    f,
                    r#"{}, and a duration needs one; pass no_start="skip" to leave such rows out"#,
                    Flaw::NoStart
                )
            }
            Self::Flaw(flaw) => flaw,
        };
        let remedy = match flaw {
            Flaw::NoStart => {
                r#"; pass no_start="open" if such rows began earlier, or no_start="skip" to leave them out"#
            }
            Flaw::NoEnd => {
                r#"; pass no_end="open" if such rows still go on, or no_end="skip" to leave them out"#
            }
            Flaw::NoWeight => "; fill it in, or drop such rows",
            Flaw::Reversed(_) | Flaw::NegativeWeight => "; mend or drop such rows",
            _ => "",
        };
        write!(f, "{flaw}{remedy}")
    }
}

/// Warns of each.
pub fn tell(py: Python, notes: &[Note]) -> PyResult<()> {
    tell_about(py, "", notes)
}

pub fn tell_about(py: Python, subject: &str, notes: &[Note]) -> PyResult<()> {
    if !notes.is_empty() {
        let texts = Vec::from_iter(notes.iter().map(|own| format!("{subject}{}", note(own))));
        py.import("rangefold._notes")?.call_method1("tell", (texts,))?;
    }
    Ok(())
}

fn note(note: &Note) -> String {
    let remedy = match note {
        Note::SkippedBlanks(_) => r#"; to count such rows throughout, pass no_start="open" and no_end="open""#,
        Note::NoLength { .. } => "; if the end's day, or integer, counts too, pass inclusive_end=True",
        Note::UnixTimes(_) => ", and the durations were added to them as they are; if they are times, convert both columns",
        _ => "",
    };
    format!("{note}{remedy}")
}

pub fn error(error: Error) -> PyErr {
    let of_far = |far: &Far| {
        match far.are_ends {
        true => format!("{far}; pass a window with an end"),
        false => format!("{far}; if that stands for no start, make it null and pass no_start, and otherwise pass a window that starts at or before it"),
    }
    };
    let remedy = match &error {
        Error::FarTimes(all) => {
            return PyValueError::new_err(Vec::from_iter(all.iter().map(of_far)).join(". Also, "))
        }
        Error::Overflow { .. } => return PyOverflowError::new_err(error.to_string()),
        Error::EmptyWindow => {
            ": its start must come before its end, and both default to the times in the rows"
        }
        Error::NoWindow => "; pass window=(start, end)",
        Error::HoursOfNumbers => {
            "; convert them if they are times, or for during pass a table with start and end"
        }
        Error::PastCalendar => "; pass an earlier window",
        _ => "",
    };
    PyValueError::new_err(format!("{error}{remedy}"))
}
