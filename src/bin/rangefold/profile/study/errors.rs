//! The library's errors, in the command's words.

use crate::profile::options::Options;
use anyhow::anyhow;
use rangefold::profile::front::quoted;
use rangefold::profile::{Error, Step};

pub fn of_building(error: Error) -> anyhow::Error {
    match &error {
        Error::Overflow { group: Some(name), .. } => anyhow!("group {}: {error}", quoted(name)),
        Error::EmptyWindow => anyhow!(
            "{error}: --from must come before --to, and both default to the times in the file"
        ),
        Error::DemandWithoutDates => anyhow!("--capacity needs dates: {error}"),
        _ => error.into(),
    }
}

/// The file's numbers `are_serial` if they look like a spreadsheet's dates.
pub fn of_asking(
    error: Error,
    options: &Options,
    has_rows: bool,
    are_serial: bool,
) -> anyhow::Error {
    let likely_times = if are_serial {
        "a spreadsheet's dates, pass --epoch excel"
    } else {
        "Unix times, pass --epoch"
    };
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
            "the file has plain numbers, so --every takes one too; if they are {likely_times}"
        ),
        (Error::NeedsNumber, None) => anyhow!("the file has plain numbers, so {} takes one too", length(false)),
        (Error::NoWindow | Error::HoursOfNumbers, _) if !has_rows => anyhow!("there are no rows to profile"),
        (Error::NoWindow, _) => anyhow!("{error}; pass --from and --to"),
        (Error::PastCalendar, _) => anyhow!("{error}; pass an earlier --to"),
        (Error::TooManyBuckets, _) => anyhow!(error.to_string().replacen("a cycle", "--cycle", 1)),
        (Error::HoursOfNumbers, _) => anyhow!("the file has plain numbers, and {} needs times; if they are {likely_times}", if options.cycle.is_some() { "--cycle" } else { "--during" }),
        (Error::WeekWithoutDates, _) if options.cycle.is_none() => anyhow!("a weekday in --during needs dates, and the times have none"),
        (Error::WeekWithoutDates, _) => anyhow!("--cycle week needs dates, and the times have none"),
        (Error::DifferentColumns(_), _) => anyhow!("the regions are BED, but the rows are not grouped; pass --by with their chromosome's column"),
        _ => of_building(error),
    }
}
