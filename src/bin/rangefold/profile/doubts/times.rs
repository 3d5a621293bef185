//! Times that suggest a missing option.

use crate::profile::notation::are_serial_dates;
use crate::profile::notes::Notes;
use crate::profile::options::Options;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rangefold::profile::front::time::{DAY, SECOND};
use rangefold::profile::front::Rules;
use rangefold::profile::{Axis, Note, Profile, Step};

/// What cells showed that their positions no longer do.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Signs {
    /// The offset of some time, if any has one that is not 0.
    pub offset: i64,
}

impl Signs {
    pub fn see_zone(&mut self, zone: &TimeZone, date: Date) {
        if let (0, Ok(day)) = (self.offset, date.to_zoned_datetime(zone.clone())) {
            self.offset = i64::from(day.offset().seconds()) * SECOND;
        }
    }

    pub fn add(&mut self, other: Self) {
        self.offset = if other.offset == 0 { self.offset } else { other.offset };
    }
}

pub fn note_signs(signs: Signs, options: &Options, notes: &mut Notes) {
    notes.add_if(
        moves_buckets(signs.offset, options),
        "the times have offsets, but the days and hours are those of UTC; for local ones, pass --tz",
    );
}

/// Passes on those of the library's doubts that the options leave open.
pub fn note_times(
    profile: &Profile,
    rules: &Rules,
    is_bed: bool,
    options: &Options,
    notes: &mut Notes,
) {
    let is_open = |doubt: &&Note| match doubt {
        // BED may have a few such rows.
        Note::NoLength { all, .. } => *all || !is_bed,
        Note::FarEnd(_) => options.regions.is_none() && !is_bed,
        _ => true,
    };
    notes.pass_on(rules.doubts(profile).iter().filter(is_open));
    let has_fractions = matches!(profile.axis(), Axis::Numbers { places: 1.. });
    // A step of time is an error here, which says the same.
    let asks_numbers = matches!(options.every, None | Some(Step::Number(_)));
    notes.add_if(
        has_fractions && asks_numbers && profile.extent().is_some_and(|all| are_serial_dates(&all, profile.axis())),
        "the numbers look like a spreadsheet's dates, but were read as plain numbers; to read them as dates, pass --epoch excel",
    );
}

/// Whether a zone with this `offset` would put times into other buckets or slots.
fn moves_buckets(offset: i64, options: &Options) -> bool {
    let period = match options.every.filter(|_| options.tz.is_none()) {
        Some(Step::Clock(len)) if options.cycle.is_none() => len,
        Some(_) => DAY,
        None => return false,
    };
    offset % period != 0
}
