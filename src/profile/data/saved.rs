//! A profile as `serde` saves it: each group's steps, arrivals and departures, never its rows.

use super::extent::Extent;
use super::profile::{Group, Profile};
use super::table::Table;
use super::tally::Tally;
use crate::profile::error::{require, Error};
use crate::profile::time::DAY;
use crate::profile::{Axis, Fixed};
use crate::tree::saved::Version1;
use jiff::tz::{Offset, TimeZone};
use serde::{de, ser, Deserialize, Deserializer, Serialize, Serializer};
use std::ops::Range;
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Profile")]
struct Saved {
    version: Version1,
    axis: SavedAxis,
    window: [Option<i64>; 2],
    is_grouped: bool,
    is_difference: bool,
    groups: Vec<SavedGroup>,
}

#[derive(Serialize, Deserialize)]
enum SavedAxis {
    Numbers { places: u8 },
    Zone { name: String },
    Offset { seconds: i32 },
    Clock,
}

#[derive(Serialize, Deserialize)]
struct SavedGroup {
    extent: Option<Range<i64>>,
    open: [usize; 2],
    places: u8,
    /// Where each ends, and its level.
    steps: Vec<(i64, i64)>,
    /// Of arrivals and of departures: each time, and how many there are then.
    counts: [Vec<(i64, u64)>; 2],
}

/// Saves `version`, the axis, the window and each group's level. A zone needs a name, or one offset.
impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let axis = match &self.axis {
            Axis::Numbers { places } => SavedAxis::Numbers { places: *places as u8 },
            Axis::Time(zone) => match zone.iana_name() {
                Some(name) => SavedAxis::Zone { name: name.to_owned() },
                None => {
                    let offset = zone.to_fixed_offset().map_err(ser::Error::custom)?;
                    SavedAxis::Offset { seconds: offset.seconds() }
                }
            },
            Axis::Clock => SavedAxis::Clock,
        };
        let group = |group: &Group| {
            let level = self.level(group, self.bounds());
            let steps = level.load.steps(self.bounds()).map(|step| (step.range.end, step.value));
            let once =
                |tally: &Tally| Tally::of_counts(tally.counts().collect()).counts().collect();
            SavedGroup {
                extent: group.extent.span(),
                open: group.extent.open,
                places: level.places as u8,
                steps: steps.collect(),
                counts: self.tallies(group, [true; 2]).each_ref().map(once),
            }
        };
        let &Self { window, is_grouped, is_difference, .. } = self;
        let groups = self.groups.iter().map(group).collect();
        Saved { version: Version1, axis, window, is_grouped, is_difference, groups }
            .serialize(serializer)
    }
}

/// Refuses an unknown version or zone, and anything that a profile could not have held.
impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        let axis = match &saved.axis {
            &SavedAxis::Numbers { places } => Ok(Axis::Numbers { places: places.into() }),
            SavedAxis::Zone { name } => TimeZone::get(name).map(Axis::Time),
            &SavedAxis::Offset { seconds } => {
                Offset::from_seconds(seconds).map(|offset| Axis::Time(offset.to_time_zone()))
            }
            SavedAxis::Clock => Ok(Axis::Clock),
        };
        restore(axis.map_err(de::Error::custom)?, saved).map_err(de::Error::custom)
    }
}

fn restore(axis: Axis, saved: Saved) -> Result<Profile, Error> {
    const DAMAGED: Error = Error::Invalid("no profile has these groups, steps or places");
    Profile::check_window(&axis, saved.window)?;
    require(axis.places() <= Fixed::PLACES, DAMAGED)?;
    require(saved.is_grouped || saved.groups.len() == 1, DAMAGED)?;
    let limits = *axis.limits().start()..=axis.limits().end().saturating_add(DAY);
    let (mut table, mut groups) = (Table::default(), Vec::new());
    for SavedGroup { extent, open, places, steps, counts } in saved.groups {
        let (first, mut start) = (table.len(), i64::MIN);
        for (end, digits) in steps {
            require(start < end, DAMAGED)?;
            table.push_step(start..end, Fixed { digits, places: places.into() });
            start = end;
        }
        let is_on_axis =
            |span: &Range<i64>| limits.contains(&span.start) && limits.contains(&span.end);
        require(extent.as_ref().is_none_or(is_on_axis), DAMAGED)?;
        let extent = extent.map_or(Extent::NONE, |span| Extent { open, ..span.into() });
        let tallies = Some(Arc::new(counts.map(Tally::of_counts)));
        groups.push(Group { rows: first..table.len(), extent, level: None, tallies });
    }
    let profile = Profile::new(axis, saved.window, table, groups, saved.is_grouped)?;
    Ok(Profile { is_difference: saved.is_difference, ..profile })
}
