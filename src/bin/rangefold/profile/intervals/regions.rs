//! The file of `--regions`.

use super::cells::Cells;
use super::reader::Reader;
use super::rows::{Ending, Interval, Rows};
use crate::profile::notes::Notes;
use crate::profile::options::{Absent, Options};
use crate::profile::records::{File, Findings, Origin, Role, Wanted};
use crate::profile::time::DAY;
use anyhow::{bail, Result};
use indicatif::ProgressBar;
use rangefold::profile::{Axis, Fixed, Span};
use std::ops::Range;
use std::path::Path;

pub struct Region {
    /// A BED region's chromosome.
    pub group: Option<String>,
    pub label: Option<String>,
    pub span: Range<Fixed>,
}

/// In the file's order.
pub fn read(
    path: &Path,
    axis: &Axis,
    options: &Options,
    progress: &ProgressBar,
    notes: &mut Notes,
) -> Result<Vec<Region>> {
    let mut file = File::open(path, &Wanted::in_regions(options), options, progress)?;
    file.layout.columns[Role::Weight] = None;
    let (name, mut found) = (file.name.clone(), Vec::new());
    let mut cells = Cells::new(axis.clone(), file.layout.clone(), options);
    cells.is_lenient = true;
    let mut reader = Reader::new(
        name.clone(),
        Rows::new(cells, Ending::Exclusive, [Some(Absent::Open), None]),
        false,
    );
    let mut take = |origin, interval: Interval| found.push((origin, interval.span));
    let Findings { groups, tags, .. } = reader.read_file(file, &mut take)?;
    let own_notes = reader.finish(&[], take)?;

    found.sort_by_key(|(origin, _)| origin.line);
    let region = |(Origin { line, group, tag }, span)| match span {
        Span::Closed(_, end) if matches!(axis, Axis::Clock) && end.digits > DAY => {
            bail!("{name}:{line}: a region cannot pass midnight; give its two parts")
        }
        Span::Closed(start, end) => Ok(Region {
            group: groups.get(group).cloned(),
            label: tags.get(tag).cloned(),
            span: start..end,
        }),
        Span::NoEnd(_) | Span::NoDuration(_) => bail!("{name}:{line}: a region needs an end"),
        Span::NoStart(_) | Span::Throughout => bail!("{name}:{line}: a region needs a start"),
    };
    let regions = found.into_iter().map(region).collect::<Result<_>>()?;
    notes.add_about(Some(&name), own_notes);
    Ok(regions)
}
