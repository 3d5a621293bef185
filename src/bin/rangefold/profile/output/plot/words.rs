//! What a plot says: its title, the names of its axes, and each peak.

use crate::profile::options::Options;
use crate::profile::study::Study;
use jiff::tz::TimeZone;
use rangefold::profile::front::time::{local, HOUR};
use rangefold::profile::{Axis, Cycle, Key, Statistics};
use std::ops::Range;
use std::path::Path;

pub fn title(study: &Study) -> String {
    let options = study.options;
    let source = match &options.files[..] {
        [file] if file == Path::new("-") => String::new(),
        [file] => format!(" in {}", file.file_name().unwrap_or_default().display()),
        files => format!(" in {} files", files.len()),
    };
    let cycle = match options.cycle {
        Some(Cycle::Day) => ", through the day",
        Some(Cycle::Week) => ", through the week",
        None => "",
    };
    options.title.clone().unwrap_or_else(|| format!("{}{source}{cycle}", study.quantity))
}

pub fn position_axis(axis: &Axis, options: &Options) -> String {
    let name = if options.cycle.is_some() { "time of day" } else { "time" };
    match axis {
        Axis::Numbers { .. } => "position".to_owned(),
        Axis::Time(zone) => format!("{name} ({})", zone.iana_name().unwrap_or("local")),
        Axis::Clock => "time of day".to_owned(),
    }
}

/// As a person writes it: "peak 55 on Sat 22 Mar 2014, 16:31".
pub fn peak(axis: &Axis, found: &Statistics, window: &Range<i64>) -> String {
    let clock =
        if window.end.abs_diff(window.start) > HOUR as u64 { "%H:%M" } else { "%H:%M:%S%.f" };
    let when = match axis {
        Axis::Numbers { .. } => format!("at {}", separated(&axis.show(found.max_at))),
        Axis::Time(zone) => {
            local(found.max_at, zone).strftime(&format!("on %a %-d %b %Y, {clock}")).to_string()
        }
        Axis::Clock => format!("at {}", local(found.max_at, &TimeZone::UTC).strftime(clock)),
    };
    format!("peak {} {when}", separated(&found.max.to_string()))
}

/// A group's names, with a word for one that is empty.
pub fn group(keys: &[Key]) -> String {
    let names = keys.iter().map(Key::to_string);
    Vec::from_iter(names.map(|name| if name.is_empty() { "(blank)".to_owned() } else { name }))
        .join(", ")
}

/// `number` with a comma between its thousands.
pub fn separated(number: &str) -> String {
    let start = number.find(|c: char| c.is_ascii_digit() || c == '.').unwrap_or(0);
    let end = start + number[start..].bytes().take_while(u8::is_ascii_digit).count();
    let mut text = number.to_owned();
    (start + 1..end).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    text
}
