//! Shows a profile: as rows of text, or as a plot.

mod plot;
mod sheet;

pub use plot::{check_plot_path, plot};
pub use sheet::Format;

use super::plan::Profile;
use super::Options;
use crate::streams;
use anyhow::Result;
use sheet::Cell;
use std::io::{BufWriter, IsTerminal};

pub fn print(profile: &Profile, options: &Options) -> Result<()> {
    let mut columns = vec!["group", "start", "end"];
    let position = |position| Cell::Position(position, &profile.axis);
    let rows: Box<dyn Iterator<Item = Vec<Cell>>> = if options.steps {
        columns.push("level");
        Box::new(profile.groups.iter().flat_map(|group| {
            group.level.steps().map(|(span, level)| {
                vec![
                    Cell::Name(&group.name),
                    position(span.start),
                    position(span.end),
                    Cell::Exact(level),
                ]
            })
        }))
    } else {
        columns.extend(["min", "max", "max_at", "mean", "stddev"]);
        columns.extend(options.above.map(|_| "above"));
        let width = columns.len();
        Box::new(profile.rows().map(move |(group, span)| {
            let mut row = Vec::with_capacity(width);
            row.extend([Cell::Name(&group.name), position(span.start), position(span.end)]);
            if let Some(found) = group.level.statistics(span) {
                row.extend([
                    Cell::Exact(found.min),
                    Cell::Exact(found.max),
                    position(found.max_at),
                ]);
                row.extend(
                    [found.mean, found.stddev].into_iter().chain(found.above).map(Cell::Float),
                );
            }
            row.resize_with(width, || Cell::Missing);
            row
        }))
    };
    streams::print(|stdout| {
        let on_terminal = stdout.is_terminal();
        let format =
            options.format.unwrap_or(if on_terminal { Format::Table } else { Format::Csv });
        let sheet =
            sheet::Sheet { columns: &columns, first: usize::from(!profile.grouped), on_terminal };
        sheet.write(format, rows, BufWriter::with_capacity(1 << 16, stdout))
    })
}
