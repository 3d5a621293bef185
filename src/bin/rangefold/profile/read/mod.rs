//! Reads intervals from files as people really have them.

mod cells;
mod dates;
mod layout;
mod notes;
mod records;
mod rows;
mod text;

pub use dates::DateOrder;
pub use layout::Column;

use super::axis::Axis;
use super::decimal::Decimal;
use super::Options;
use crate::streams::Source;
use anyhow::{anyhow, ensure, Context, Result};
use cells::{Cells, Fault};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use layout::{Layout, Roles};
use notes::Notes;
use rows::{Ending, Row, Rows};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;
use unicode_normalization::UnicodeNormalization;

/// A `Decimal` in half the room.
#[derive(Clone, Copy)]
pub struct Weight {
    digits: i64,
    pub places: u8,
}

impl Weight {
    pub fn decimal(self) -> Decimal {
        Decimal { digits: self.digits.into(), places: self.places.into() }
    }
}

#[derive(Default)]
pub struct Intervals {
    pub starts: Vec<i64>,
    /// `i64::MAX` where one is still open.
    pub ends: Vec<i64>,
    /// Empty if each is 1.
    pub weights: Vec<Weight>,
    /// From the first time seen to the last.
    pub extent: Option<Range<i64>>,
}

impl Intervals {
    pub fn reach(&mut self, span: Range<i64>) {
        let extent = self.extent.get_or_insert(span.clone());
        *extent = extent.start.min(span.start)..extent.end.max(span.end);
    }

    /// With `bucketed`, an open row reaches into the bucket that it starts, even on its edge.
    fn push(&mut self, row: Row, bucketed: bool) {
        self.reach(row.start..row.end.unwrap_or(row.start.saturating_add(bucketed.into())));
        if row.end != Some(row.start) {
            self.starts.push(row.start);
            self.ends.push(row.end.unwrap_or(i64::MAX));
            self.weights.extend(row.weight);
        }
    }
}

pub struct Data {
    pub name: String,
    pub axis: Axis,
    pub is_bed: bool,
    pub grouped: bool,
    /// Rows that are not grouped have the empty name.
    pub groups: BTreeMap<String, Intervals>,
    /// `--from` and `--to`.
    pub window: [Option<i64>; 2],
    pub notes: Notes,
}

pub struct Region {
    /// A BED region's chromosome.
    pub group: Option<String>,
    pub span: Range<i64>,
}

/// The intervals, and the regions if there are any.
pub fn read(options: &Options, progress: &ProgressBar) -> Result<(Data, Option<Vec<Region>>)> {
    let stdin = Path::new("-");
    ensure!(
        options.file != stdin || options.regions.as_deref() != Some(stdin),
        "the intervals and the regions cannot both be standard input"
    );
    let wanted = [
        &options.start,
        if options.duration.is_some() { &options.duration } else { &options.end },
        &options.weight,
        &options.by,
    ];
    let (name, layout, text) = open(&options.file, wanted.map(Clone::clone), progress)?;
    let dated_window =
        || [&options.from, &options.to].into_iter().flatten().any(|end| dates::resembles_date(end));
    let is_time = options.epoch.is_some() || layout.has_dates.unwrap_or_else(dated_window);
    let axis = if is_time { Axis::Time(options.tz.clone()) } else { Axis::Integers };
    let ending = match (&options.duration, options.inclusive_end) {
        (Some(_), _) => Ending::Duration,
        (None, true) => Ending::Inclusive,
        (None, false) => Ending::Exclusive,
    };

    let (mut cells, mut notes) = (Cells::new(axis.clone(), options), Notes::default());
    let rows = Rows {
        name: &name,
        layout: &layout,
        cells: &mut cells,
        notes: &mut notes,
        ending,
        skip_bad: options.skip_bad,
    };
    let (grouped, bucketed) = (layout.columns[3].is_some(), options.every.is_some());
    let (mut whole, mut groups) = (Intervals::default(), HashMap::<String, Intervals>::new());
    rows.read(text, |row| {
        if !grouped {
            return whole.push(row, bucketed);
        }
        let name = group_name(row.group);
        match groups.get_mut(&*name) {
            Some(group) => group.push(row, bucketed),
            None => groups.entry(name.into_owned()).or_default().push(row, bucketed),
        }
    })?;
    groups.extend((!grouped).then_some((String::new(), whole)));
    let groups: BTreeMap<_, _> = groups.into_iter().collect();
    (notes.rounded, notes.lookalikes) = (cells.rounded, lookalikes(groups.keys()));

    let mut bound = |flag: &str, text: &Option<String>| {
        let position = |text: &String| {
            cells.moment(text.as_bytes()).map_err(
                |(Fault::Bad(cause) | Fault::Unsettled(cause))| anyhow!("{flag} {text:?}: {cause}"),
            )
        };
        text.as_ref().map(position).transpose().map(|moment| moment.map(|moment| moment.first))
    };
    let window = [bound("--from", &options.from)?, bound("--to", &options.to)?];
    if let [Some(from), Some(to)] = window {
        ensure!(from < to, "the window is empty: --from must come before --to");
    }
    let regions = options
        .regions
        .as_deref()
        .map(|path| read_regions(path, Cells::new(axis.clone(), options), progress))
        .transpose()?;
    Ok((Data { name, axis, is_bed: layout.is_bed, grouped, groups, window, notes }, regions))
}

