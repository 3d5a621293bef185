//! Shows a profile: as rows of text, or as a plot.

mod cell;
mod plot;
mod sheet;
mod target;

pub use target::check_plot_path;

use super::levels::{Group, Profile};
use super::options::{Format, Options};
use crate::streams;
use anyhow::Result;
use cell::Cell;
use sheet::Sheet;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::Path;

pub fn plot(profile: &Profile, options: &Options, path: &Path) -> Result<()> {
    target::save(&plot::draw(profile, options.every.is_some())?, path)
}

pub fn print(profile: &Profile, options: &Options) -> Result<()> {
    let mut columns = Vec::from_iter(profile.grouped.then_some("group"));
    columns.extend(["start", "end"]);
    if options.steps {
        columns.push("level");
    } else {
        columns.extend(["min", "max", "max_at", "mean", "stddev"]);
        columns.extend(options.above.map(|_| "above"));
    }
    streams::print(|stdout| {
        let on_terminal = stdout.is_terminal();
        let format =
            options.format.unwrap_or(if on_terminal { Format::Table } else { Format::Csv });
        let mut sheet = Sheet::new(format, &columns, on_terminal, stdout)?;
        if options.steps {
            steps(profile, &mut sheet)?;
        } else {
            statistics(profile, &mut sheet)?;
        }
        sheet.finish()
    })
}

/// The cells that say where a row is.
fn place<'a>(profile: &'a Profile, group: &'a Group, span: &Range<i64>) -> Vec<Cell<'a>> {
    let name = profile.grouped.then_some(Cell::Name(&group.name));
    name.into_iter()
        .chain([span.start, span.end].map(|end| Cell::Position(end, &profile.axis)))
        .collect()
}

fn steps(profile: &Profile, sheet: &mut Sheet) -> io::Result<()> {
    for group in &profile.groups {
        for (span, level) in profile.level(group).steps() {
            let mut row = place(profile, group, &span);
            row.push(Cell::Exact(level));
            sheet.write(row)?;
        }
    }
    Ok(())
}

fn statistics(profile: &Profile, sheet: &mut Sheet) -> io::Result<()> {
    profile.each_row(|group, level, span| {
        let mut row = place(profile, group, &span);
        if let Some(found) = level.statistics(span) {
            let max_at = Cell::Position(found.max_at, &profile.axis);
            row.extend([Cell::Exact(found.min), Cell::Exact(found.max), max_at]);
            row.extend([found.mean, found.stddev].into_iter().chain(found.above).map(Cell::Float));
        }
        sheet.write(row)
    })
}
