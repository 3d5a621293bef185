//! What one cell means, under the conventions that the options or the file have settled.

use super::convention::{Convention, Fault};
use super::signs::Marks;
use crate::profile::notation::{
    clock, duration, is_infinity, is_null, is_number, is_zero_date, late_clock, micros_in, number,
    DateOrder, Day, Mark, Packed, Unit, Written,
};
use crate::profile::notes::Notes;
use crate::profile::options::{Epoch, Options};
use crate::profile::records::{Layout, Role};
use rangefold::profile::front::time::{midnight, DAY};
use rangefold::profile::front::{Clock, End, Flaw, Moment, Weight, Zone};
use rangefold::profile::{Axis, Fixed};

/// All that the cells so far have shown. A row that is skipped puts it back as it was.
#[derive(Clone, Copy, PartialEq)]
pub struct Evidence {
    pub mark: Convention<Mark>,
    pub order: Convention<DateOrder>,
    bare_durations: bool,
    pub packed: Packed,
}

pub struct Cells<'a> {
    pub options: &'a Options,
    pub layout: Layout,
    pub axis: Axis,
    pub evidence: Evidence,
    /// Of the row that is being read.
    pub marks: Marks,
    nulls: Vec<String>,
    /// The unit that the header of the durations names.
    named_unit: Option<Unit>,
    /// Whether dates in the usual forms are read beside those in `--time-format`.
    pub is_lenient: bool,
}

impl<'a> Cells<'a> {
    pub fn new(axis: Axis, layout: Layout, options: &'a Options) -> Self {
        let evidence = Evidence {
            mark: Convention::new(options.decimal.or(layout.is_graph.then_some(Mark::Point))),
            order: Convention::new(options.date_order),
            bare_durations: false,
            packed: if layout.is_bed || layout.is_workload { Packed::NONE } else { Packed::ANY },
        };
        let nulls =
            options.null.iter().cloned().chain(layout.is_workload.then(|| "-1".into())).collect();
        let named_unit = layout.name(Role::End).and_then(Unit::named_in);
        Self {
            options,
            layout,
            axis,
            evidence,
            marks: Marks::default(),
            nulls,
            named_unit,
            is_lenient: false,
        }
    }

    #[inline(always)]
    pub fn is_null(&self, cell: &str) -> bool {
        is_null(cell, &self.nulls)
    }

    #[inline(always)]
    pub fn is_infinity(&self, cell: &str) -> bool {
        is_infinity(cell, &self.nulls)
    }

    #[inline(always)]
    fn number(&mut self, text: &str, expected: &'static str) -> Result<Fixed, Fault> {
        match text.parse::<i64>() {
            Ok(integer) => Ok(integer.into()),
            Err(_) => self.evidence.mark.read(|mark| number(text, mark), expected),
        }
    }

    pub fn weight(&mut self, cell: &str) -> Result<Weight, Fault> {
        let exact = (!self.is_null(cell)).then(|| self.number(cell, "expected a number"));
        Ok(Weight::new(exact.transpose()?)?)
    }

    /// A start or an end, perhaps with a `second` cell. `None` if it is missing.
    #[inline(always)]
    pub fn moment(&mut self, cell: &str, second: Option<&str>) -> Result<Option<Moment>, Fault> {
        let is_dated = matches!(self.axis, Axis::Time(_));
        if self.is_null(cell)
            || second.is_some_and(|cell| self.is_null(cell))
            || is_dated && is_zero_date(cell)
        {
            return Ok(None);
        }
        self.position(cell, second).map(Some)
    }

    #[inline(always)]
    pub fn position(&mut self, cell: &str, second: Option<&str>) -> Result<Moment, Fault> {
        match (&self.axis, self.options.epoch) {
            (Axis::Numbers { .. }, _) => self.plain(cell, second),
            (Axis::Clock, _) => self.time_of_day(cell, second),
            (Axis::Time(_), Some(epoch)) if cell.parse::<i64>().is_ok() || is_number(cell) => {
                self.counted(epoch, cell, second)
            }
            (Axis::Time(_), _) => {
                let written = self.written(cell, second)?;
                self.place(written)
            }
        }
    }

