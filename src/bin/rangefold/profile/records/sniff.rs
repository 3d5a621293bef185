//! Tells a file's layout from its name and its first lines.

use super::bed;
use super::columns::{same_name, Role, Wanted};
use super::dialect::Dialect;
use super::layout::{Layout, ENCODING, NOT_UTF8};
use super::sample::{Candidate, Sample, SAMPLE};
use crate::profile::notation::Kind;
use crate::profile::options::{Column, Options};
use anyhow::{bail, ensure, Result};
use rangefold::profile::front::{quoted, shortened};
use std::cmp::Reverse;

const DELIMITERS: [u8; 4] = *b"\t;,|";
const COLUMNS_LISTED: usize = 40;

struct Sniffer<'a> {
    head: &'a [u8],
    options: &'a Options,
    /// Only the columns that the user named.
    named: &'a Wanted,
    /// Those, and the defaults of a table.
    wanted: Wanted,
}

pub fn layout(head: &[u8], file_name: &str, named: &Wanted, options: &Options) -> Result<Layout> {
    let lowercase = file_name.to_lowercase();
    let name = lowercase.trim_end_matches(".gz").trim_end_matches(".bgz");
    let wanted = named.with_defaults(Column::Named("start".into()), Column::Named("end".into()));
    let sniffer = Sniffer { head, options, named, wanted };
    let Some(mut layout) = sniffer.any_layout(bed::is_bed_name(name)) else {
        let cause = sniffer.missing_columns();
        let may_be_cause =
            str::from_utf8(head).is_err() && cause.contains(char::REPLACEMENT_CHARACTER);
        ensure!(!may_be_cause, "{NOT_UTF8}, and {cause}. First {ENCODING}");
        bail!(cause)
    };
    layout.is_workload = name.ends_with(".swf")
        || layout.dialect == Dialect::Spaced && workload_field(head, "Version").is_some();
    let origin = workload_field(head, "UnixStartTime").filter(|_| layout.is_workload);
    layout.origin = origin.and_then(|origin| origin.parse().ok()).unwrap_or(0);
    if layout.is_bed {
        layout.columns.groups.retain(|&column| column != 0);
        layout.columns.groups.insert(0, 0);
        layout.is_graph =
            bed::is_graph_name(name) || sniffer.sample(Dialect::Bed).has_graph_track();
        layout.columns[Role::Weight] =
            layout.columns[Role::Weight].or(layout.is_graph.then_some(3));
    }
    if layout.kind == Some(Kind::Clock) {
        layout.dated = sniffer.sample(layout.dialect.clone()).dated(&layout);
    }
    for name in sniffer.wanted.names() {
        let count = layout.names.iter().filter(|other| same_name(other, name)).count();
        ensure!(count < 2, "two columns are named {}; choose one by its number", quoted(name));
    }
    Ok(layout)
}

/// The value of `; NAME: value`, in the comments that start a file of the Standard Workload Format.
fn workload_field<'a>(head: &'a [u8], name: &str) -> Option<&'a str> {
    let lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let comments = lines.filter(|line| !line.is_empty()).map_while(|line| line.strip_prefix(b";"));
    let mut fields = comments.filter_map(|line| str::from_utf8(line).ok()?.split_once(':'));
    fields.find(|field| field.0.trim() == name).map(|field| field.1.trim())
}

