//! Reads several files, each by its own header, as one set of rows.

use super::cells::Cells;
use super::columns::Columns;
use super::reader::Reader;
use super::rows::{Interval, Rows};
use super::signs::Signs;
use super::suspects::Suspects;
use crate::profile::doubts::IdleTests;
use crate::profile::notation::Kind;
use crate::profile::notes::Notes;
use crate::profile::options::Options;
use crate::profile::records::{File, Filtered, Layout, Origin, Parts, Role, Wanted};
use anyhow::{bail, ensure, Context, Result};
use indicatif::ProgressBar;
use rangefold::profile::front::{Absent, Ending, Rules};
use rangefold::profile::Axis;
use std::collections::HashMap;
use std::path::PathBuf;

pub struct Gathered<'a> {
    pub name: String,
    pub columns: Columns,
    /// Of the groups, by number.
    pub names: Vec<String>,
    /// Those of the first file that has rows.
    pub rows: Rows<'a>,
    pub signs: Signs,
    pub suspects: Suspects,
}

/// Where a file's numbers for names and for tags start among those of all the files.
type Firsts = [Option<usize>; 2];

fn store(columns: &mut Columns, [name, tag]: Firsts) -> impl FnMut(Origin, Interval) + '_ {
    move |origin, interval| {
        columns.push(
            interval,
            name.map(|first| first + origin.group),
            tag.map(|first| first + origin.tag),
        );
    }
}

pub fn read<'a>(
    options: &'a Options,
    progress: &ProgressBar,
    notes: &mut Notes,
) -> Result<Gathered<'a>> {
    note_twins(&options.files, notes);
    let (mut columns, mut names, mut tags) = (Columns::default(), Vec::new(), Vec::new());
    let (mut readers, mut filtered) = (Vec::<(Reader, Firsts)>::new(), Filtered::default());
    let (mut model, mut idle) = (None, IdleTests::new(&options.tests));
    let mut parts = Vec::new();
    for path in &options.files {
        let file = File::open(path, &Wanted::in_intervals(options), options, progress)?;
        let model_reader = model.map(|index: usize| &readers[index].0);
        let mut reader = reader_for(&file, model_reader, options).context(file.name.clone())?;
        let found = &file.layout.columns;
        let firsts = [found.groups.first().map(|_| names.len()), found.tag.map(|_| tags.len())];
        let mut findings = reader.read_file(file, store(&mut columns, firsts))?;
        if findings.filtered.kept > 0 {
            model_reader.map_or(Ok(()), |model| check_alike(&reader, model))?;
            model.get_or_insert(readers.len());
        }
        names.append(&mut findings.groups);
        tags.append(&mut findings.tags);
        filtered.add(findings.filtered);
        idle.add(findings.idle);
        parts.extend(findings.parts.map(|own| (readers.len(), own)));
        readers.push((reader, firsts));
    }

    let released = Parts::release(&Vec::from_iter(parts.iter().map(|(_, own)| own)));
    for ((number, _), (rows, own)) in parts.into_iter().zip(released) {
        let (reader, firsts) = &mut readers[number];
        reader.notes.add_about(None, own);
        reader.read(&rows, &mut store(&mut columns, *firsts))?;
    }

    let evidence: Vec<_> = readers.iter().map(|(reader, _)| reader.shown).collect();
    let (mut signs, mut suspects) = (Signs::of(""), Suspects::default());
    for (reader, firsts) in &mut readers {
        let outcome = reader.finish(&evidence, store(&mut columns, *firsts));
        notes.add_about(
            (evidence.len() > 1).then_some(&reader.name),
            std::mem::take(&mut reader.notes),
        );
        outcome?;
        signs.add(&reader.signs);
        suspects.add(&reader.suspects);
    }
    columns.merge_tags(&tags, &options.null, notes);

    let (model, _) = readers.swap_remove(model.unwrap_or(0));
    let name =
        if readers.is_empty() { model.name } else { format!("the {} files", options.files.len()) };
    if let Some(complaint) = filtered.complaint(&options.tests) {
        bail!("{name}: {complaint}");
    }
    idle.note(&options.tests, notes);
    Ok(Gathered { name, columns, names, rows: model.rows, signs, suspects })
}

fn reader_for<'a>(file: &File, model: Option<&Reader>, options: &'a Options) -> Result<Reader<'a>> {
    let layout = &file.layout;
    ensure!(
        layout.columns.tag.is_none() || layout.columns[Role::Weight].is_none(),
        "the rows of bedGraph have weights, so --distinct cannot count them once"
    );
    let axis = match model {
        Some(model) if layout.kind.is_none() => model.rows.cells.axis.clone(),
        _ => axis_of(layout, options)?,
    };
    let ending = match (&options.duration, options.inclusive_end) {
        (Some(_), _) => Ending::Duration,
        (None, true) => Ending::Inclusive,
        (None, false) => Ending::Exclusive,
    };
    let absent =
        [options.no_start.unwrap_or(Absent::Refuse), options.no_end.unwrap_or(Absent::Refuse)];
    let rules = Rules::new(axis.clone(), ending, absent);
    let rules = if options.capacity.is_empty() { rules } else { rules.for_demand() };
    let rows = Rows::new(Cells::new(axis, layout.clone(), options), rules);
    Ok(Reader::new(file.name.clone(), rows, options.skip_bad))
}

/// The options decide, or else the file, or else the window.
fn axis_of(layout: &Layout, options: &Options) -> Result<Axis> {
    let given = options
        .epoch
        .map(|_| if options.has_plain_numbers() { Kind::Number } else { Kind::Date })
        .or(options.time_format.as_ref().map(|format| format.kind));
    let of_window =
        || [&options.from, &options.to].into_iter().flatten().find_map(|end| Kind::of(end));
    Ok(match given.or(layout.kind).or_else(of_window) {
        Some(Kind::Date) => Axis::Time(options.zone().clone()),
        Some(Kind::Clock) => Axis::Clock,
        Some(Kind::Number) | None => {
            ensure!(
                options.duration_unit.is_none() || layout.kind.is_none(),
                "the starts are plain numbers, so --duration-unit needs --epoch or --time-format to make them times"
            );
            Axis::NUMBERS
        }
    })
}

fn check_alike(reader: &Reader, model: &Reader) -> Result<()> {
    let kind = |reader: &Reader| {
        let Cells { axis, layout, .. } = &reader.rows.cells;
        let format = match (layout.is_bed, layout.columns[Role::Weight]) {
            (false, _) => "a table",
            (true, None) => "BED",
            (true, Some(_)) => "BED with weights",
        };
        let positions = match axis {
            Axis::Numbers { .. } => "plain numbers",
            Axis::Time(_) => "dates",
            Axis::Clock => "times with no date",
        };
        format!("{format} of {positions}")
    };
    let (found, expected) = (kind(reader), kind(model));
    ensure!(
        found == expected,
        "{}: it is {found}; expected {expected}, as {} is",
        reader.name,
        model.name
    );
    Ok(())
}

fn note_twins(paths: &[PathBuf], notes: &mut Notes) {
    let mut seen = HashMap::new();
    for path in paths {
        if let Some(twin) = path.canonicalize().ok().and_then(|real| seen.insert(real, path)) {
            notes.add(format_args!(
                "{} is the same file as {}, so its rows count again",
                path.display(),
                twin.display()
            ));
        }
    }
}
