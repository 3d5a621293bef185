//! Shows a profile: as rows of text, or as a plot.

mod cell;
mod plot;
mod sheet;
mod target;

pub use target::check_plot_path;

use super::levels::{Figure, Group, Profile};
use super::options::Format;
use crate::streams;
use anyhow::Result;
use cell::Cell;
use sheet::Sheet;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::Path;

pub fn plot(profile: &Profile, path: &Path) -> Result<()> {
    target::save(&plot::draw(profile)?, path)
}

pub fn print(profile: &Profile) -> Result<()> {
    let (options, columns) = (profile.options, columns(profile));
    streams::print(|stdout| {
        let on_terminal = stdout.is_terminal();
        let format =
            options.format.unwrap_or(if on_terminal { Format::Table } else { Format::Csv });
        let mut sheet = Sheet::new(format, &columns, on_terminal, stdout)?;
        if options.steps {
            steps(profile, &mut sheet)?;
        } else {
            statistics(profile, columns.len(), &mut sheet)?;
        }
        sheet.finish()
    })
}

fn columns(profile: &Profile) -> Vec<String> {
    let options = profile.options;
    let group = |place| if place == 1 { "group".to_owned() } else { format!("group_{place}") };
    let mut columns: Vec<String> = (1..=profile.name_count).map(group).collect();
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
fn place<'a>(profile: &'a Profile, group: &'a Group, span: Range<i64>) -> Vec<Cell<'a>> {
    let end = |end| match profile.options.cycle {
        Some(cycle) => Cell::Slot(end, cycle),
        None => Cell::Position(end, &profile.axis),
    };
    group.names(profile.name_count).map(Cell::Name).chain([span.start, span.end].map(end)).collect()
}

fn steps(profile: &Profile, sheet: &mut Sheet) -> io::Result<()> {
    for group in &profile.groups {
        for (span, level) in profile.level(group).steps() {
            let mut row = place(profile, group, span);
            row.push(Cell::Exact(level));
            sheet.write(&row)?;
        }
    }
    Ok(())
}

fn statistics(profile: &Profile, width: usize, sheet: &mut Sheet) -> io::Result<()> {
    profile.each_row(|group, (span, found), label| {
        let mut row = place(profile, group, span);
        if let Some(found) = found {
            let max_at = Cell::Position(found.max_at, &profile.axis);
            row.extend([Cell::Exact(found.min), Cell::Exact(found.max), max_at]);
            row.extend([found.mean, found.stddev].into_iter().chain(found.above).map(Cell::Float));
            row.extend(found.more.into_iter().map(|figure| match figure {
                Figure::Exact(number) => Cell::Exact(number),
                Figure::Float(number) => Cell::Float(number),
            }));
        }
        row.resize_with(width - usize::from(label.is_some()), || Cell::Missing);
        row.extend(label.map(Cell::Name));
        sheet.write(&row)
    })
}
