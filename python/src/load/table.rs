//! From the columns of a table to intervals. The library's rules say what each row means.

use super::column::{Column, Source};
use super::keys::{kept, Coded};
use super::words::{self, Cause};
use super::zone::Zone;
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rangefold::profile::front::{self, Absent, Ending, Flaw, Rules};
use rangefold::profile::{Axis, Demand, Fixed, Intervals, Note, Profile, Span};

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
    rows: Rows<'py>,
    are_durations: bool,
    inclusive_end: bool,
    window: (Option<Source<'py>>, Option<Source<'py>>),
    no_start: String,
    no_end: String,
}

/// `rangefold._instants.Instants`.
#[derive(FromPyObject)]
pub struct Instants<'py> {
    times: Source<'py>,
    by: Vec<Coded<'py>>,
}

/// What some rows come to.
pub struct Read {
    pub intervals: Intervals,
    pub notes: Vec<Note>,
    /// In order.
    left_out: Vec<usize>,
}

impl Table<'_> {
    pub fn build(&self, py: Python, zone: Option<Zone>) -> PyResult<Profile> {
        let mut rules = self.rules(zone);
        let Read { intervals, notes, .. } = self.read(py, &mut rules)?;
        let profile =
            py.detach(|| rules.build(intervals, rules.axis().clone())).map_err(words::error)?;
        tell(py, notes, profile.notes()).map(|()| profile)
    }

    /// With the rows that were left out.
    pub fn demand(&self, py: Python, zone: Option<Zone>) -> PyResult<(Demand, Vec<usize>)> {
        let mut rules = self.rules(zone).for_demand();
        let Read { intervals, notes, left_out } = self.read(py, &mut rules)?;
        let demand =
            py.detach(|| rules.demand(intervals, rules.axis().clone())).map_err(words::error)?;
        tell(py, notes, demand.notes()).map(|()| (demand, left_out))
    }

    /// Numbers have no `zone`.
    fn rules(&self, zone: Option<Zone>) -> Rules {
        let axis = zone.map_or(Axis::NUMBERS, |zone| Axis::Time(zone.0));
        let ending = match (self.are_durations, self.inclusive_end) {
            (true, _) => Ending::Duration,
            (_, true) => Ending::Inclusive,
            _ => Ending::Exclusive,
        };
        let absent = [&self.no_start, &self.no_end].map(|choice| match &**choice {
            "skip" => Absent::Skip,
            "open" => Absent::Open,
            _ => Absent::Refuse,
        });
        Rules::new(axis, ending, absent)
    }

    fn read(&self, py: Python, rules: &mut Rules) -> PyResult<Read> {
        let from = bound(&self.window.0, rules.axis(), f64::NEG_INFINITY)?;
        let to = bound(&self.window.1, rules.axis(), f64::INFINITY)?;
        let read = self.rows.read(py, rules)?;
        Ok(Read { intervals: read.intervals.within(from, to), ..read })
    }
}

/// Warns of the `notes` of reading, and of what was then `found`.
fn tell(py: Python, mut notes: Vec<Note>, found: &[Note]) -> PyResult<()> {
    // Bare seconds suit Unix seconds.
    notes.extend(found.iter().filter(|&note| *note != Note::UnixTimes("s")).cloned());
    words::tell(py, &notes)
}

fn bound(end: &Option<Source>, axis: &Axis, open: f64) -> PyResult<Option<Fixed>> {
    let Some(end) = end else { return Ok(None) };
    let moment = end.column(axis)?.moment(0, open);
    Ok(moment
        .map_err(|cause| PyValueError::new_err(format!("window: {cause}")))?
        .map(|moment| moment.at()))
}

impl Rows<'_> {
    pub fn read(&self, py: Python, rules: &mut Rules) -> PyResult<Read> {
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
            Ok(Read { intervals, notes, left_out })
        })
    }
}

impl Instants<'_> {
    /// As the starts of intervals.
    pub fn read(&self, py: Python, axis: &Axis) -> PyResult<Intervals> {
        let (times, mut rules) = (self.times.column(axis)?, Rules::of_regions(axis.clone()));
        let groupers: Vec<_> = self.by.iter().map(Coded::grouper).collect::<PyResult<_>>()?;
        let intervals = py.detach(|| {
            let mut intervals = Intervals::with_capacity(times.rows);
            for row in 0..times.rows {
                let span = match times.ordinary(row, None) {
                    Some(time) => (time..time).into(),
                    None => rules.read_instant(
                        times.moment(row, f64::NAN).map_err(|cause| times.bad(row, cause))?,
                    ),
                };
                intervals.push(span, 1.into());
            }
            PyResult::Ok(groupers.iter().fold(intervals, |all, grouper| all.grouped(grouper(&[]))))
        })?;
        words::tell_about(py, "times: ", &Vec::from_iter(rules.notes())).map(|()| intervals)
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
    // The first row that lacks a start, and an end; and how many do. One message names them all.
    let (mut lacking, may_be_usual) = ([None, None], rules.ending() != Ending::Inclusive);
    for row in 0..starts.rows {
        let found =
            if may_be_usual { usual([starts, ends], weights, are_durations, row) } else { None };
        if let Some((span, weight)) = found.filter(|&(_, weight)| rules.admits(weight)) {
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
            Flaw::NegativeWeight => (weights.unwrap_or(ends), flaw.into()),
            _ => (ends, flaw.into()),
        };
        match rules.read(start, &end, weight, blame) {
            Ok(Some((span, weight))) => intervals.push(span, weight),
            // Each has its row in the answer.
            Ok(None) if rules.are_regions() => {
                return Err(starts.bad(row, Flaw::RegionWithoutStart.into()))
            }
            Ok(None) => left_out.push(row),
            Err((column, cause)) => match cause.missing_side() {
                Some(side) => lacking[side].get_or_insert((column, row, cause, 0)).3 += 1,
                None => return Err(column.bad(row, cause)),
            },
        }
    }
    let told = lacking.into_iter().flatten().map(|(column, row, cause, count)| {
        format!("{}: {}", column.place(row), cause.of_rows(count))
    });
    match Vec::from_iter(told).join(". Also, ") {
        message if message.is_empty() => Ok((intervals, left_out)),
        message => Err(PyValueError::new_err(message)),
    }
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
