//! From records to intervals, with their window and the regions.

mod cells;
mod columns;
mod convention;
mod files;
mod reader;
mod regions;
mod rows;
mod signs;
mod suspects;

pub use regions::Regions;
pub use signs::Signs;
pub use suspects::Suspects;

use super::notation::Mark;
use super::notes::Notes;
use super::options::Options;
use super::records::{Layout, Role};
use anyhow::{anyhow, ensure, Result};
use cells::Cells;
use files::Gathered;
use indicatif::ProgressBar;
use rangefold::profile::front::quoted;
use rangefold::profile::front::Rules;
use rangefold::profile::{Axis, Fixed, Intervals};
use rows::Rows;

pub struct Data {
    /// What messages call the files.
    pub name: String,
    pub naming: Naming,
    pub axis: Axis,
    pub source: Source,
    pub intervals: Intervals,
    /// Those that the first file with rows was read by.
    pub rules: Rules,
    pub regions: Option<Regions>,
}

/// What a plot may call things.
pub struct Naming {
    /// What the level counts, in the file's words.
    pub quantity: String,
    /// Whether that is the name of the weights' column.
    pub is_weight: bool,
    /// Whether the times, or the options, name a zone. Otherwise UTC only stands in for one.
    pub has_zone: bool,
}

/// What is still known of the files once their rows are intervals.
pub struct Source {
    /// That of the first file with rows.
    pub layout: Layout,
    pub signs: Signs,
    pub suspects: Suspects,
    pub has_rows: bool,
}

pub fn read(options: &Options, progress: &ProgressBar, notes: &mut Notes) -> Result<Data> {
    let Gathered { name, columns, names, rows, mut signs, suspects } =
        files::read(options, progress, notes)?;
    let Rows { cells, rules, .. } = rows;
    let (axis, layout) = (cells.axis.clone(), cells.layout.clone());
    notes.add_if(
        matches!(axis, Axis::Clock),
        "the times have no date, so they lie on one day that wraps round",
    );
    let naming = Naming {
        quantity: quantity(&layout),
        is_weight: layout.name(Role::Weight).is_some(),
        has_zone: options.tz.is_some() || !signs.marks.is_local,
    };
    let [from, to] = window(cells, &mut signs)?;
    let regions = options
        .regions
        .as_ref()
        .map(|path| regions::read(path, &axis, options, progress, notes))
        .transpose()?;

    let intervals = columns.finish(names, layout.columns.groups.len(), notes);
    if let Some(regions) = &regions {
        signs.marks.add(&regions.signs.marks);
        signs.with_offsets.add(&regions.signs.with_offsets);
        signs.short.add(&regions.signs.short);
    }
    let source = Source { layout, signs, suspects, has_rows: !intervals.is_empty() };
    Ok(Data { name, naming, axis, source, intervals: intervals.within(from, to), rules, regions })
}

fn quantity(layout: &Layout) -> String {
    match (layout.name(Role::Weight), layout.columns.tag) {
        (Some(weight), _) => weight.to_owned(),
        (None, Some(tag)) => {
            format!("Distinct {}", layout.names.get(tag).map_or("values", String::as_str))
        }
        (None, None) if layout.is_bed => "Coverage".to_owned(),
        (None, None) => "Load".to_owned(),
    }
}

/// `--from` and `--to`, read as the file's cells were.
fn window(mut cells: Cells, signs: &mut Signs) -> Result<[Option<Fixed>; 2]> {
    let options = cells.options;
    (cells.is_lenient, cells.marks) = (true, Default::default());
    let mut bound = |flag: &str, text: &Option<String>| {
        let Some(text) = text else { return Ok(None) };
        let moment = cells.position(text.trim(), None).or_else(|fault| {
            // A file of decimal commas does not take the point from the command line.
            cells.evidence.mark.settled = Some(Mark::Point);
            cells.position(text.trim(), None).or(Err(fault))
        });
        moment
            .map(|moment| Some(moment.at()))
            .map_err(|fault| anyhow!("{flag} {}: {}", quoted(text), fault.cause()))
    };
    let window = [bound("--from", &options.from)?, bound("--to", &options.to)?];
    if let [Some(from), Some(to)] = window {
        ensure!(from < to, "the window is empty: --from must come before --to");
    }
    signs.marks.add(&cells.marks);
    Ok(window)
}