    /// A second number is added to the first, as a job's wait is to the time that it was submitted.
    fn plain(&mut self, cell: &str, second: Option<&str>) -> Result<Moment, Fault> {
        let expected = match self.layout.kind {
            Some(_) => "expected a number, as elsewhere in the file",
            None => "expected a number, a date or a time; for a date in another form, pass --time-format",
        };
        let first = self.number(cell, expected)?;
        self.evidence.packed = self.evidence.packed.see(cell);
        let sum = match second {
            Some(second) => {
                first.plus(self.number(second, "expected a number").map_err(Fault::in_second)?)
            }
            None => Some(first),
        };
        Ok(Moment::number(sum.ok_or(Flaw::TooLate)?)?)
    }

    fn time_of_day(&mut self, cell: &str, second: Option<&str>) -> Result<Moment, Fault> {
        if second.is_some() {
            return Err("of two columns, the date comes first".into());
        }
        let formatted = self.options.time_format.as_ref().map(|format| format.read(cell));
        let found = match formatted {
            Some(Ok(written)) => Some(written.clock),
            Some(Err(cause)) => Some(clock(cell).ok_or(cause)?),
            None => clock(cell),
        };
        match found {
            Some(Clock { time, zone: Zone::Unstated, .. }) => Ok(time.into()),
            Some(_) => Err("a time with no date cannot have an offset or a zone".into()),
            None => {
                Err("expected a time of day up to 24:00 with no date, as elsewhere in the file"
                    .into())
            }
        }
    }

    /// A count from `epoch`, to which a second cell adds a time of day or another count.
    fn counted(&mut self, epoch: Epoch, cell: &str, second: Option<&str>) -> Result<Moment, Fault> {
        /// A spreadsheet's day 0.
        const DECEMBER_30_1899: i128 = -25_569 * DAY as i128;
        const EXPECTED: &str = "expected a number, or in a second column a time of day";
        if let Some(marker) = cell.parse().ok().and_then(Moment::extreme) {
            return Ok(marker);
        }
        let mut micros = |text| {
            let count = self.number(text, EXPECTED)?;
            let micros = match epoch {
                Epoch::S => count.floor(6),
                Epoch::Ms => count.floor(3),
                Epoch::Us | Epoch::None => count.floor(0),
                Epoch::Ns => count.floor(-3),
                Epoch::Excel => micros_in(count, DAY),
            };
            let micros = micros.filter(|micros| micros.unsigned_abs() < 1 << 64);
            micros.ok_or_else(|| Fault::from(Flaw::off_axis(count.digits)))
        };
        let count = micros(cell)?
            + match second.map(|cell| (cell, late_clock(cell))) {
                None => 0,
                Some((_, Some(Clock { time, zone: Zone::Unstated, .. }))) => time.into(),
                Some((cell, _)) => micros(cell).map_err(Fault::in_second)?,
            };
        let origin = match epoch {
            Epoch::Excel => DECEMBER_30_1899,
            Epoch::S => i128::from(self.layout.origin) * 1_000_000,
            _ => 0,
        };
        let zone = (epoch == Epoch::Excel).then(|| self.options.zone());
        self.marks.is_local |= zone.is_some();
        Ok(Moment::counted(origin + count, zone)?)
    }

    #[inline(always)]
    fn written(&self, cell: &str, second: Option<&str>) -> Result<Written, Fault> {
        if let Some(format) = &self.options.time_format {
            let joined = second.map(|second| format!("{cell} {second}"));
            match format.read(joined.as_deref().unwrap_or(cell)) {
                Ok(written) => return Ok(written),
                Err(_) if self.is_lenient => {}
                Err(cause) if second.is_some() && format.starts_with(cell) => {
                    return Err(Fault::from(cause).in_second());
                }
                Err(cause) => return Err(cause.into()),
            }
        }
        let written = Written::parse(cell).map_err(|cause| match is_number(cell) {
            true => "expected a date; to read a number as one, pass --epoch or --time-format",
            false => cause,
        })?;
        let Some(second) = second else { return Ok(written) };
        if !matches!(written.clock, Clock { time: 0, zone: Zone::Unstated, .. }) {
            return Err("expected a date alone, since its time has a column of its own; for another form, pass --time-format".into());
        }
        let cause = || Fault::from("expected a time of day").in_second();
        Ok(Written { clock: late_clock(second).ok_or_else(cause)?, ..written })
    }

