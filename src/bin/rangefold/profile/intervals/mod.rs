//! From records to intervals, with their window and the regions.

mod cells;
mod columns;
mod convention;
mod files;
mod moment;
mod reader;
mod regions;
mod rows;

pub use regions::Region;

use super::doubts;
use super::notation::Mark;
use super::notes::{quoted, Notes};
use super::options::Options;
use super::records::{Layout, Role};
use anyhow::{anyhow, ensure, Result};
use cells::Cells;
use files::{note_lookalikes, Gathered};
use indicatif::ProgressBar;
use rangefold::profile::{Axis, Fixed, Intervals};

pub struct Data {
    /// What messages call the files.
    pub name: String,
    /// What the level counts, in the file's words.
    pub quantity: String,
    pub axis: Axis,
    pub is_bed: bool,
    pub intervals: Intervals,
    /// How many names each group has.
    pub name_count: usize,
    /// Each group's names with `SEPARATOR` between them, in order.
    pub groups: Vec<String>,
    pub regions: Option<Vec<Region>>,
}

pub fn read(options: &Options, progress: &ProgressBar, notes: &mut Notes) -> Result<Data> {
    let Gathered { name, columns, names, cells, signs } = files::read(options, progress, notes)?;
    let (axis, layout) = (cells.axis.clone(), cells.layout.clone());
    notes.add_if(matches!(axis, Axis::Clock), "the times have no date, so they lie on one day that wraps round; if dates have columns of their own, repeat --start and --end");
    let [from, to] = window(cells)?;
    let regions = options
        .regions
        .as_ref()
        .map(|path| regions::read(path, &axis, options, progress, notes))
        .transpose()?;

    let name_count = layout.columns.groups.len();
    let (intervals, groups) = columns.finish((name_count > 0).then_some(names));
    note_lookalikes(groups.iter(), "groups", notes);
    doubts::note_signs(signs, options, notes);
    Ok(Data {
        name,
        quantity: quantity(&layout),
        axis,
        is_bed: layout.is_bed,
        intervals: intervals.within(from, to),
        name_count,
        groups,
        regions,
    })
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
fn window(mut cells: Cells) -> Result<[Option<Fixed>; 2]> {
    let options = cells.options;
    cells.is_lenient = true;
    let mut bound = |flag: &str, text: &Option<String>| {
        let Some(text) = text else { return Ok(None) };
        let moment = cells.position(text.trim(), None).or_else(|fault| {
            // A file of decimal commas does not take the point from the command line.
            cells.evidence.mark.settled = Some(Mark::Point);
            cells.position(text.trim(), None).or(Err(fault))
        });
        moment
            .map(|moment| Some(moment.at))
            .map_err(|fault| anyhow!("{flag} {}: {}", quoted(text), fault.cause()))
    };
    let window = [bound("--from", &options.from)?, bound("--to", &options.to)?];
    if let [Some(from), Some(to)] = window {
        ensure!(from.is_before(to), "the window is empty: --from must come before --to");
    }
    Ok(window)
}
