//! What one row means: an interval, or nothing.

use super::flaw::Flaw;
use super::moment::{Clock, Duration, Moment, Quirk};
use crate::profile::terms::time::{is_day_start, DAY, HOUR};
use crate::profile::terms::WEIGHT_PLACES;
use crate::profile::{Axis, Demand, Error, Fixed, Intervals, Note, Profile, Span};

/// What becomes of a row that lacks a start, or an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absent {
    /// It is a flaw.
    Refuse,
    /// It is left out.
    Skip,
    /// It runs on without limit.
    Open,
}

/// How a table gives its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// As the first position that does not count.
    Exclusive,
    /// As the last day, or integer, that does.
    Inclusive,
    /// As lengths.
    Duration,
}

/// The cell that ends a row.
#[derive(Clone, Debug)]
pub enum End {
    /// It is empty.
    Missing,
    /// It says that there is no end, as `infinity` does.
    Never,
    /// A position.
    At(Moment),
    /// A time with no date of its own. If it is before the start, as in a roster, it is on the next day.
    Clock(Clock),
    /// A length of time.
    After(Duration),
    /// A length on an axis of numbers.
    Plus(Fixed),
}

/// What a row adds to the level.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    fitted: Fixed,
    is_rounded: bool,
}

impl Weight {
    /// Of a cell, or of `None` for an empty one.
    ///
    /// # Errors
    ///
    /// If it is missing, or leaves `i64`.
    #[inline(always)]
    pub fn new(exact: Option<Fixed>) -> Result<Self, Flaw> {
        let exact = exact.ok_or(Flaw::NoWeight)?;
        let fitted = exact.fitted(WEIGHT_PLACES).ok_or(Flaw::HeavyWeight)?;
        Ok(Self { fitted, is_rounded: fitted.places < exact.places })
    }

    /// Returns it, unless it was rounded and so needs a note.
    #[inline(always)]
    pub fn exact(self) -> Option<Fixed> {
        (!self.is_rounded).then_some(self.fitted)
    }
}

/// How many rows, or times, needed each decision.
#[derive(Clone, Debug, Default)]
struct Counts {
    open_end: usize,
    skipped_end: usize,
    no_duration: usize,
    open_start: usize,
    skipped_start: usize,
    neither: usize,
    throughout: usize,
    next_day: usize,
    repeated: usize,
    skipped: usize,
    rounded: usize,
    timed_last_day: usize,
}

/// Makes intervals of rows, and counts what it had to decide.
#[derive(Clone, Debug)]
pub struct Rules {
    axis: Axis,
    ending: Ending,
    no_start: Absent,
    no_end: Absent,
    are_regions: bool,
    is_demand: bool,
    counts: Counts,
}

impl Rules {
    /// Returns those for one table.
    pub fn new(axis: Axis, ending: Ending, [no_start, no_end]: [Absent; 2]) -> Self {
        Self {
            axis,
            ending,
            no_start,
            no_end,
            are_regions: false,
            is_demand: false,
            counts: Counts::default(),
        }
    }

    /// Returns those for a table of regions, in which a row with only one end is a flaw.
    pub fn of_regions(axis: Axis) -> Self {
        Self { are_regions: true, ..Self::new(axis, Ending::Exclusive, [Absent::Refuse; 2]) }
    }

    /// Returns them for a [demand](Self::demand), in which a negative weight is a flaw.
    #[must_use]
    pub fn for_demand(self) -> Self {
        Self { is_demand: true, ..self }
    }

    /// Returns the axis that they put rows on.
    pub fn axis(&self) -> &Axis {
        &self.axis
    }

    /// Tells whether they are those of regions.
    pub fn are_regions(&self) -> bool {
        self.are_regions
    }

    /// Returns how the table gives its ends.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// Returns a row's span and weight, or `None` if it is left out. `weight` is `None` if the table
    /// has none, and what is wrong with it matters only if the row adds something.
    ///
    /// # Errors
    ///
    /// The weight's, or the row's own flaw as `blame` has it.
    #[inline(always)]
    pub fn read<E>(
        &mut self,
        start: Option<Moment>,
        end: &End,
        weight: Option<Result<Weight, E>>,
        blame: impl Fn(Flaw) -> E,
    ) -> Result<Option<(Span, Fixed)>, E> {
        let start = start.filter(Moment::is_set);
        let is_endless = match end {
            End::At(end) => end.quirk == Some(Quirk::Endless) && !self.are_regions,
            end => matches!(end, End::Never),
        };
        let written =
            if is_endless { None } else { self.written_end(start, end).map_err(&blame)? };
        let (mut last, mut is_next_day) = (written, false);
        let span = match (start, written) {
            (Some(start), Some(same_day)) => {
                let closed = self.closed(start, same_day).or_else(|flaw| {
                    let next_day = self.next_day(start, same_day, end).ok_or(flaw)??;
                    (last, is_next_day) = (Some(next_day), true);
                    Ok(next_day.at())
                });
                Span::Closed(start.at(), closed.map_err(&blame)?)
            }
            _ => match self.open(start, written, is_endless).map_err(&blame)? {
                Some(span) => span,
                None => return Ok(None),
            },
        };
        let weight = match weight {
            None => 1.into(),
            // Its weight may well be missing too.
            Some(_) if matches!(span, Span::NoDuration(_)) => 0.into(),
            Some(weight) => {
                let Weight { fitted, is_rounded } = weight?;
                if !self.admits(fitted) {
                    return Err(blame(Flaw::NegativeWeight));
                }
                self.counts.rounded += usize::from(is_rounded);
                fitted
            }
        };
        self.counts.next_day += usize::from(is_next_day);
        self.counts.timed_last_day += usize::from(self.is_timed_last_day(end));
        self.count(&span, [start, last]);
        Ok(Some((span, weight)))
    }

