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
use rangefold::profile::{Answer, Figure};
use sheet::Sheet;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::Path;

/// A study, and its answer.
pub struct Report<'a> {
    pub study: &'a Study<'a>,
    pub answer: Answer<'a>,
}

pub fn plot(report: &Report, path: &Path) -> Result<()> {
    target::save(&plot::draw(report)?, path)
}

pub fn print(report: &Report) -> Result<()> {
    let (options, columns) = (report.study.options, columns(report.study));
    streams::print(|stdout| {
        let on_terminal = stdout.is_terminal();
        let format =
            options.format.unwrap_or(if on_terminal { Format::Table } else { Format::Csv });
        let mut sheet = Sheet::new(format, &columns, on_terminal, stdout)?;
        if options.steps {
            steps(report, &mut sheet)?;
        } else {
            statistics(report, columns.len(), &mut sheet)?;
        }
        sheet.finish()
    })
}

fn columns(study: &Study) -> Vec<String> {
    let options = study.options;
    let group = |place| if place == 1 { "group".to_owned() } else { format!("group_{place}") };
    let mut columns: Vec<String> = (1..=study.groups.name_count).map(group).collect();
    let usual: &[&str] =
        if options.steps { &["level"] } else { &["min", "max", "max_at", "mean", "stddev"] };
    columns.extend(["start", "end"].iter().chain(usual).map(|&name| name.to_owned()));
    match &options.above[..] {
        [_] => columns.push("above".to_owned()),
        all => columns.extend(all.iter().map(|threshold| format!("above_{}", threshold.text))),
    }
    columns.extend(options.stats.iter().map(|stat| stat.text.clone()));
    columns.extend(options.label.iter().map(|_| "label".to_owned()));
    columns
}

/// The cells that say where a row is.
fn place<'a>(report: &'a Report, group: usize, span: Range<i64>) -> Vec<Cell<'a>> {
    let end = |end| match report.study.options.cycle {
        Some(cycle) => Cell::Slot(end, cycle),
        None => Cell::Position(end, report.answer.axis()),
    };
    report
        .study
        .groups
        .names(group)
        .map(Cell::Name)
        .chain([span.start, span.end].map(end))
        .collect()
}

fn steps(report: &Report, sheet: &mut Sheet) -> io::Result<()> {
    for (group, series) in report.answer.series().enumerate() {
        for (span, level) in series.steps() {
            let mut cells = place(report, group, span);
            cells.push(Cell::Exact(level));
            sheet.write(&cells)?;
        }
    }
    Ok(())
}

fn statistics(report: &Report, width: usize, sheet: &mut Sheet) -> io::Result<()> {
    report.answer.rows().try_for_each(|row| {
        let mut cells = place(report, row.group, row.span);
        if let Some(found) = row.statistics {
            let max_at = Cell::Position(found.max_at, report.answer.axis());
            cells.extend([Cell::Exact(found.min), Cell::Exact(found.max), max_at]);
            cells
                .extend([found.mean, found.stddev].into_iter().chain(found.above).map(Cell::Float));
            cells.extend(found.more.into_iter().map(|figure| match figure {
                Figure::Exact(number) => Cell::Exact(number),
                Figure::Float(number) => Cell::Float(number),
            }));
        }
        let region = report.study.regions.as_ref().zip(row.region);
        let label = region.and_then(|(regions, number)| regions[number].label.as_deref());
        cells.resize_with(width - usize::from(label.is_some()), || Cell::Missing);
        cells.extend(label.map(Cell::Name));
        sheet.write(&cells)
    })
}
