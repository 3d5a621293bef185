//! Puts the options' question to the library.

mod errors;
mod refusals;

use super::intervals::{Data, Naming};
use super::notes::Notes;
use super::options::Options;
use anyhow::Result;
use rangefold::profile::front::{By, Columns};
use rangefold::profile::{Answer, Demand, During, Intervals, Outcome, Periods, Profile, Question};
use refusals::Judge;

/// What was found, with what the files and the options call its parts.
pub struct Report<'a> {
    pub options: &'a Options,
    pub naming: Naming,
    pub findings: Findings<'a>,
}

#[expect(clippy::large_enum_variant, reason = "a run has only one")]
pub enum Findings<'a> {
    /// The `labels` are those of the regions, if `--label` asks.
    Load {
        by: &'a [By],
        columns: Columns,
        labels: Vec<String>,
        answer: Answer<'a>,
    },
    WhatIf {
        demand: Demand,
        outcomes: Vec<Outcome>,
    },
}

/// An answer borrows its profile, which is left in `store`.
pub fn load<'a>(
    data: Data,
    options: &'a Options,
    store: &'a mut Option<Profile>,
    notes: &mut Notes,
) -> Result<Report<'a>> {
    let Data { naming, axis, source, intervals, rules, regions, .. } = data;
    let (regions, labels) = regions.map(|regions| (regions.intervals, regions.labels)).unzip();
    let (columns, question) = question(options, regions);
    let question = if source.layout.is_bed { question.apart() } else { question };
    let profile = rules.build(intervals, question.refine(axis)).map_err(errors::of_building)?;
    let profile = &*store.insert(profile);

    let judge = Judge { options, source: &source, axis: profile.axis(), extent: profile.extent() };
    judge.judge(profile.notes(), |offset| question.is_moved_by(offset), notes);
    let answer = profile.ask(question).map_err(|error| judge.explain(error, notes))?;
    notes.pass_on(answer.notes());
    let labels = labels.unwrap_or_default();
    let findings = Findings::Load { by: profile.columns(), columns, labels, answer };
    Ok(Report { options, naming, findings })
}

pub fn what_if<'a>(data: Data, options: &'a Options, notes: &mut Notes) -> Result<Report<'a>> {
    let Data { naming, axis, source, intervals, rules, .. } = data;
    let demand = rules.demand(intervals, axis).map_err(errors::of_building)?;
    let demand = if source.layout.is_bed { demand.apart() } else { demand };

    let judge = Judge { options, source: &source, axis: demand.axis(), extent: demand.extent() };
    judge.judge(demand.notes(), |_| false, notes);
    let outcomes = demand.what_if(&options.capacity, options.when_full());
    let outcomes = outcomes.map_err(|error| judge.explain(error, notes))?;
    Ok(Report { options, naming, findings: Findings::WhatIf { demand, outcomes } })
}

fn question(options: &Options, regions: Option<Intervals>) -> (Columns, Question) {
    let &Options { every, cycle, episodes, merge, min_length, steps, .. } = options;
    let periods = match (cycle, every, regions) {
        (Some(cycle), Some(step), _) => Periods::Cycle(cycle, step),
        (_, Some(step), _) => Periods::Every(step),
        (.., Some(regions)) => Periods::Regions(regions),
        _ if episodes => Periods::Episodes { merge, min_length },
        _ if steps => Periods::Steps,
        _ => Periods::Whole,
    };
    let (columns, question) = Columns::new(periods, &options.above, &options.stats);
    let hours = Vec::from_iter(options.during.iter().map(|hours| hours.value.clone()));
    (columns, if hours.is_empty() { question } else { question.during(During::Hours(hours)) })
}
