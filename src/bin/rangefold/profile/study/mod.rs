//! Puts the options' question to the library.

mod errors;

use super::doubts;
use super::intervals::Data;
use super::notes::Notes;
use super::options::Options;
use anyhow::Result;
use rangefold::profile::front::Columns;
use rangefold::profile::{Answer, Intervals, Periods, Profile, Question};

/// A profile, with what the files and the options call its parts.
pub struct Study<'a> {
    pub options: &'a Options,
    /// What the level counts, in the file's words.
    pub quantity: String,
    /// Of the regions, if `--label` asks.
    pub labels: Vec<String>,
    pub columns: Columns,
    pub profile: Profile,
}

impl<'a> Study<'a> {
    /// With the question that fills its columns.
    pub fn new(data: Data, options: &'a Options, notes: &mut Notes) -> Result<(Self, Question)> {
        let Data { quantity, axis, is_bed, intervals, rules, regions, .. } = data;
        let (regions, labels) = regions.map(|regions| (regions.intervals, regions.labels)).unzip();
        let (columns, question) =
            Columns::new(periods(options, regions), &options.above, &options.stats);
        let profile = intervals.build(question.refine(axis)).map_err(errors::of_building)?;
        notes.pass_on(profile.notes());
        doubts::note_times(&profile, &rules, is_bed, options, notes);
        let study =
            Self { options, quantity, labels: labels.unwrap_or_default(), columns, profile };
        Ok((study, if is_bed { question.apart() } else { question }))
    }

    pub fn answer(&self, question: Question, notes: &mut Notes) -> Result<Answer<'_>> {
        let Self { options, profile, .. } = self;
        let answer =
            profile.ask(question).map_err(|error| errors::of_asking(error, profile, options))?;
        notes.pass_on(answer.notes());
        Ok(answer)
    }
}

fn periods(options: &Options, regions: Option<Intervals>) -> Periods {
    let &Options { every, cycle, episodes, merge, min_length, steps, .. } = options;
    match (cycle, every, regions) {
        (Some(cycle), Some(step), _) => Periods::Cycle(cycle, step),
        (_, Some(step), _) => Periods::Every(step),
        (.., Some(regions)) => Periods::Regions(regions),
        _ if episodes => Periods::Episodes { merge, min_length },
        _ if steps => Periods::Steps,
        _ => Periods::Whole,
    }
}
