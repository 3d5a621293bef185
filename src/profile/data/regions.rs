//! Finds the groups that each region is asked of.

use super::intervals::Intervals;
use super::keys::{joined, By, Keys};
use super::profile::{Group, Profile};
use crate::profile::{Error, Fixed, Key, Note};
use std::borrow::Cow;
use std::collections::HashMap;
use std::iter::repeat;
use std::ops::Range;
use std::sync::Arc;

/// A span in the units of an axis, and the groups that it is asked of.
pub(crate) struct Region {
    pub(crate) span: Range<i64>,
    pub(crate) groups: Range<usize>,
}

impl Intervals {
    /// For each of their groups, those of `profile` that it is asked of. That gains a group for each
    /// key that only they have.
    pub(crate) fn find_groups(
        &self,
        profile: &mut Cow<Profile>,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Range<usize>>, Error> {
        self.check()?;
        let wanted = &self.grouping.keys;
        By::check(&profile.keys.by[..wanted.by.len().min(profile.keys.by.len())], &wanted.by)?;
        let mut found = profile.keys.find(wanted);
        let strays = wanted.iter().zip(&found).filter(|(_, own)| own.is_empty());
        let strays: Vec<_> = strays.map(|(key, _)| key).filter(|key| !key.is_empty()).collect();
        if !strays.is_empty() {
            refuse_near_misses(&profile.keys, &strays)?;
            notes.extend(stray_note(profile, &strays, &found));
            profile.to_mut().add_groups(&strays);
            found = profile.keys.find(wanted);
        }
        Ok(found)
    }

    /// Likewise finds each as a region, and refuses those that do not suit `profile`.
    pub(crate) fn locate(
        &self,
        profile: &mut Cow<Profile>,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Region>, Error> {
        let found = self.find_groups(profile, notes)?;
        let (limits, places) = (profile.axis.limits(), profile.axis.places());
        let units = |end: Fixed| end.units(places).filter(|end| limits.contains(end));
        let region = |(row, span): (usize, Option<Range<Fixed>>)| {
            let span = span.filter(|span| span.start <= span.end);
            let span = span.and_then(|span| Some(units(span.start)?..units(span.end)?));
            let groups = found[self.group_of(row)].clone();
            Ok(Region { span: span.ok_or(Error::BadRegion(row))?, groups })
        };
        self.closed().enumerate().map(region).collect()
    }
}

/// Refuses strays that would match a group if `chr` and letter case were ignored.
fn refuse_near_misses(own: &Keys, strays: &[&[Key]]) -> Result<(), Error> {
    let loose = |keys: &[Key]| {
        let lower = keys.iter().map(|key| key.to_string().to_lowercase());
        Vec::from_iter(lower.map(|name| {
            name.strip_prefix("chr")
                .filter(|rest| !rest.is_empty())
                .map_or(name.clone(), str::to_owned)
        }))
    };
    let width = strays[0].len();
    let own: HashMap<_, _> =
        own.iter().map(|keys| (loose(&keys[..width]), &keys[..width])).collect();
    let named = strays
        .iter()
        .filter(|stray| stray.iter().any(|key| matches!(key, Key::Text(name) if !name.is_empty())));
    let mut near = named.filter_map(|&stray| Some([stray, *own.get(&loose(stray))?]));
    let Some(first) = near.next() else { return Ok(()) };
    Err(Error::NearRegions { count: 1 + near.count(), names: first.map(joined) })
}

/// Its example of the profile's own names is, if it can be, one that no region has `found`.
fn stray_note(profile: &Profile, strays: &[&[Key]], found: &[Range<usize>]) -> Option<Note> {
    let mut is_found = vec![false; profile.keys.len()];
    found.iter().for_each(|own| is_found[own.clone()].fill(true));
    let own = profile.keys.iter().nth(is_found.iter().position(|is| !is).unwrap_or(0))?;
    let names = [strays[0], &own[..strays[0].len()]].map(joined);
    Some(Note::StrayRegions { count: strays.len(), names, is_idle: profile.shared().is_none() })
}

impl Profile {
    /// Each has the level that applies to every group. A key that it lacks is missing.
    fn add_groups(&mut self, first_keys: &[&[Key]]) {
        let (old, width) = (self.keys.len(), self.keys.by.len());
        let whole = |keys: &&[Key]| {
            keys.iter().cloned().chain(repeat(Key::Missing)).take(width).collect::<Vec<_>>()
        };
        let added: Vec<_> = first_keys.iter().map(whole).collect();
        let all: Vec<_> = self.keys.iter().chain(added.iter().map(Vec::as_slice)).collect();
        let (keys, numbers) = Keys::sorted(self.keys.by.clone(), &all);

        let mut groups = vec![self.shared().cloned().unwrap_or(Group::EMPTY); keys.len()];
        groups.extend(self.groups.drain(old..));
        self.groups.drain(..).zip(numbers).for_each(|(group, number)| groups[number] = group);
        (self.keys, self.groups) = (Arc::new(keys), groups);
    }
}
