//! From the columns of a table to a profile.

use super::column::Source;
use super::rows::{Absent, Reader, Rows};
use super::words;
use jiff::tz::{Offset, TimeZone};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rangefold::profile::{Axis, Fixed, Intervals, Note, Profile};

#[derive(FromPyObject)]
enum Zone {
    Name(String),
    Seconds(i32),
}

/// `rangefold._reading.Table`.
#[derive(FromPyObject)]
pub struct Table<'py> {
    /// `None` for numbers.
    zone: Option<Zone>,
    starts: Source<'py>,
    ends: Source<'py>,
    are_durations: bool,
    weights: Option<Source<'py>>,
    groups: Option<PyReadonlyArray1<'py, usize>>,
    tags: Option<PyReadonlyArray1<'py, usize>>,
    window: (Option<Source<'py>>, Option<Source<'py>>),
    no_start: Absent,
    no_end: Absent,
}

pub struct Built {
    pub profile: Profile,
    /// For each group, its number in the table. One whose rows were all left out is no group.
    pub groups: Vec<usize>,
    pub notes: Vec<String>,
}

impl Table<'_> {
    pub fn build(&self, py: Python) -> PyResult<Built> {
        let axis = self.axis()?;
        let rows = Rows {
            starts: self.starts.column()?,
            ends: self.ends.column()?,
            are_durations: self.are_durations,
            weights: self.weights.as_ref().map(Source::column).transpose()?,
            no_start: self.no_start,
            no_end: self.no_end,
        };
        let [groups, tags] = [&self.groups, &self.tags]
            .map(|numbers| numbers.as_ref().map(|all| all.as_slice()).transpose());
        let (groups, tags) = (groups?, tags?);
        let window = [
            bound(&self.window.0, &axis, f64::NEG_INFINITY)?,
            bound(&self.window.1, &axis, f64::INFINITY)?,
        ];
        py.detach(|| build(&rows, [groups, tags], window, &axis))
    }

    fn axis(&self) -> PyResult<Axis> {
        let zone = match &self.zone {
            None => return Ok(Axis::Numbers { places: 0 }),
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
    let position = Reader::new(axis).position(&end.column()?, 0, None, open);
    position.map_err(|cause| PyValueError::new_err(format!("window: {cause}")))
}

fn build(
    rows: &Rows,
    groups_and_tags: [Option<&[usize]>; 2],
    [from, to]: [Option<Fixed>; 2],
    axis: &Axis,
) -> PyResult<Built> {
    let (mut reader, mut intervals) =
        (Reader::new(axis), Intervals::with_capacity(rows.starts.rows));
    let mut left_out = Vec::new();
    for row in 0..rows.starts.rows {
        match reader.span(rows, row)? {
            Some(span) => intervals.push(span, reader.weight(rows, row, &span)?),
            None => left_out.push(row),
        }
    }

    let [group_of, tags] = groups_and_tags.map(|numbers| Some(without(numbers?, &left_out)));
    let mut groups = vec![0];
    if let Some(mut group_of) = group_of {
        groups = close_gaps(&mut group_of);
        intervals = intervals.grouped(groups.len(), group_of);
    }
    if let Some(tags) = tags {
        intervals = intervals.distinct(tags);
    }
    let profile = intervals.within(from, to).build(axis.clone()).map_err(words::error)?;

    let applies = |doubt: &&Note| match doubt {
        Note::NoLength { .. } => !rows.are_durations,
        Note::UnixTimes(_) => rows.are_durations,
        _ => true,
    };
    let doubts = profile.doubts();
    let of_profile = profile.notes().iter().chain(doubts.iter().filter(applies));
    let notes = reader.notes().chain(of_profile.map(words::note)).collect();
    Ok(Built { profile, groups, notes })
}

/// `left_out` is in order.
fn without(all: &[usize], left_out: &[usize]) -> Vec<usize> {
    let mut left_out = left_out.iter().peekable();
    let kept = all.iter().enumerate().filter(|(row, _)| left_out.next_if_eq(&row).is_none());
    kept.map(|(_, &number)| number).collect()
}

/// Makes `numbers` count from 0 in the same order, and returns the old one for each new one.
fn close_gaps(numbers: &mut [usize]) -> Vec<usize> {
    let mut new = vec![0; numbers.iter().max().map_or(0, |last| last + 1)];
    numbers.iter().for_each(|&number| new[number] = 1);
    let used: Vec<_> = (0..new.len()).filter(|&number| new[number] == 1).collect();
    used.iter().enumerate().for_each(|(place, &number)| new[number] = place);
    numbers.iter_mut().for_each(|number| *number = new[*number]);
    used
}
