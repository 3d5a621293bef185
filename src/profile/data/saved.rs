//! A profile as `serde` saves it: each group's steps, arrivals and departures, never its rows.

use super::extent::Extent;
use super::fringe::Fringe;
use super::keys::{By, Keys};
use super::profile::{Group, Profile};
use super::table::Table;
use super::tallies::{Counts, Tallies};
use super::tally::Tally;
use crate::profile::terms::time::DAY;
use crate::profile::terms::POSITION_PLACES;
use crate::profile::{Axis, Fixed, Key};
use jiff::tz::{Offset, TimeZone};
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{de, ser, Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::iter::repeat_with;
use std::ops::Range;
use std::sync::Arc;

const FIELDS: &[&str] = &[
    "version",
    "axis",
    "window",
    "is_grouped",
    "is_difference",
    "groups",
    "by",
    "fringe",
    "activity",
];
const DAMAGED: &str = "no profile has these groups, steps or places";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Profile")]
struct Saved {
    version: Version,
    axis: SavedAxis,
    window: [Option<i64>; 2],
    is_grouped: bool,
    is_difference: bool,
    groups: Vec<SavedGroup>,
    /// Version 1 has none: its groups were numbered.
    #[serde(default)]
    by: Vec<SavedColumn>,
    /// Nor has it this, so none of its times is taken for a far one.
    #[serde(default)]
    fringe: Fringe,
    /// For each group. Version 1 lacks it too, and so does any sum with such a term.
    #[serde(default)]
    activity: Option<Vec<SavedActivity>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
enum Version {
    One = 1,
    Two,
}

impl From<Version> for u32 {
    fn from(version: Version) -> Self {
        version as u32
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        [Self::One, Self::Two].into_iter().find(|&known| known as u32 == version).ok_or_else(|| {
            format!("unknown format version {version}; this release of rangefold reads 1 and 2")
        })
    }
}

#[derive(Serialize, Deserialize)]
struct SavedColumn {
    name: String,
    order: Vec<Key>,
    keys: Vec<Key>,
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

/// What it takes, beside the counts, to count the active rows.
#[derive(Default, Serialize, Deserialize)]
struct SavedActivity {
    /// The counts of the rows that have no length.
    idle: [Vec<(i64, u64)>; 2],
    overnight: Vec<(i64, i64)>,
}

/// Saves `version`, the axis, the window, and each group's keys and level. A zone needs a name, or one offset.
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
            let Tallies { sides, idle, overnight } = self.tallies(group, Counts::ALL).compact();
            let [counts, idle] = [sides, idle].map(|both| both.map(|own| own.counts().collect()));
            let (extent, open) = (group.extent.span(), group.extent.open);
            let (places, steps) = (level.places as u8, steps.collect());
            (SavedGroup { extent, open, places, steps, counts }, SavedActivity { idle, overnight })
        };
        let (groups, activity) = self.groups.iter().map(group).unzip();
        let column = |(place, by): (usize, &By)| SavedColumn {
            name: by.name.clone(),
            order: by.order.clone(),
            keys: self.keys().map(|keys| keys[place].clone()).collect(),
        };
        let saved = Saved {
            version: Version::Two,
            axis,
            window: self.window,
            is_grouped: !self.columns().is_empty(),
            is_difference: self.is_difference,
            groups,
            by: self.columns().iter().enumerate().map(column).collect(),
            fringe: self.fringe.clone(),
            activity: (!self.lacks_activity).then_some(activity),
        };
        saved.serialize(serializer)
    }
}

/// Refuses an unknown version or zone, and anything that a profile could not have held. The groups of
/// version 1 get the keys 0, 1 and so on, in a column named `group`.
impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        restore_in(deserializer, None)
    }
}

/// Opens a saved profile. A `zone` replaces the one that it names, for a front end with its own rules.
///
/// # Errors
///
/// As for `Deserialize`.
pub fn restore_in<'de, D: Deserializer<'de>>(
    deserializer: D,
    zone: Option<TimeZone>,
) -> Result<Profile, D::Error> {
    restore(deserializer.deserialize_struct("Profile", FIELDS, AnyVersion)?, zone)
        .map_err(de::Error::custom)
}