    #[inline(always)]
    fn place(&mut self, Written { day, clock, year_first }: Written) -> Result<Moment, Fault> {
        let date = match day {
            _ if self.options.date_order == Some(DateOrder::Ymd) && year_first.is_some() => {
                year_first.flatten().ok_or(Written::NO_SUCH_DATE)?
            }
            Day::Known(date) => date,
            Day::Unordered { dotted: true, .. } => day
                .date(self.options.date_order.unwrap_or(DateOrder::Dmy))
                .ok_or("expected day.month.year, unless --date-order says otherwise")?,
            Day::Unordered { .. } => {
                self.evidence.order.read(|order| day.date(order), Written::NO_SUCH_DATE)?
            }
        };
        let moment = Moment::new(midnight(date), &clock, self.options.zone())?;
        if !moment.is_marker() {
            year_first.into_iter().for_each(|other| self.marks.see_short_date(date, other));
            self.see_zone(&clock, midnight(date) + clock.time - moment.digits());
        }
        Ok(moment)
    }

    /// `offset` is the one that `clock` came to, should it name a zone.
    #[inline(always)]
    pub fn see_zone(&mut self, clock: &Clock, offset: i64) {
        self.marks.see_offset(match clock.zone {
            Zone::Offset(offset) => Some(offset),
            Zone::Named(_) => Some(offset),
            _ => None,
        });
    }

    /// The time of day in `cell`, which has no date. `date` is a cell that a pattern may need first.
    pub fn undated(&self, date: &str, cell: &str) -> Option<Clock> {
        let formatted =
            self.options.time_format.as_ref().and_then(|_| self.written(date, Some(cell)).ok());
        formatted.map(|written| written.clock).or_else(|| late_clock(cell))
    }

    /// The duration in `cell`.
    pub fn length(&mut self, cell: &str) -> Result<End, Fault> {
        const EXPECTED: &str =
            "expected a number, as the starts are; if those are Unix times, pass --epoch";
        if self.is_null(cell) {
            return Ok(End::Missing);
        } else if let Axis::Numbers { .. } = self.axis {
            return self.number(cell, EXPECTED).map(End::Plus);
        }
        let length = match self.number(cell, "") {
            Ok(count) => {
                self.evidence.bare_durations = true;
                let unit = self.options.duration_unit.or(self.named_unit);
                let are_seconds = self.layout.is_workload || self.options.epoch == Some(Epoch::S);
                self.marks.is_bare = unit.is_none() && !are_seconds && count.digits != 0;
                unit.unwrap_or(Unit::Seconds)
                    .times(count)
                    .ok_or("it is too long, or a fraction of a month")?
            }
            Err(Fault::Bad(_)) => duration(cell, self.options.duration_unit)?,
            Err(unsettled) => return Err(unsettled),
        };
        self.marks.is_local |= length.calendar.is_some_and(|span| {
            span.get_days() != 0
                || span.get_weeks() != 0
                || span.get_months() != 0
                || span.get_years() != 0
        });
        Ok(End::After(length))
    }

    /// Says what the header of the durations was taken to mean.
    pub fn note(&self, notes: &mut Notes) {
        let (options, column) = (self.options, self.layout.describe(Role::End));
        let Some(unit) = self
            .named_unit
            .filter(|_| options.duration.is_some() && options.duration_unit.is_none())
        else {
            return;
        };
        notes.add_if(self.evidence.bare_durations, format_args!("{column} was read as {unit}, from its name; for another unit, pass --duration-unit"));
        notes.add_if(
            matches!(self.axis, Axis::Numbers { .. }) && !options.has_plain_numbers() && self.layout.name(Role::Start).and_then(Unit::named_in).is_none(),
            format_args!("{column} names {unit}, so the starts were taken to count {unit} too; if they are times, pass --epoch"),
        );
    }
}
