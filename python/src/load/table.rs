//! From the columns of a table to intervals. The library's rules say what each row means.

use super::column::{Column, Source};
use super::keys::{kept, Coded};
use super::words::{self, Cause};
use jiff::tz::{Offset, TimeZone};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rangefold::profile::front::{self, Absent, Ending, Flaw, Rules};
use rangefold::profile::{Axis, Fixed, Intervals, Note, Profile, Span};

#[derive(FromPyObject)]
enum Zone {
    Name(String),
    Seconds(i32),
}

/// `rangefold._reading.Rows`.
#[derive(FromPyObject)]
pub struct Rows<'py> {
    starts: Source<'py>,
    /// Or the durations.
    ends: Source<'py>,
    weights: Option<Source<'py>>,
    by: Vec<Coded<'py>>,
    tags: Option<PyReadonlyArray1<'py, isize>>,
}

/// `rangefold._reading.Table`.
#[derive(FromPyObject)]
pub struct Table<'py> {
    /// `None` for numbers.
    zone: Option<Zone>,
    rows: Rows<'py>,
    are_durations: bool,
    window: (Option<Source<'py>>, Option<Source<'py>>),
    no_start: String,
    no_end: String,
}

impl Table<'_> {
    pub fn build(&self, py: Python) -> PyResult<Profile> {
        let axis = self.axis()?;
        let from = bound(&self.window.0, &axis, f64::NEG_INFINITY)?;
        let to = bound(&self.window.1, &axis, f64::INFINITY)?;
        let ending = if self.are_durations { Ending::Duration } else { Ending::Exclusive };
        let absent = [&self.no_start, &self.no_end].map(|choice| match &**choice {
            "skip" => Absent::Skip,
            "open" => Absent::Open,
            _ => Absent::Refuse,
        });
        let mut rules = Rules::new(axis.clone(), ending, absent);
        let (intervals, mut notes) = self.rows.read(py, &mut rules)?;
        let profile = py.detach(|| {
            let profile = intervals.within(from, to).build(axis).map_err(words::error)?;
            notes.extend(profile.notes().iter().cloned().chain(rules.doubts(&profile)));
            PyResult::Ok(profile)
        })?;
        words::tell(py, &notes).map(|()| profile)
    }

    fn axis(&self) -> PyResult<Axis> {
        let zone = match &self.zone {
            None => return Ok(Axis::NUMBERS),
            Some(Zone::Name(name)) => TimeZone::get(name).map_err(|_| {
                format!("unknown time zone {name:?}; for tz, expected an IANA name such as \"Europe/Paris\"")
            }),
            &Some(Zone::Seconds(seconds)) => Offset::from_seconds(seconds).map(Offset::to_time_zone).map_err(|error| error.to_string()),
        };
        zone.map(Axis::Time).map_err(PyValueError::new_err)
    }
}

fn bound(end: &Option<Source>, axis: &Axis, open: f64) -> PyResult<Option<Fixed>> {
    let Some(end) = end else { return Ok(None) };
    let moment = end.column(axis)?.moment(0, open);
    Ok(moment
        .map_err(|cause| PyValueError::new_err(format!("window: {cause}")))?
        .map(|moment| moment.at()))
}

impl Rows<'_> {
    /// With what there is to say of them.
    pub fn read(&self, py: Python, rules: &mut Rules) -> PyResult<(Intervals, Vec<Note>)> {
        let axis = rules.axis().clone();
        let (starts, ends) = (self.starts.column(&axis)?, self.ends.column(&axis)?);
        let weights = self.weights.as_ref().map(|weights| weights.column(&axis)).transpose()?;
        let groupers: Vec<_> = self.by.iter().map(Coded::grouper).collect::<PyResult<_>>()?;
        let tags = self.tags.as_ref().map(|tags| tags.as_slice()).transpose()?;
        py.detach(|| {
            let (mut intervals, left_out) = spans([&starts, &ends], weights.as_ref(), rules)?;
            let mut notes = Vec::from_iter(rules.notes());
            for grouper in groupers {
                intervals = intervals.grouped(grouper(&left_out));
            }
            if let Some((tags, missing)) = tags.map(|tags| front::tags(kept(tags, &left_out))) {
                intervals = intervals.distinct(tags);
                notes.extend(missing);
            }
            Ok((intervals, notes))
        })
    }
}

/// With the rows that were left out.
fn spans(
    [starts, ends]: [&Column; 2],
    weights: Option<&Column>,
    rules: &mut Rules,
) -> PyResult<(Intervals, Vec<usize>)> {
    let (mut intervals, mut left_out) = (Intervals::with_capacity(starts.rows), Vec::new());
    let are_durations = rules.ending() == Ending::Duration;
    for row in 0..starts.rows {
        if let Some((span, weight)) = usual([starts, ends], weights, are_durations, row) {
            intervals.push(span, weight);
            continue;
        }
        let start =
            starts.moment(row, f64::NEG_INFINITY).map_err(|cause| starts.bad(row, cause))?;
        let end = ends.end(row, are_durations).map_err(|cause| ends.bad(row, cause))?;
        let weight = weights.map(|weights| weights.weight(row).map_err(|cause| (weights, cause)));
        let blame = |flaw| match flaw {
            Flaw::NoStart if are_durations => (starts, Cause::NoStartOfDuration),
            Flaw::NoStart | Flaw::RegionWithoutStart => (starts, flaw.into()),
            _ => (ends, flaw.into()),
        };
        match rules
            .read(start, &end, weight, blame)
            .map_err(|(column, cause)| column.bad(row, cause))?
        {
            Some((span, weight)) => intervals.push(span, weight),
            // Each has its row in the answer.
            None if rules.are_regions() => {
                return Err(starts.bad(row, Flaw::RegionWithoutStart.into()))
            }
            None => left_out.push(row),
        }
    }
    Ok((intervals, left_out))
}

/// What the rules would give, in far less time, for the commonest row: two ordinary ends in order.
#[inline(always)]
fn usual(
    [starts, ends]: [&Column; 2],
    weights: Option<&Column>,
    are_durations: bool,
    row: usize,
) -> Option<(Span, Fixed)> {
    let start = starts.ordinary(row, None)?;
    let end = ends.ordinary(row, are_durations.then_some(start)).filter(|&end| start <= end)?;
    let weight = match weights {
        Some(weights) => weights.weight(row).ok()?.exact()?,
        None => 1.into(),
    };
    Some(((start..end).into(), weight))
}
