//! The library's notes and errors, each with the argument that answers it.

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use rangefold::profile::front::Flaw;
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

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (flaw, remedy) = match self {
            Self::TooLarge => {
                return f
                    .write_str("it is out of range: expected what fits in a signed 64-bit integer")
            }
            Self::NoStartOfDuration => (
                &Flaw::NoStart,
                r#", and a duration needs one; pass no_start="skip" to leave such rows out"#,
            ),
            Self::Flaw(flaw @ Flaw::NoStart) => (
                flaw,
                r#"; pass no_start="open" if such rows began earlier, or no_start="skip" to leave them out"#,
            ),
            Self::Flaw(flaw @ Flaw::NoEnd) => (
                flaw,
                r#"; pass no_end="open" if such rows still go on, or no_end="skip" to leave them out"#,
            ),
            Self::Flaw(flaw @ Flaw::NoWeight) => (flaw, "; fill it in, or drop such rows"),
            Self::Flaw(flaw) => (flaw, ""),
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
        Note::UnseenBefore(_) => ", unless you pass a window that starts earlier",
        Note::UnseenAfter(_) => ", unless you pass a window that ends later",
        Note::ThinFirstBucket | Note::ThinLastBucket => "; to cut it short, pass a window",
        Note::NoLength { .. } => "; if the end's day, or integer, counts too, add one to the ends",
        Note::ZeroDay(_) => ": if that means no start, make it null and pass no_start",
        Note::FarEnd(_) => "; if it stands for no end, make it null and pass no_end",
        Note::UnixTimes(_) => ", and the durations were added to them as they are; if they are times, convert both columns",
        _ => "",
    };
    format!("{note}{remedy}")
}

pub fn error(error: Error) -> PyErr {
    let remedy = match error {
        Error::Overflow { .. } => return PyOverflowError::new_err(error.to_string()),
        Error::EmptyWindow => {
            ": its start must come before its end, and both default to the times in the rows"
        }
        Error::NoWindow => "; pass window=(start, end)",
        Error::PastCalendar => {
            "; pass an earlier window, or if the last end stands for none, make it null"
        }
        _ => "",
    };
    PyValueError::new_err(format!("{error}{remedy}"))
}
