//! Puts the options' question to the library.

mod errors;
mod refusals;

use super::intervals::{Data, Suspects};
use super::notes::Notes;
use super::options::Options;
use anyhow::Result;
use rangefold::profile::front::Columns;
use rangefold::profile::{Answer, Error, Intervals, Periods, Profile, Question};
use refusals::Judge;

/// A profile, with what the files and the options call its parts.
pub struct Study<'a> {
    pub options: &'a Options,
    /// What the level counts, in the file's words.
    pub quantity: String,
    /// Of the regions, if `--label` asks.
    pub labels: Vec<String>,
    pub columns: Columns,
    pub profile: Profile,
    suspects: Suspects,
}

impl<'a> Study<'a> {
    /// With the question that fills its columns.
    pub fn new(data: Data, options: &'a Options, notes: &mut Notes) -> Result<(Self, Question)> {
        let Data { quantity, axis, layout, signs, suspects, intervals, rules, regions, .. } = data;
        let (regions, labels) = regions.map(|regions| (regions.intervals, regions.labels)).unzip();
        let (columns, question) =
            Columns::new(periods(options, regions), &options.above, &options.stats);
        let profile = rules.build(intervals, question.refine(axis)).map_err(errors::of_building)?;
        Judge { options, layout: &layout, signs: &signs, profile: &profile }
            .judge(&question, notes);
        let study = Self {
            options,
            quantity,
            labels: labels.unwrap_or_default(),
            columns,
            profile,
            suspects,
        };
        Ok((study, if layout.is_bed { question.apart() } else { question }))
    }

    pub fn answer(&self, question: Question, notes: &mut Notes) -> Result<Answer<'_>> {
        let Self { options, profile, suspects, .. } = self;
        let answer = profile.ask(question).map_err(|error| {
            if let Error::FarTimes(all) = &error {
                all.iter().for_each(|far| refusals::far(far, suspects, options, notes));
            }
            errors::of_asking(error, profile, options)
        })?;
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