/// In a format that names no fields, only the version tells how many there are.
struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = Saved;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a profile")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Saved, A::Error> {
        Saved::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Saved, A::Error> {
        fn next<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(
            fields: &mut A,
        ) -> Result<T, A::Error> {
            fields.next_element()?.ok_or_else(|| de::Error::custom("the profile is cut short"))
        }
        let version = next(&mut fields)?;
        Ok(Saved {
            version,
            axis: next(&mut fields)?,
            window: next(&mut fields)?,
            is_grouped: next(&mut fields)?,
            is_difference: next(&mut fields)?,
            groups: next(&mut fields)?,
            by: if version == Version::One { Vec::new() } else { next(&mut fields)? },
            fringe: if version == Version::One { Fringe::default() } else { next(&mut fields)? },
            activity: if version == Version::One { None } else { next(&mut fields)? },
        })
    }
}

fn restore(
    mut saved: Saved,
    zone: Option<TimeZone>,
) -> Result<Profile, Box<dyn std::error::Error>> {
    let axis = match &saved.axis {
        &SavedAxis::Numbers { places } => Axis::Numbers { places: places.into() },
        SavedAxis::Zone { name } => Axis::Time(zone.map_or_else(|| TimeZone::get(name), Ok)?),
        &SavedAxis::Offset { seconds } => Axis::Time(Offset::from_seconds(seconds)?.to_time_zone()),
        SavedAxis::Clock => Axis::Clock,
    };
    Profile::check_window(&axis, saved.window)?;
    if saved.version == Version::One && saved.is_grouped {
        let keys = (0..saved.groups.len() as i64).map(Key::Integer).collect();
        saved.by = vec![SavedColumn { name: "group".to_owned(), order: Vec::new(), keys }];
    }
    let keys = restore_keys(saved.by).ok_or(DAMAGED)?;
    let counts = keys.len()..=keys.len() + usize::from(saved.is_grouped);
    if axis.places() > POSITION_PLACES
        || saved.is_grouped == keys.by.is_empty()
        || !saved.fringe.is_sound()
        || !counts.contains(&saved.groups.len())
        || saved.activity.as_ref().is_some_and(|all| all.len() != saved.groups.len())
    {
        return Err(DAMAGED.into());
    }
    if saved.version == Version::One {
        saved.fringe.places = axis.places();
    }
    let (mut table, lacks_activity) = (Table::default(), saved.activity.is_none());
    let activity = saved.activity.into_iter().flatten().chain(repeat_with(Default::default));
    let groups = saved.groups.into_iter().zip(activity);
    let groups = groups.map(|(group, activity)| restore_group(group, activity, &axis, &mut table));
    let groups = groups.collect::<Option<_>>().ok_or(DAMAGED)?;
    let profile = Profile::new(axis, saved.window, table, keys, groups).summed()?;
    let Saved { is_difference, fringe, .. } = saved;
    Ok(Profile { is_difference, lacks_activity, fringe, ..profile })
}

/// `None` unless each group comes once, and in order.
fn restore_keys(columns: Vec<SavedColumn>) -> Option<Keys> {
    let count = columns.iter().map(|column| column.keys.len()).max().unwrap_or(0);
    let keys = |group| columns.iter().map(|column| column.keys.get(group).cloned()).collect();
    let groups: Vec<Vec<Key>> = (0..count).map(keys).collect::<Option<_>>()?;
    let by = columns.into_iter().map(|column| By::new(column.name, column.order)).collect();
    let (keys, numbers) = Keys::sorted(by, &Vec::from_iter(groups.iter().map(Vec::as_slice)));
    numbers.into_iter().eq(0..count).then_some(keys)
}

fn restore_group(
    saved: SavedGroup,
    SavedActivity { idle, overnight }: SavedActivity,
    axis: &Axis,
    table: &mut Table,
) -> Option<Group> {
    let (first, mut start) = (table.len(), i64::MIN);
    for (end, digits) in saved.steps {
        let level = Fixed { digits: digits.into(), places: saved.places.into() };
        table.push_step(Some(start..end).filter(|span| !span.is_empty())?, level)?;
        start = end;
    }
    let limits = *axis.limits().start()..=axis.limits().end().saturating_add(DAY);
    let is_on_axis = |span: &Range<i64>| limits.contains(&span.start) && limits.contains(&span.end);
    saved.extent.as_ref().is_none_or(is_on_axis).then_some(())?;
    let extent =
        saved.extent.map_or(Extent::NONE, |span| Extent { open: saved.open, ..span.into() });
    overnight.is_sorted().then_some(())?;
    let [sides, idle] = [saved.counts, idle].map(|both| both.map(Tally::of_counts));
    let tallies = Some(Arc::new(Tallies { sides, idle, overnight }));
    Some(Group { rows: first..table.len(), extent, level: None, tallies })
}
