//! What a plot says: its title, the names of its axes, and each peak.

use crate::profile::study::Report;
use jiff::tz::TimeZone;
use rangefold::profile::front::time::{local, HOUR};
use rangefold::profile::{Axis, Cycle, Key, Outcome, Statistics, WhenFull};
use std::ops::Range;
use std::path::Path;

/// Unless the options give one, it is `subject` in the files, and then `rest`.
fn title(Report { options, .. }: &Report, subject: &str, rest: &str) -> String {
    let source = match &options.files[..] {
        [file] if file == Path::new("-") => String::new(),
        [file] => format!(" in {}", file.file_name().unwrap_or_default().display()),
        files => format!(" in {} files", files.len()),
    };
    options.title.clone().unwrap_or_else(|| format!("{subject}{source}{rest}"))
}

pub fn load_title(report: &Report) -> String {
    let hours = Vec::from_iter(report.options.during.iter().map(|hours| &*hours.text));
    let rest = match report.options.cycle {
        Some(Cycle::Day) => ", through the day".to_owned(),
        Some(Cycle::Week) => ", through the week".to_owned(),
        None if hours.is_empty() => String::new(),
        None => format!(", during {}", hours.join(" and ")),
    };
    title(report, &report.naming.quantity, &rest)
}

pub fn what_if_title(report: &Report) -> String {
    let subject = match report.options.when_full() {
        WhenFull::Leave => "Share turned away",
        WhenFull::Wait => "Waits",
    };
    title(report, subject, ", by capacity")
}

pub fn position_axis(axis: &Axis, Report { options, naming, .. }: &Report) -> String {
    let name = if options.cycle.is_some() { "time of day" } else { "time" };
    match axis {
        Axis::Numbers { .. } => "position".to_owned(),
        Axis::Time(zone) if naming.has_zone => {
            format!("{name} ({})", zone.iana_name().unwrap_or("local"))
        }
        Axis::Time(_) => name.to_owned(),
        Axis::Clock => "time of day".to_owned(),
    }
}

pub fn capacity_axis(Report { naming, .. }: &Report) -> String {
    match naming.is_weight {
        true => format!("capacity ({})", naming.quantity),
        false => "capacity".to_owned(),
    }
}

pub fn outcome_axis(when_full: WhenFull, has_times: bool) -> &'static str {
    match when_full {
        WhenFull::Leave => "turned away (%)",
        WhenFull::Wait if has_times => "wait (hours)",
        WhenFull::Wait => "wait",
    }
}

/// Waits leave out those who are never served, so it says how many the `least` capacity has.
pub fn arrivals(least: &Outcome, when_full: WhenFull) -> String {
    let [all, unserved, capacity] =
        [least.arrivals.into(), least.turned_away.into(), least.capacity]
            .map(|number| separated(&number.to_string()));
    let arrivals = format!("{all} arrival{}", if least.arrivals == 1 { "" } else { "s" });
    match when_full == WhenFull::Wait && least.turned_away > 0 {
        true => format!("{arrivals}, {unserved} never served at {capacity}"),
        false => arrivals,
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
