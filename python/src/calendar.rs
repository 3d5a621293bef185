//! The calendar, with times counted from its start.

use crate::integer::Integer;
use crate::saved;
use pyo3::exceptions::{PyException, PyKeyError, PyValueError};
use pyo3::prelude::*;
use rangefold::calendar::{self, BookingId, Refusal as Cause};
use std::ops::Range;

pyo3::create_exception!(rangefold._core, Refusal, PyException, "Its cause, `at` and `free`.");

fn refusal(cause: Cause) -> PyErr {
    // Only the Python layer can show a time, so it finishes these two.
    Refusal::new_err(match cause {
        Cause::Full { at, free } => ("too few units are free".into(), Some(at), Some(free)),
        Cause::BelowBooked { at } => {
            ("more than that capacity is already booked".into(), Some(at), None)
        }
        _ => (cause.to_string(), None, None),
    })
}

fn span(Integer(start): Integer, Integer(end): Integer) -> PyResult<Range<u64>> {
    match (start.try_into(), end.try_into()) {
        (Ok(start), Ok(end)) => Ok(start..end),
        _ => Err(refusal(if start < end { Cause::OutsideHorizon } else { Cause::Empty })),
    }
}

fn capacity(units: Integer) -> PyResult<u64> {
    match units.0 {
        units @ ..0 => Err(PyValueError::new_err(format!("a capacity cannot be {units}"))),
        _ => Ok(units.value().map_err(|_| refusal(Cause::CapacityTooLarge))? as u64),
    }
}

#[pyclass(module = "rangefold._core")]
pub struct Calendar(calendar::Calendar);

impl Calendar {
    fn known(&self, Integer(id): Integer) -> PyResult<BookingId> {
        let found = u64::try_from(id).ok().map(BookingId::from);
        found.filter(|&id| self.0.get(id).is_some()).ok_or_else(|| PyKeyError::new_err(id))
    }
}

#[pymethods]
impl Calendar {
    #[new]
    fn new(length: Integer, units: Integer) -> PyResult<Self> {
        let length = length.0.try_into().ok().filter(|&length| length > 0).ok_or_else(|| {
            PyValueError::new_err("a calendar must end after it starts, by less than 2**64")
        })?;
        Ok(Self(calendar::Calendar::new(0..length, capacity(units)?)))
    }

    fn length(&self) -> u64 {
        self.0.horizon().end
    }

    fn count(&self) -> usize {
        self.0.bookings().count()
    }

    fn reserve(&mut self, start: Integer, end: Integer, units: Integer) -> PyResult<u64> {
        self.0.reserve(span(start, end)?, units.nearest_u64()).map(u64::from).map_err(refusal)
    }

    fn reserve_all(&mut self, wanted: Vec<(Integer, Integer, Integer)>) -> PyResult<Vec<u64>> {
        let mut transaction = self.0.begin();
        let reserve = |(start, end, units): (_, _, Integer)| {
            let id = transaction.reserve(span(start, end)?, units.nearest_u64());
            id.map(u64::from).map_err(refusal)
        };
        let ids = wanted.into_iter().map(reserve).collect::<PyResult<_>>()?;
        transaction.commit();
        Ok(ids)
    }

    fn amend(&mut self, id: Integer, start: Integer, end: Integer, units: Integer) -> PyResult<()> {
        self.0.amend(self.known(id)?, span(start, end)?, units.nearest_u64()).map_err(refusal)
    }

    fn cancel(&mut self, id: Integer) -> PyResult<()> {
        self.0.cancel(self.known(id)?);
        Ok(())
    }

    fn set_capacity(&mut self, start: Integer, end: Integer, units: Integer) -> PyResult<()> {
        self.0.set_capacity(span(start, end)?, capacity(units)?).map_err(refusal)
    }

    fn available(&self, start: Integer, end: Integer) -> PyResult<u64> {
        self.0.available(span(start, end)?).map_err(refusal)
    }

    fn earliest(&self, not_before: Integer, duration: Integer, units: Integer) -> PyResult<u64> {
        let [from, duration, units] = [not_before, duration, units].map(Integer::nearest_u64);
        self.0.earliest(from, duration, units).map_err(refusal)
    }

    fn overlapping(&self, start: Integer, end: Integer) -> Vec<(u64, u64, u64, u64)> {
        let found = self.0.overlapping(start.nearest_u64()..end.nearest_u64());
        found.map(|(id, held)| (id.into(), held.span.start, held.span.end, held.units)).collect()
    }

    fn free_slots(
        &self,
        start: Integer,
        end: Integer,
        duration: Integer,
        units: Integer,
    ) -> PyResult<Vec<(u64, u64)>> {
        if duration.0 < 0 || units.0 < 0 {
            return Err(PyValueError::new_err("the duration and the units cannot be negative"));
        }
        let [start, end, duration, units] = [start, end, duration, units].map(Integer::nearest_u64);
        Ok(self
            .0
            .free_slots(start..end, duration, units)
            .map(|slot| (slot.start, slot.end))
            .collect())
    }

    fn save(&self) -> PyResult<Vec<u8>> {
        saved::save(&self.0)
    }

    #[staticmethod]
    fn restore(bytes: &[u8]) -> PyResult<Self> {
        saved::restore(bytes).map(Self)
    }
}
