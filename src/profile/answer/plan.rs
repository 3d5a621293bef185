//! All that is worked out once for a question, before any row is read.

use super::kept::Kept;
use super::question::{Periods, Question};
use super::statistics::Gauge;
use super::windows::{outer_edges, windows, Edges};
use crate::profile::data::Region;
use crate::profile::error::{require, Error};
use crate::profile::{Axis, Intervals, Note, Profile};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub(super) struct Plan<'a> {
    /// With the places and the groups that the question adds.
    pub(super) profile: Cow<'a, Profile>,
    pub(super) question: Question,
    pub(super) regions: Vec<Region>,
    /// Those of each group, and its gauge unless that is made again whenever it is needed.
    pub(super) groups: Vec<(Edges, Option<Arc<Gauge>>)>,
    /// The time that each group keeps. Empty if all keep all of it.
    pub(super) kept: Vec<Arc<Kept>>,
    /// The longest gap within an episode, and the least length of one.
    pub(super) episode_limits: [u64; 2],
    pub(super) notes: Vec<Note>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(asked: &'a Profile, question: Question) -> Result<Self, Error> {
        question.check(asked)?;
        // Regions never reach a far end, and a chromosome is as long as it is.
        refuse_far_times(asked, !question.is_apart && question.regions().is_none())?;
        let positions =
            question.positions().chain(outer_edges(asked, &question).into_iter().flatten());
        let ((mut profile, rounded), mut notes) = (asked.suiting(positions)?, Vec::new());
        let mut locate = |intervals: Option<&Intervals>| {
            intervals.map_or(Ok(Vec::new()), |own| own.locate(&mut profile, &mut notes))
        };
        let (regions, kept) = (locate(question.regions())?, locate(question.kept_intervals())?);
        let episode_limits = question.episode_limits(&profile.axis)?;
        notes.extend(rounded.filter(|note| !asked.notes().contains(note)));
        let edges = windows(&profile, &question, &regions)?;
        notes.extend(profile.is_empty().then_some(Note::NoRows));
        let whole =
            edges.iter().map(Edges::window).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        let kept = question.during.as_ref().zip(whole).map_or(Vec::new(), |(during, window)| {
            Kept::of_groups(during, kept, &profile.axis, window, edges.len())
        });

        let groups = profile.groups().iter().zip(edges).map(|(group, edges)| {
            let gauge = || Arc::new(Gauge::new(&profile, group, edges.window(), &question));
            let gauge = (!group.is_small()).then(gauge);
            (edges, gauge)
        });
        Ok(Self {
            groups: groups.collect(),
            profile,
            question,
            regions,
            kept,
            episode_limits,
            notes,
        })
    }
}

/// The window that each group has in a question of the whole.
pub(crate) fn whole_windows(profile: &Profile, is_apart: bool) -> Result<Vec<Range<i64>>, Error> {
    refuse_far_times(profile, !is_apart)?;
    let question = Question { is_apart, ..Question::new(Periods::Whole) };
    Ok(windows(profile, &question, &[])?.iter().map(Edges::window).collect())
}

/// Far ends do harm only if the answer `reaches_end` of the default window.
pub(super) fn refuse_far_times(profile: &Profile, reaches_end: bool) -> Result<(), Error> {
    let Profile { axis, window: [from, to], fringe, .. } = profile;
    let starts = fringe.far_starts(axis, *from);
    let first = if starts.is_some() {
        fringe.first_other()
    } else {
        profile.extent().map(|all| axis.number(all.start))
    };
    let is_harmless = to.is_some() || !reaches_end || *axis == Axis::Clock;
    let first = from.map(|from| axis.number(from)).or(first).filter(|_| !is_harmless);
    let all = Vec::from_iter(
        starts.into_iter().chain(first.and_then(|first| fringe.far_ends(axis, first))),
    );
    require(all.is_empty(), Error::FarTimes(all))
}
