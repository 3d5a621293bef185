//! All that is worked out once for a question, before any row is read.

use super::question::Question;
use super::statistics::Gauge;
use super::windows::{outer_edges, windows, Edges};
use crate::profile::data::Region;
use crate::profile::error::{require, Error};
use crate::profile::{Axis, Note, Profile};
use std::borrow::Cow;
use std::sync::Arc;

pub(super) struct Plan<'a> {
    /// With the places and the groups that the question adds.
    pub(super) profile: Cow<'a, Profile>,
    pub(super) question: Question,
    pub(super) regions: Vec<Region>,
    /// Those of each group, and its gauge unless that is made again whenever it is needed.
    pub(super) groups: Vec<(Edges, Option<Arc<Gauge>>)>,
    /// The longest gap within an episode, and the least length of one.
    pub(super) episode_limits: [u64; 2],
    pub(super) notes: Vec<Note>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(asked: &'a Profile, question: Question) -> Result<Self, Error> {
        question.check(asked)?;
        refuse_far_times(asked, &question)?;
        let positions =
            question.positions().chain(outer_edges(asked, &question).into_iter().flatten());
        let ((mut profile, rounded), mut notes) = (asked.suiting(positions)?, Vec::new());
        let regions = question.regions().map(|regions| regions.locate(&mut profile, &mut notes));
        let regions = regions.transpose()?.unwrap_or_default();
        let episode_limits = question.episode_limits(&profile.axis)?;
        notes.extend(rounded.filter(|note| !asked.notes().contains(note)));
        let edges = windows(&profile, &question, &regions)?;
        notes.extend(profile.is_empty().then_some(Note::NoRows));

        let groups = profile.groups().iter().zip(edges).map(|(group, edges)| {
            let gauge = || Arc::new(Gauge::new(&profile, group, edges.window(), &question));
            let kept = (!group.is_small()).then(gauge);
            (edges, kept)
        });
        Ok(Self { groups: groups.collect(), profile, question, regions, episode_limits, notes })
    }
}

fn refuse_far_times(profile: &Profile, question: &Question) -> Result<(), Error> {
    let Profile { axis, window: [from, to], fringe, .. } = profile;
    let starts = fringe.far_starts(axis, *from);
    let first = if starts.is_some() {
        fringe.first_other()
    } else {
        profile.extent().map(|all| axis.number(all.start))
    };
    // Regions never reach a far end, and a chromosome is as long as it is.
    let is_harmless =
        to.is_some() || question.is_apart || question.regions().is_some() || *axis == Axis::Clock;
    let first = from.map(|from| axis.number(from)).or(first).filter(|_| !is_harmless);
    let all = Vec::from_iter(
        starts.into_iter().chain(first.and_then(|first| fringe.far_ends(axis, first))),
    );
    require(all.is_empty(), Error::FarTimes(all))
}
