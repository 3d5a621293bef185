//! Rows that can be read in two ways, with different figures, and that nothing settles.

use super::errors;
use crate::profile::intervals::{Signs, Source};
use crate::profile::notation::{are_serial_dates, Unit};
use crate::profile::notes::{typed, Notes};
use crate::profile::options::Options;
use crate::profile::records::{Role, ENCODING, NOT_UTF8};
use rangefold::profile::front::{Far, Statistic};
use rangefold::profile::{Axis, Error, Note, Step};
use std::ops::Range;

pub struct Judge<'a> {
    pub options: &'a Options,
    pub source: &'a Source,
    /// Those that the rows came to.
    pub axis: &'a Axis,
    pub extent: Option<Range<i64>>,
}

impl Judge<'_> {
    /// Also passes on what the library `found`, where that is no refusal. `is_moved_by` tells whether
    /// the answer would be another in a zone at some offset.
    pub fn judge(&self, found: &[Note], is_moved_by: impl Fn(i64) -> bool, notes: &mut Notes) {
        let Source { layout, signs, .. } = self.source;
        self.header(notes);
        match self.axis {
            Axis::Numbers { .. } if self.options.has_plain_numbers() => {}
            Axis::Numbers { .. } => self.numbers(found, notes),
            Axis::Time(_) => self.dates(is_moved_by(signs.marks.offset()), notes),
            Axis::Clock => self.times_of_day(notes),
        }
        let cause = format!("the numbers in {} have no unit", layout.describe(Role::End));
        notes.refuse(&signs.bare, cause, "pass --duration-unit, such as s, m or h");
        for note in found {
            match note {
                Note::NoLength { all: true, .. } => self.no_length(notes),
                // BED may have a few such rows.
                Note::NoLength { .. } if layout.is_bed => {}
                Note::UnixTimes(_) => {}
                _ => notes.pass_on([note]),
            }
        }
    }

    /// A name is used if it may give a unit, or goes into a plot.
    fn header(&self, notes: &mut Notes) {
        let Self { options, source: Source { layout, signs, .. }, .. } = self;
        let of_unit = layout.columns[Role::End]
            .filter(|_| options.duration.is_some() && options.duration_unit.is_none());
        let of_plot =
            layout.columns[Role::Weight].or(layout.columns.tag).filter(|_| options.plot.is_some());
        let is_lost = |&column: &usize| {
            layout.names.get(column).is_some_and(|name| name.contains(char::REPLACEMENT_CHARACTER))
        };
        if let Some(column) =
            of_unit.into_iter().chain(of_plot).find(is_lost).filter(|_| options.encoding.is_none())
        {
            let place =
                format!("{}: the name of {}", signs.all.file(), layout.describe_column(column));
            notes.refuse_at(place, 0, NOT_UTF8, ENCODING);
        }
    }

    fn numbers(&self, found: &[Note], notes: &mut Notes) {
        let Self { options, source: Source { layout, signs, .. }, axis, extent } = self;
        let [start_unit, unit] =
            [Role::Start, Role::End].map(|role| layout.name(role).and_then(Unit::named_in));
        let has_durations = options.duration.is_some() && !layout.is_workload;
        let and_unit =
            if has_durations && unit.is_none() { " and --duration-unit, such as s," } else { "" };
        let mut refuse = |cause: &str, option: &str| {
            notes.refuse(&signs.all, cause, format_args!("pass {option}{and_unit} to read them as times, or --epoch none if they are plain numbers"));
        };
        let unix = found.iter().find_map(|note| {
            if let Note::UnixTimes(unit) = note {
                Some(*unit)
            } else {
                None
            }
        });
        let are_serial = matches!(axis, Axis::Numbers { places: 1.. })
            && extent.as_ref().is_some_and(|all| are_serial_dates(all, axis));
        match (&signs.packed.formats()[..], unix.filter(|_| has_durations)) {
            (formats @ [_, ..], _) => refuse("the numbers look like dates", &format!("--time-format {}", formats.join(" or "))),
            (_, Some(epoch)) if epoch.parse() != Ok(unit.unwrap_or(Unit::Seconds)) => refuse(
                &format!("the starts look like Unix times in {epoch}, and the durations may have another unit"),
                &format!("--epoch {epoch}"),
            ),
            _ if has_durations && start_unit.zip(unit).is_some_and(|(start, unit)| start != unit) => {
                refuse("the names of the starts and the durations have different units", "--epoch with the starts' unit");
            }
            // A step of time is an error here, which says the same.
            _ if are_serial && matches!(options.every, None | Some(Step::Number(_))) => match unit {
                Some(unit) if has_durations && unit != Unit::Days => {
                    refuse("the starts look like a spreadsheet's days, and the durations have another unit", "--epoch excel");
                }
                _ => notes.add("the numbers look like a spreadsheet's dates, but were read as plain numbers; to read them as dates, pass --epoch excel"),
            },
            _ => {}
        }
    }

    fn dates(&self, is_moved: bool, notes: &mut Notes) {
        let (options, Signs { marks, with_offsets, short, .. }) =
            (self.options, &self.source.signs);
        let is_local = marks.is_local || options.inclusive_end || is_moved;
        if options.tz.is_none() && marks.offset() != 0 && is_local {
            let cause = "times have offsets from UTC, so the clock of the days, the slots or the times with no offset is unknown";
            let remedy = "pass --tz, such as America/Los_Angeles or UTC";
            notes.refuse_at(with_offsets.place(), with_offsets.count, cause, remedy);
        }
        if options.date_order.is_none() && marks.may_have_year_first() {
            let remedy = "pass --date-order ymd if it is, and otherwise the order that they have; or pass --time-format";
            notes.refuse(short, "the year of the dates may be first", remedy);
        }
    }

    fn times_of_day(&self, notes: &mut Notes) {
        let Self { options, source: Source { layout, signs, .. }, .. } = self;
        let is_one_value = |column: &usize| {
            let mut tests = options.tests.iter().zip(&layout.columns.tested);
            layout.columns.groups.contains(column)
                || tests.any(|(test, own)| own == column && test.is_equality())
        };
        if options.time_format.is_some()
            || layout.dated.is_empty()
            || layout.dated.iter().any(is_one_value)
        {
            return;
        }
        let name = |column: usize| {
            layout.names.get(column).map_or((column + 1).to_string(), |name| typed(name))
        };
        let sides = [("start", Role::Start), ("end", Role::End)]
            .into_iter()
            .take(if options.duration.is_some() { 1 } else { 2 });
        let both = sides.zip(&layout.dated).map(|((flag, role), &date)| {
            format!(
                "--{flag} {} --{flag} {}",
                name(date),
                name(layout.columns[role].unwrap_or_default())
            )
        });
        let dated =
            Vec::from_iter(layout.dated.iter().map(|&column| layout.describe_column(column)));
        notes.refuse(
            &signs.all,
            format_args!("the times have no date, but there are dates in {}", dated.join(" and ")),
            format_args!("pass the date's column before the time's, as in {}, with --time-format if the dates are mere numbers; or --time-format alone, such as %H:%M, if one day is meant", Vec::from_iter(both).join(" ")),
        );
    }

    fn no_length(&self, notes: &mut Notes) {
        let counts = [Statistic::Arrivals, Statistic::Departures];
        // What is refused already may be why.
        if !notes.has_refusals()
            && !self.options.stats.iter().any(|stat| counts.contains(&stat.value))
        {
            let has_whole_ends = matches!(self.axis, Axis::Time(_) | Axis::Numbers { places: 0 });
            let remedy = match self.options.duration.is_none() && has_whole_ends {
                true => "pass --inclusive-end if the end's day, or integer, counts too, or --stats arrivals to count the rows",
                false => "pass --stats arrivals to count the rows",
            };
            let in_place =
                if self.options.capacity.is_empty() { "" } else { ", in place of --capacity" };
            notes.refuse(
                &self.source.signs.all,
                "no row has any length",
                format_args!("{remedy}{in_place}"),
            );
        }
    }

    /// Returns an `error` of asking in the command's words. Times that are far are a refusal too.
    pub fn explain(&self, error: Error, notes: &mut Notes) -> anyhow::Error {
        if let Error::FarTimes(all) = &error {
            all.iter().for_each(|far| self.far(far, notes));
        }
        let are_serial = self.extent.as_ref().is_some_and(|all| are_serial_dates(all, self.axis));
        errors::of_asking(error, self.options, self.source.has_rows, are_serial)
    }

    fn far(&self, far: &Far, notes: &mut Notes) {
        let (options, (found, are_all)) = (self.options, self.source.suspects.among(far));
        let cells = Vec::from_iter(found.iter().map(|own| format!("--null {}", typed(&own.cell))))
            .join(" ");
        let remedy = match (far.are_ends, are_all) {
        (true, true) if options.duration.is_none() => format!("pass --to, or {cells} --no-end open if that stands for no end"),
        (true, _) => "pass --to".to_owned(),
        (false, true) => format!("pass {cells} --no-start skip, or open, if that stands for no start; or else a --from at or before it"),
        (false, false) => "pass a --from at or before it; or if it stands for no start, pass each such cell to --null, with --no-start".to_owned(),
    };
        notes.refuse_at(
            found.first().map_or("the rows".to_owned(), |first| first.place.clone()),
            0,
            far,
            remedy,
        );
    }
}