    /// Tells whether a row may have `weight`.
    #[inline(always)]
    pub fn admits(&self, weight: Fixed) -> bool {
        !self.is_demand || weight.digits >= 0
    }

    /// Returns a span for [`Profile::at_starts`] that starts at `instant`, unless that is missing.
    pub fn read_instant(&mut self, instant: Option<Moment>) -> Span {
        let Some(instant) = instant.filter(Moment::is_set) else { return Span::Throughout };
        let span = Span::Closed(instant.at(), instant.at());
        self.count(&span, [Some(instant), None]);
        span
    }

    /// Where the cell puts the end, if it is there. With no start, only that matters.
    #[inline(always)]
    fn written_end(&self, start: Option<Moment>, end: &End) -> Result<Option<Moment>, Flaw> {
        let from = start.unwrap_or(0.into());
        Ok(Some(match end {
            End::Missing | End::Never => return Ok(None),
            End::At(end) if !end.is_set() => return Ok(None),
            &End::At(last) if self.ending == Ending::Inclusive => self.past(last)?,
            &End::At(end) => end,
            End::Clock(_) if start.is_none() && self.no_start == Absent::Open => {
                return Err(Flaw::NoDate)
            }
            End::Clock(_) if start.is_none() => from,
            End::Clock(clock) => from.at_clock(clock, 0, self.axis.zone())?,
            End::After(duration) => from.after(duration, self.axis.zone())?,
            &End::Plus(len) => Moment::number(from.at().plus(len).ok_or(Flaw::TooLate)?)?,
        }))
    }

    #[inline(always)]
    fn is_timed_last_day(&self, end: &End) -> bool {
        let (Ending::Inclusive, End::At(last), Axis::Time(zone)) = (self.ending, end, &self.axis)
        else {
            return false;
        };
        !last.is_marker() && !is_day_start(last.digits, zone)
    }

    /// Where the day, or the integer, that holds `last` ends.
    fn past(&self, last: Moment) -> Result<Moment, Flaw> {
        match &self.axis {
            Axis::Time(zone) => Ok(last.day_end(zone).into()),
            Axis::Numbers { .. } if last.at().places == 0 => {
                last.digits.checked_add(1).map(Moment::from).ok_or(Flaw::TooLate)
            }
            _ => Err(Flaw::NotInclusive),
        }
    }

    /// The end of a row that has both.
    #[inline(always)]
    fn closed(&self, start: Moment, end: Moment) -> Result<Fixed, Flaw> {
        let is_in_order = |end: Fixed| match self.ending {
            Ending::Inclusive => start.at() < end,
            _ => start.at() <= end,
        };
        match (&self.axis, end.quirk) {
            (Axis::Clock, _) if end.digits - start.digits > DAY => Err(Flaw::OverADay),
            (Axis::Clock, _) if self.are_regions && 0 < end.digits && end.digits < start.digits => {
                Err(Flaw::RegionPastMidnight)
            }
            _ if is_in_order(end.at()) => Ok(end.at()),
            (Axis::Clock, _) if self.ending != Ending::Duration => Ok((end.digits + DAY).into()),
            (_, Some(Quirk::Repeated(second))) if is_in_order(second.into()) => Ok(second.into()),
            (axis, _) if start.quirk == Some(Quirk::Skipped) => {
                Err(Flaw::MovedPastEnd(axis.show(start.digits)))
            }
            _ => Err(Flaw::Reversed([start.digits, end.digits])),
        }
    }

    /// The end on the day after the start's, if it has no date of its own.
    #[cold]
    fn next_day(&self, start: Moment, same_day: Moment, end: &End) -> Option<Result<Moment, Flaw>> {
        let End::Clock(clock) = end else { return None };
        // Then its clock may well be the later, and only the move has put the start after it.
        let has_moved =
            start.quirk == Some(Quirk::Skipped) && start.digits - same_day.digits <= HOUR;
        (!has_moved).then(|| start.at_clock(clock, 1, self.axis.zone()))
    }

