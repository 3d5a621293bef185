//! The library's notes and errors, each with the argument that answers it.

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::PyErr;
use rangefold::profile::{Error, Note};

pub fn note(note: &Note) -> String {
    let remedy = match note {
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
