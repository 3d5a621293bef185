//! From records to intervals, on one axis with the window, the step and the regions.

mod cells;
mod convention;
mod files;
mod moment;
mod numbers;
mod reader;
mod regions;
mod rows;
mod table;

pub use regions::Region;
pub use table::{reach, Group, Table};

use super::axis::Axis;
use super::doubts;
use super::notation::{Fixed, Mark, Step};
use super::notes::{quoted, Notes};
use super::options::Options;
use super::records::{Layout, Role};
use anyhow::{anyhow, ensure, Result};
use cells::Cells;
use files::{note_lookalikes, Gathered};
use indicatif::ProgressBar;
use numbers::common_places;

pub struct Data {
    /// What messages call the files.
    pub name: String,
    /// What the level counts, in the file's words.
    pub quantity: String,
    pub axis: Axis,
    pub is_bed: bool,
    /// How many names each group has.
    pub name_count: usize,
    pub table: Table,
    pub groups: Vec<Group>,
    /// `--from` and `--to`.
    pub window: [Option<i64>; 2],
    /// `--every`. A number is in the axis's units.
    pub step: Option<Step>,
    pub regions: Option<Vec<Region>>,
}

pub fn read(options: &Options, progress: &ProgressBar, notes: &mut Notes) -> Result<Data> {
    let Gathered { name, unsorted, names, cells, signs } = files::read(options, progress, notes)?;
    let (mut axis, layout) = (cells.axis.clone(), cells.layout.clone());
    notes.add_if(matches!(axis, Axis::Clock), "the times have no date, so they lie on one day that wraps round; if dates have columns of their own, repeat --start and --end");
    let window = window(cells)?;
    let regions = options
        .regions
        .as_ref()
        .map(|path| regions::read(path, &axis, options, progress, notes))
        .transpose()?;

    let step = match options.every {
        Some(Step::Number(len)) if axis.is_numbers() => Some(len),
        _ => None,
    };
    let in_regions =
        regions.iter().flatten().flat_map(|region| [region.span.start, region.span.end]);
    let [wanted, places] = common_places(
        unsorted.positions().chain(window.into_iter().flatten()).chain(step).chain(in_regions),
    );
    notes.add_if(
        places < wanted,
        format_args!("positions were rounded to {places} decimal places, to fit in 64 bits"),
    );
    if axis.is_numbers() {
        axis = Axis::Numbers { places };
    }
    let units = |position: Fixed| position.units(places).unwrap_or_default();
    let region = |Region { group, label, span }: Region<Fixed>| Region {
        group,
        label,
        span: units(span.start)..units(span.end),
    };
    let name_count = layout.columns.groups.len();
    let (table, groups) =
        unsorted.sort((name_count > 0).then_some(names), &axis, options.every.is_some());
    note_lookalikes(groups.iter().map(|group| &group.name), "groups", notes);
    doubts::note_times(table.closed(), &axis, layout.is_bed, signs, options, notes);
    Ok(Data {
        name,
        quantity: quantity(&layout),
        axis,
        is_bed: layout.is_bed,
        name_count,
        table,
        groups,
        window: window.map(|end| end.map(units)),
        step: step.map(|len| Step::Number(units(len).max(1).into())).or(options.every),
        regions: regions.map(|regions| regions.into_iter().map(region).collect()),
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
