//! Puts the options' question to the library.

mod errors;
mod groups;

use super::doubts;
use super::intervals::{Data, Region};
use super::notes::Notes;
use super::options::Options;
use anyhow::{ensure, Result};
use groups::Groups;
use rangefold::profile::{self, Answer, Axis, Cycle, Periods, Profile, Question, Step};

/// A profile, with what the files and the options call its parts.
pub struct Study<'a> {
    pub options: &'a Options,
    /// What the level counts, in the file's words.
    pub quantity: String,
    pub groups: Groups,
    pub regions: Option<Vec<Region>>,
    is_bed: bool,
    profile: Profile,
}

impl<'a> Study<'a> {
    pub fn new(data: Data, options: &'a Options, notes: &mut Notes) -> Result<Self> {
        let Data { quantity, mut axis, is_bed, intervals, name_count, groups, regions, .. } = data;
        ensure!(
            options.cycle != Some(Cycle::Week) || axis != Axis::Clock,
            "--cycle week needs dates, and the times have none"
        );
        if let Axis::Numbers { places } = &mut axis {
            *places = places_asked(options, regions.iter().flatten());
        }
        let mut groups = Groups { name_count, joined: groups };
        let mut profile =
            intervals.build(axis).map_err(|error| errors::of_building(error, &groups))?;
        notes.pass_on(profile.notes());
        doubts::note_times(&profile, is_bed, options, notes);
        groups.add_strays(&mut profile, regions.as_deref().unwrap_or_default(), notes)?;
        Ok(Self { options, quantity, groups, regions, is_bed, profile })
    }

    pub fn answer(&self, notes: &mut Notes) -> Result<Answer<'_>> {
        let Self { options, groups, profile, .. } = self;
        let mut question = Question::new(self.periods())
            .above(options.above.iter().map(|threshold| threshold.value))
            .stats(options.stats.iter().map(|stat| stat.value));
        if self.is_bed {
            question = question.apart(groups.families());
        }
        let answer = profile
            .ask(question)
            .map_err(|error| errors::of_asking(error, profile, groups, options))?;
        notes.pass_on(answer.notes());
        Ok(answer)
    }

    fn periods(&self) -> Periods {
        let &Options { every, cycle, episodes, merge, min_length, steps, .. } = self.options;
        let region = |Region { group, span, .. }: &Region| profile::Region {
            span: span.clone(),
            groups: group.as_ref().map(|name| self.groups.named(name)),
        };
        match (cycle, every, &self.regions) {
            (Some(cycle), Some(step), _) => Periods::Cycle(cycle, step),
            (_, Some(step), _) => Periods::Every(step),
            (.., Some(regions)) => Periods::Regions(regions.iter().map(region).collect()),
            _ if episodes => Periods::Episodes { merge, min_length },
            _ if steps => Periods::Steps,
            _ => Periods::Whole,
        }
    }
}

/// Those of the step and the regions. A profile that lacked them would have to be built again.
fn places_asked<'a>(options: &Options, regions: impl Iterator<Item = &'a Region>) -> i32 {
    let step = if let Some(Step::Number(len)) = options.every { Some(len) } else { None };
    let numbers = regions.flat_map(|region| [region.span.start, region.span.end]).chain(step);
    numbers.map(|number| number.places as i32).max().unwrap_or(0)
}