    /// The span of a row that lacks its start, its end or both, unless it is left out.
    fn open(
        &mut self,
        start: Option<Moment>,
        end: Option<Moment>,
        is_endless: bool,
    ) -> Result<Option<Span>, Flaw> {
        let (has_ends, says_end) = (self.ending != Ending::Duration, end.is_some() || is_endless);
        let no_end = if is_endless { Absent::Open } else { self.no_end };
        let left_out = match (start, end, self.no_start, no_end) {
            (None, ..) if self.are_regions && says_end => return Err(Flaw::RegionWithoutStart),
            (Some(_), ..) if self.are_regions => return Err(Flaw::RegionWithoutEnd),
            (Some(start), ..) if !has_ends && !is_endless => {
                return Ok(Some(Span::NoDuration(start.at())))
            }
            (Some(_), .., Absent::Refuse) => return Err(Flaw::NoEnd),
            (Some(_), .., Absent::Skip) => &mut self.counts.skipped_end,
            (Some(start), ..) => return Ok(Some(Span::NoEnd(start.at()))),
            (.., Absent::Refuse, _) if says_end => return Err(Flaw::NoStart),
            (_, Some(end), Absent::Open, _) if has_ends => {
                return Ok(Some(Span::NoStart(end.at())))
            }
            (.., Absent::Open, Absent::Open) if has_ends => return Ok(Some(Span::Throughout)),
            _ if says_end => &mut self.counts.skipped_start,
            _ => &mut self.counts.neither,
        };
        *left_out += 1;
        Ok(None)
    }

    #[inline(always)]
    fn count(&mut self, span: &Span, moments: [Option<Moment>; 2]) {
        let counts = &mut self.counts;
        match span {
            Span::NoEnd(_) => counts.open_end += 1,
            Span::NoDuration(_) => counts.no_duration += 1,
            Span::NoStart(_) => counts.open_start += 1,
            Span::Throughout => counts.throughout += 1,
            Span::Closed(..) => {}
        }
        for moment in moments {
            match moment.and_then(|moment| moment.quirk) {
                Some(Quirk::Repeated(_)) => counts.repeated += 1,
                Some(Quirk::Skipped) => counts.skipped += 1,
                Some(Quirk::Rounded) => counts.rounded += 1,
                _ => {}
            }
        }
    }

    /// Iterates over what it has decided.
    pub fn notes(&self) -> impl Iterator<Item = Note> {
        let counts = &self.counts;
        let notes = [
            (counts.open_end, Note::OpenEnds as fn(usize) -> Note),
            (counts.skipped_end, Note::SkippedEnds),
            (counts.no_duration, Note::NoDurations),
            (counts.open_start, Note::OpenStarts),
            (counts.skipped_start, Note::SkippedStarts),
            (counts.neither, Note::SkippedBlanks),
            (counts.throughout, Note::Throughout),
            (counts.next_day, Note::NextDay),
            (counts.repeated, Note::RepeatedTimes),
            (counts.skipped, Note::SkippedTimes),
            (counts.rounded, |_| Note::NumbersRounded),
            (counts.timed_last_day, |_| Note::TimedLastDays),
        ];
        notes.into_iter().filter(|&(count, _)| count > 0).map(|(count, note)| note(count))
    }

    /// Sums `intervals` that they have read. Its notes also say what looks like a mistake in those.
    ///
    /// # Errors
    ///
    /// Those of [`Intervals::build`].
    pub fn build(&self, intervals: Intervals, axis: Axis) -> Result<Profile, Error> {
        let mut profile = self.marked(intervals).build(axis)?;
        self.doubt(&mut profile);
        Ok(profile)
    }

    /// Likewise takes them as a demand.
    ///
    /// # Errors
    ///
    /// Those of [`Intervals::demand`].
    pub fn demand(&self, intervals: Intervals, axis: Axis) -> Result<Demand, Error> {
        let mut demand = self.marked(intervals).demand(axis)?;
        self.doubt(&mut demand.arrivals.profile);
        Ok(demand)
    }

    fn marked(&self, mut intervals: Intervals) -> Intervals {
        intervals.are_inclusive = self.ending == Ending::Inclusive;
        intervals
    }

    fn doubt(&self, profile: &mut Profile) {
        let unix_times = (self.ending == Ending::Duration).then(|| profile.unix_times()).flatten();
        let doubts = [profile.no_length(self.ending == Ending::Exclusive), unix_times];
        profile.notes.extend(doubts.into_iter().flatten());
    }
}

/// Returns the tags for [`Intervals::distinct`](crate::profile::Intervals::distinct), and a note if
/// some of `numbers` are missing. A missing one is like no other.
pub fn tags(numbers: impl Iterator<Item = Option<usize>>) -> (Vec<usize>, Option<Note>) {
    let mut missing = 0;
    let own = |number: Option<usize>| {
        missing += usize::from(number.is_none());
        number.unwrap_or(usize::MAX - missing)
    };
    (numbers.map(own).collect(), (missing > 0).then_some(Note::NoTags(missing)))
}
