//! The library's errors, in the command's words.

use crate::profile::notation::are_serial_dates;
use crate::profile::options::Options;
use anyhow::anyhow;
use rangefold::profile::front::quoted;
use rangefold::profile::{Error, Profile, Step};

pub fn of_building(error: Error) -> anyhow::Error {
    match &error {
        Error::Overflow { group: Some(name), .. } => anyhow!("group {}: {error}", quoted(name)),
        Error::EmptyWindow => anyhow!(
            "{error}: --from must come before --to, and both default to the times in the file"
        ),
        _ => error.into(),
    }
}

pub fn of_asking(error: Error, profile: &Profile, options: &Options) -> anyhow::Error {
    let length = |wants_unit: bool| match options.merge {
        Some(step) if matches!(step, Step::Number(_)) == wants_unit => "--merge",
        _ => "--min-length",
    };
    match (&error, options.every) {
        (Error::NeedsUnit, Some(step)) => anyhow!(
            "the file has dates or times, so --every needs a unit, such as {0}m or {0}d",
            step.usual_len()
        ),
        (Error::NeedsUnit, None) => {
            anyhow!("the file has dates or times, so {} needs a unit, such as 15m", length(true))
        }
        (Error::NeedsNumber, Some(_)) => anyhow!(
            "the file has plain numbers, so --every takes one too; if they are {}",
            likely_times(profile)
        ),
        (Error::NeedsNumber, None) => anyhow!("the file has plain numbers, so {} takes one too", length(false)),
        (Error::NoWindow, _) if profile.is_empty() => anyhow!("there are no rows to profile"),
        (Error::NoWindow, _) => anyhow!("{error}; pass --from and --to"),
        (Error::PastCalendar, _) => anyhow!("{error}; pass an earlier --to"),
        (Error::TooManyBuckets, _) => anyhow!(error.to_string().replacen("a cycle", "--cycle", 1)),
        (Error::WeekWithoutDates, _) => anyhow!("--cycle week needs dates, and the times have none"),
        (Error::DifferentColumns(_), _) => anyhow!("the regions are BED, but the rows are not grouped; pass --by with their chromosome's column"),
        _ => of_building(error),
    }
}

/// What times the numbers of `profile` may be, and the option that reads them so.
fn likely_times(profile: &Profile) -> &'static str {
    let (axis, extent) = (profile.axis(), profile.extent().unwrap_or_default());
    if are_serial_dates(&extent, axis) {
        "a spreadsheet's dates, pass --epoch excel"
    } else {
        "Unix times, pass --epoch"
    }
}