impl Sniffer<'_> {
    fn sample(&self, dialect: Dialect) -> Sample<'_> {
        Sample::new(self.head, dialect, self.options)
    }

    fn best_table(&self, dialects: impl IntoIterator<Item = Dialect>) -> Option<Candidate> {
        let tables =
            dialects.into_iter().filter_map(|dialect| self.sample(dialect).table(&self.wanted));
        tables.min_by_key(|table| Reverse(table.support))
    }

    fn aligned_dialect(&self) -> Dialect {
        let mut lines = self.head.split(|&byte| byte == b'\n').take(SAMPLE);
        lines.find_map(Dialect::ruled_by).unwrap_or(Dialect::Spaced)
    }

    fn any_layout(&self, is_named_bed: bool) -> Option<Layout> {
        let delimited = self.best_table(DELIMITERS.map(Dialect::Delimited));
        let support = delimited.as_ref().map_or(0, |table| table.support);
        // A header with no rows under it that can be read may be a comment of BED.
        let bed = || self.bed(is_named_bed).filter(|bed| delimited.is_none() || bed.kind.is_some());
        if let Some(bed) = (support == 0).then(bed).flatten() {
            return Some(Layout { is_bed: true, ..bed });
        }
        // Cells may have spaces in them, so spaces divide only where they explain far more.
        let aligned = self.best_table([self.aligned_dialect()]).filter(|table| {
            table.support > 2 * support
                || delimited.is_none() && table.layout.dialect != Dialect::Spaced
        });
        let table = aligned.or(delimited)?.layout;
        // A later `--by` of that column keeps the chromosomes apart already.
        let has_bed_header = table.kind.is_none_or(|kind| kind == Kind::Number)
            && !table.columns.groups.iter().skip(1).any(|&group| group == 0)
            && table.names.first().is_some_and(|name| bed::names_chromosome(name));
        if !is_named_bed && !has_bed_header {
            return Some(table);
        }
        let strict = matches!(table.dialect, Dialect::Delimited(b'\t') | Dialect::Spaced)
            .then(|| self.best_table([Dialect::Bed]));
        Some(Layout { is_bed: true, ..strict.flatten().map_or(table, |bed| bed.layout) })
    }

    fn bed(&self, is_named: bool) -> Option<Layout> {
        let (sample, named) = (self.sample(Dialect::Bed), self.named);
        let is_grouped = named.groups.iter().any(|column| matches!(column, Column::Numbered(0)));
        let may_be_bed = named[Role::Start].is_none()
            && named[Role::End].is_none()
            && (is_grouped || !sample.is_all_numbers());
        let is_empty = self.head.trim_ascii().is_empty();
        (is_named || is_empty || may_be_bed).then(|| sample.bed(self.named, is_named)).flatten()
    }

    fn missing_columns(&self) -> String {
        if self.head.trim_ascii().is_empty() {
            return "there are no rows: the file is empty".to_owned();
        }
        if self.named[Role::Start].is_none() && self.sample(Dialect::Bed).is_all_numbers() {
            return "there is no header, and only numbers; for BED with numbered chromosomes pass --by 1 or name the file .bed, and otherwise pass --start and --end by number".to_owned();
        }
        let header = |dialect| self.sample(dialect).likely_header();
        let headers = DELIMITERS.map(Dialect::Delimited).into_iter().filter_map(header);
        let found = headers
            .min_by_key(|&(cells, _)| Reverse(cells))
            .or_else(|| header(self.aligned_dialect()));
        let Some((_, names)) = found else {
            return "found no columns: expected cells separated by commas, semicolons, tabs, bars or spaces".to_owned();
        };
        let missing = self.wanted.all().filter_map(|column| match column {
            Column::Named(wanted) => (!names.iter().any(|name| same_name(name, wanted)))
                .then(|| format!("no column is named {}", quoted(wanted))),
            Column::Numbered(column) => {
                (*column >= names.len()).then(|| format!("there is no column {}", column + 1))
            }
        });
        let cause = missing.reduce(|all, next| format!("{all}, and {next}")).unwrap_or_else(|| {
            "no row has a number or a date in those columns (for a date in another form, pass --time-format)".to_owned()
        });
        let numbered =
            |(name, number): (&String, usize)| format!("{number} {:?}", shortened(name, 41));
        let mut listed: Vec<_> = names.iter().zip(1..=COLUMNS_LISTED).map(numbered).collect();
        listed.extend(
            (names.len() > COLUMNS_LISTED)
                .then(|| format!("and {} more", names.len() - COLUMNS_LISTED)),
        );
        format!(
            "{cause}; the columns are {}; options such as --start and --end take a name or a number",
            listed.join(", ")
        )
    }
}
