//! What a plot says: its title, the names of its axes, and each peak.

use crate::profile::axis::{local, Axis};
use crate::profile::levels::{Profile, Statistics};
use crate::profile::notation::{Cycle, HOUR};
use jiff::tz::TimeZone;
use std::ops::Range;
use std::path::Path;

pub fn title(profile: &Profile) -> String {
    let options = profile.options;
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
    options.title.clone().unwrap_or_else(|| format!("{}{source}{cycle}", profile.quantity))
}

pub fn position_axis(profile: &Profile) -> String {
    let name = if profile.options.cycle.is_some() { "time of day" } else { "time" };
    match &profile.axis {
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
        Axis::Numbers { .. } => format!("at {}", axis.show(found.max_at)),
        Axis::Time(zone) => {
            local(found.max_at, zone).strftime(&format!("on %a %-d %b %Y, {clock}")).to_string()
        }
        Axis::Clock => format!("at {}", local(found.max_at, &TimeZone::UTC).strftime(clock)),
    };
    format!("peak {} {when}", found.max)
}
