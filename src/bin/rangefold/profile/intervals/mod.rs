//! From records to intervals, on one axis with the window, the step and the regions.

mod cells;
mod convention;
mod moment;
mod numbers;
mod reader;
mod regions;
mod rows;
mod table;

pub use regions::Region;
pub use table::{reach, Group, Table};

use super::axis::Axis;
use super::notation::{Fixed, Kind, Mark, Step};
use super::notes::{quoted, Notes};
use super::options::Options;
use super::records::{File, Layout, Wanted, GROUP};
use anyhow::{anyhow, ensure, Result};
use cells::Cells;
use indicatif::ProgressBar;
use numbers::common_places;
use rows::{Ending, Rows};
use std::collections::HashMap;
use std::path::Path;
use table::Unsorted;
use unicode_normalization::UnicodeNormalization;

pub struct Data {
    pub name: String,
    pub axis: Axis,
    pub is_bed: bool,
    pub grouped: bool,
    pub table: Table,
    pub groups: Vec<Group>,
    /// `--from` and `--to`.
    pub window: [Option<i64>; 2],
    /// `--every`. A number is in the axis's units.
    pub step: Option<Step>,
    pub regions: Option<Vec<Region>>,
}

pub fn read(options: &Options, progress: &ProgressBar, notes: &mut Notes) -> Result<Data> {
    let stdin = Path::new("-");
    ensure!(
        options.file != stdin || options.regions.as_deref() != Some(stdin),
        "the intervals and the regions cannot both be standard input"
    );
    let file = File::open(&options.file, &Wanted::new(options), options, progress)?;
    let (name, layout) = (file.name.clone(), file.layout.clone());
    let mut axis = axis_of(&layout, options)?;
    let ending = match (&options.duration, options.inclusive_end) {
        (Some(_), _) => Ending::Duration,
        (None, true) => Ending::Inclusive,
        (None, false) => Ending::Exclusive,
    };

    let mut rows = Rows::new(Cells::new(&axis, &layout, options), ending, options.no_start);
    let (grouped, wraps) = (layout.columns[GROUP].is_some(), matches!(axis, Axis::Clock));
    let mut unsorted = Unsorted::default();
    let names = reader::read_all(file, &mut rows, options.skip_bad, notes, |row, interval| {
        unsorted.push(interval, grouped.then_some(row.group), wraps);
    })?;
    notes.add_if(wraps, "the times have no date, so they lie on one day that wraps round; if dates have columns of their own, repeat --start and --end");
    let window = window(rows.cells)?;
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
    let region = |Region { group, span }: Region<Fixed>| Region {
        group,
        span: units(span.start)..units(span.end),
    };
    let (table, groups) = unsorted.sort(grouped.then_some(names), places, options.every.is_some());
    note_lookalikes(&groups, notes);
    Ok(Data {
        name,
        axis,
        is_bed: layout.is_bed,
        grouped,
        table,
        groups,
        window: window.map(|end| end.map(units)),
        step: step.map(|len| Step::Number(units(len).max(1).into())).or(options.every),
        regions: regions.map(|regions| regions.into_iter().map(region).collect()),
    })
}

/// The options decide, or else the file, or else the window.
fn axis_of(layout: &Layout, options: &Options) -> Result<Axis> {
    let given = options
        .epoch
        .map(|_| Kind::Date)
        .or(options.time_format.as_ref().map(|format| format.kind));
    let of_window =
        || [&options.from, &options.to].into_iter().flatten().find_map(|end| Kind::of(end, None));
    Ok(match given.or(layout.kind).or_else(of_window) {
        Some(Kind::Date) => Axis::Time(options.tz.clone()),
        Some(Kind::Clock) => Axis::Clock,
        Some(Kind::Number) | None => {
            ensure!(
                options.duration_unit.is_none() || layout.kind.is_none(),
                "the starts are plain numbers, so --duration-unit needs --epoch or --time-format to make them times"
            );
            Axis::Numbers { places: 0 }
        }
    })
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

/// Two names may have been meant as one.
fn note_lookalikes(groups: &[Group], notes: &mut Notes) {
    let mut seen = HashMap::with_capacity(groups.len());
    for Group { name, .. } in groups {
        let plain = name.trim_end_matches('.').nfkc().collect::<String>().to_lowercase();
        if let Some(other) = seen.insert(plain.into_boxed_str(), name) {
            let (first, second) = (quoted(other), quoted(name));
            return notes
                .add(format_args!("{first} and {second} look alike, but are different groups"));
        }
    }
}
