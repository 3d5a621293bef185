//! The file of `--regions`.

use super::cells::Cells;
use super::reader::read_all;
use super::rows::{Ending, Rows, Span};
use crate::profile::axis::Axis;
use crate::profile::notation::{Fixed, DAY};
use crate::profile::notes::Notes;
use crate::profile::options::{NoStart, Options};
use crate::profile::records::{File, Wanted, WEIGHT};
use anyhow::{bail, Result};
use indicatif::ProgressBar;
use std::ops::Range;
use std::path::Path;

pub struct Region<T = i64> {
    /// A BED region's chromosome.
    pub group: Option<String>,
    pub span: Range<T>,
}

/// In the file's order.
pub fn read(
    path: &Path,
    axis: &Axis,
    options: &Options,
    progress: &ProgressBar,
    notes: &mut Notes,
) -> Result<Vec<Region<Fixed>>> {
    let mut file = File::open(path, &Wanted::default(), options, progress)?;
    file.layout.columns[WEIGHT] = None;
    let (name, layout, mut own_notes, mut found) =
        (file.name.clone(), file.layout.clone(), Notes::default(), Vec::new());
    let mut cells = Cells::new(axis, &layout, options);
    cells.is_lenient = true;
    let mut rows = Rows::new(cells, Ending::Exclusive, Some(NoStart::Open));
    let names = read_all(file, &mut rows, false, &mut own_notes, |row, interval| {
        found.push((row.line, row.group, interval.span));
    })?;

    found.sort_by_key(|&(line, ..)| line);
    let region = |(line, group, span): (u64, usize, Span)| match span {
        Span::Closed(_, end) if matches!(axis, Axis::Clock) && end.digits > DAY => {
            bail!("{name}:{line}: a region cannot pass midnight; give its two parts")
        }
        Span::Closed(start, end) => {
            Ok(Region { group: names.get(group).cloned(), span: start..end })
        }
        Span::NoEnd(_) => bail!("{name}:{line}: a region needs an end"),
        Span::NoStart(_) => bail!("{name}:{line}: a region needs a start"),
    };
    let regions = found.into_iter().map(region).collect::<Result<_>>()?;
    notes.add_about(&name, own_notes);
    Ok(regions)
}
