//! Shows a profile: as rows of text, or as a plot.

mod cell;
mod plot;
mod sheet;
mod target;

pub use target::check_plot_path;

use super::options::Format;
use super::study::Study;
use crate::streams;
use anyhow::Result;
use cell::Cell;
use rangefold::profile::Answer;
use sheet::Sheet;
use std::io::IsTerminal;
use std::path::Path;

/// A study, and its answer.
pub struct Report<'a> {
    pub study: &'a Study<'a>,
    pub answer: Answer<'a>,
}

pub fn plot(report: &Report, path: &Path) -> Result<()> {
    target::save(&plot::draw(report)?, path)
}

pub fn print(Report { study, answer }: &Report) -> Result<()> {
    let Study { options, labels, columns, profile, .. } = study;
    let groups = profile.columns().iter().map(|by| by.name());
    let figures = columns.all().iter().map(|(name, _)| name.as_str());
    let names: Vec<_> =
        groups.chain(figures).chain(options.label.iter().map(|_| "label")).collect();
    streams::print(|stdout| {
        let on_terminal = stdout.is_terminal();
        let format =
            options.format.unwrap_or(if on_terminal { Format::Table } else { Format::Csv });
        let mut sheet = Sheet::new(format, &names, on_terminal, stdout)?;
        columns.try_for_each(answer, |group, region, figures| {
            let label = region.and_then(|region| labels.get(region)).map(|label| Cell::Name(label));
            let groups = answer.keys(group).iter().map(Cell::from);
            sheet.write(groups.chain(figures.iter().copied().map(Cell::Figure)).chain(label))
        })?;
        sheet.finish()
    })
}
