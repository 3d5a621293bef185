//! The file of `--regions`.

use super::cells::Cells;
use super::columns::grouping;
use super::reader::Reader;
use super::rows::{Interval, Rows};
use super::signs::Signs;
use crate::profile::notes::Notes;
use crate::profile::options::Options;
use crate::profile::records::{File, Findings, Role, Wanted};
use anyhow::Result;
use indicatif::ProgressBar;
use rangefold::profile::front::Rules;
use rangefold::profile::{Axis, Intervals};
use std::path::Path;

pub struct Regions {
    /// Those of BED are grouped by chromosome.
    pub intervals: Intervals,
    /// One for each, if `--label` asks.
    pub labels: Vec<String>,
    pub signs: Signs,
}

/// In the file's order.
pub fn read(
    path: &Path,
    axis: &Axis,
    options: &Options,
    progress: &ProgressBar,
    notes: &mut Notes,
) -> Result<Regions> {
    let mut file = File::open(path, &Wanted::in_regions(options), options, progress)?;
    (file.layout.columns[Role::Weight], file.parts) = (None, None);
    let (name, mut found) = (file.name.clone(), Vec::new());
    let mut cells = Cells::new(axis.clone(), file.layout.clone(), options);
    cells.is_lenient = true;
    let mut reader =
        Reader::new(name.clone(), Rows::new(cells, Rules::of_regions(axis.clone())), false);
    let mut take = |origin, interval: Interval| found.push((origin, interval));
    let Findings { groups, tags, .. } = reader.read_file(file, &mut take)?;
    reader.finish(&[], take)?;

    found.sort_by_key(|(origin, _)| origin.line);
    let mut intervals: Intervals = found.iter().map(|&(_, interval)| interval).collect();
    let origins = found.iter().map(|(origin, _)| origin);
    let labels = origins.clone().filter_map(|origin| tags.get(origin.tag).cloned()).collect();
    if !groups.is_empty() && !found.is_empty() {
        intervals =
            intervals.grouped(grouping(groups, 1, origins.map(|origin| origin.group).collect()));
    }
    notes.add_about(Some(&name), reader.notes);
    Ok(Regions { intervals, labels, signs: reader.signs })
}
