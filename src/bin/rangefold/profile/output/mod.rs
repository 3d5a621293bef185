//! Shows a profile: as rows of text, or as a plot.

mod cell;
mod plot;
mod sheet;
mod target;

pub use target::check_plot_path;

use super::options::{Format, Options};
use super::study::{Findings, Report};
use crate::streams;
use anyhow::Result;
use cell::Cell;
use rangefold::profile::front::{outcome_cells, outcome_columns, By, Figure};
use sheet::Sheet;
use std::io::{self, IsTerminal};
use std::path::Path;

pub fn plot(report: &Report, path: &Path) -> Result<()> {
    target::save(&plot::draw(report)?, path)
}

pub fn print(Report { options, findings, .. }: &Report) -> Result<()> {
    match findings {
        Findings::Load { by, columns, labels, answer } => {
            print_sheet(options, by, columns.all(), |sheet| {
                columns.try_for_each(answer, |group, region, figures| {
                    let label =
                        region.and_then(|region| labels.get(region)).map(|label| Cell::Name(label));
                    let groups = answer.keys(group).iter().map(Cell::from);
                    sheet
                        .write(groups.chain(figures.iter().copied().map(Cell::Figure)).chain(label))
                })
            })
        }
        Findings::WhatIf { demand, outcomes } => {
            let (columns, keys) =
                (outcome_columns(options.when_full()), Vec::from_iter(demand.keys()));
            print_sheet(options, demand.columns(), &columns, |sheet| {
                outcomes.iter().try_for_each(|outcome| {
                    let figures =
                        outcome_cells(outcome, demand.axis()).into_iter().take(columns.len());
                    sheet.write(
                        keys[outcome.group].iter().map(Cell::from).chain(figures.map(Cell::Figure)),
                    )
                })
            })
        }
    }
}

fn print_sheet(
    options: &Options,
    by: &[By],
    figures: &[(String, Figure)],
    write_rows: impl FnOnce(&mut Sheet) -> io::Result<()>,
) -> Result<()> {
    let (groups, figures) =
        (by.iter().map(By::name), figures.iter().map(|(name, _)| name.as_str()));
    let names: Vec<_> =
        groups.chain(figures).chain(options.label.iter().map(|_| "label")).collect();
    streams::print(|stdout| {
        let on_terminal = stdout.is_terminal();
        let format =
            options.format.unwrap_or(if on_terminal { Format::Table } else { Format::Csv });
        let mut sheet = Sheet::new(format, &names, on_terminal, stdout)?;
        write_rows(&mut sheet)?;
        sheet.finish()
    })
}