/// An accent is the same letter whether it is stored as one character or two.
fn group_name(cell: &[u8]) -> Cow<'_, str> {
    let padding = [' ', '\u{a0}'];
    match text::decode(cell) {
        Cow::Borrowed(name) if name.is_ascii() => name.trim_matches(padding).into(),
        name => name.trim_matches(padding).nfc().collect(),
    }
}

/// Two names that may have been meant as one.
fn lookalikes<'a>(mut names: impl Iterator<Item = &'a String>) -> Option<[String; 2]> {
    let mut seen = HashMap::new();
    names.find_map(|name| {
        let plain = name.trim_end_matches('.').nfkc().collect::<String>().to_lowercase();
        Some([seen.insert(plain, name)?.clone(), name.clone()])
    })
}

fn read_regions(path: &Path, mut cells: Cells, progress: &ProgressBar) -> Result<Vec<Region>> {
    let (name, layout, text) = open(path, Roles::default(), progress)?;
    let rows = Rows {
        name: &name,
        layout: &layout,
        cells: &mut cells,
        notes: &mut Notes::default(),
        ending: Ending::Exclusive,
        skip_bad: false,
    };
    let mut found = Vec::new();
    rows.read(text, |row| {
        found.push((
            row.line,
            row.start,
            row.end,
            layout.is_bed.then(|| group_name(row.group).into_owned()),
        ))
    })?;
    found.sort_by_key(|&(line, ..)| line);
    let region = |(line, start, end, group): (u64, i64, Option<i64>, _)| {
        Ok(Region {
            group,
            span: start..end.with_context(|| format!("{name}:{line}: a region needs an end"))?,
        })
    };
    found.into_iter().map(region).collect()
}

fn open(
    path: &Path,
    wanted: Roles<Column>,
    progress: &ProgressBar,
) -> Result<(String, Layout, text::Stream)> {
    const LONG: u64 = 16 << 20;
    let Source { name, bytes } = Source::open(path)?;
    let len = path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    if len.is_none_or(|len| len > LONG) {
        let template = if len.is_some() {
            "{msg} {wide_bar} {bytes}/{total_bytes}"
        } else {
            "{msg} {spinner} {bytes}"
        };
        progress.set_style(ProgressStyle::with_template(template)?);
        progress.set_length(len.unwrap_or_default());
        progress.set_position(0);
        progress.set_message("reading");
        progress.set_draw_target(ProgressDrawTarget::stderr());
        progress.enable_steady_tick(Duration::from_millis(200));
    }
    let (head, text) =
        text::open(Box::new(progress.wrap_read(bytes))).with_context(|| name.clone())?;
    let layout = Layout::find(&head, &name, wanted).with_context(|| name.clone())?;
    Ok((name, layout, text))
}
