//! Rows as a table, CSV or JSON. In each, a group's name stays text.

use crate::profile::axis::Axis;
use crate::profile::decimal::{Decimal, Mark};
use crate::streams::printable;
use clap::ValueEnum;
use comfy_table::{presets, CellAlignment, Table};
use std::io::{self, Write};

/// A table is laid out in memory, so a long one is printed in parts.
const TABLE_ROWS: usize = 10_000;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
}

pub enum Cell<'a> {
    Name(&'a str),
    Position(i64, &'a Axis),
    Exact(Decimal),
    Float(f64),
    /// A statistic of a span that has no length.
    Missing,
}

impl Cell<'_> {
    fn plain(&self) -> String {
        match self {
            Self::Name(name) => (*name).to_owned(),
            Self::Position(position, axis) => axis.show(*position),
            Self::Exact(number) => number.to_string(),
            Self::Float(number) => number.to_string(),
            Self::Missing => String::new(),
        }
    }

    fn for_table(&self) -> String {
        match self {
            Self::Float(number) if *number == 0.0 || number.abs() >= 0.01 => format!("{number:.3}"),
            Self::Float(number) => format!("{number:.2e}"),
            _ => printable(&self.plain()),
        }
    }

    fn for_csv(&self, on_terminal: bool) -> String {
        let Self::Name(name) = *self else { return self.plain() };
        let is_number = matches!(name, "+" | "-") || Decimal::parse(name, Mark::Point).is_some();
        let guard =
            if name.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number { "'" } else { "" };
        format!("{guard}{}", if on_terminal { printable(name) } else { name.to_owned() })
    }

    fn for_json(&self) -> String {
        match self {
            // JSON allows DEL and the C1 controls as they are, but a terminal would obey them.
            Self::Name(name) => serde_json::Value::from(*name).to_string().chars().fold(
                String::new(),
                |mut json, c| {
                    match c.is_control() {
                        true => json.push_str(&format!("\\u{:04x}", u32::from(c))),
                        false => json.push(c),
                    }
                    json
                },
            ),
            Self::Position(_, Axis::Time(_)) => format!("\"{}\"", self.plain()),
            Self::Missing => "null".to_owned(),
            _ => self.plain(),
        }
    }
}

pub struct Sheet<'a> {
    pub columns: &'a [&'a str],
    /// The first column to show.
    pub first: usize,
    pub on_terminal: bool,
}

impl Sheet<'_> {
    pub fn write<'a>(
        &self,
        format: Format,
        rows: impl Iterator<Item = Vec<Cell<'a>>>,
        mut sink: impl Write,
    ) -> io::Result<()> {
        match format {
            Format::Table => self.table(rows, &mut sink),
            Format::Csv => self.csv(rows, &mut sink),
            Format::Json => self.json(rows, &mut sink),
        }?;
        sink.flush()
    }

    fn table<'a>(
        &self,
        rows: impl Iterator<Item = Vec<Cell<'a>>>,
        mut sink: impl Write,
    ) -> io::Result<()> {
        let mut rows = rows.peekable();
        loop {
            let mut table = Table::new();
            table.load_style(presets::NOTHING).set_header(&self.columns[self.first..]);
            table.add_rows(
                rows.by_ref()
                    .take(TABLE_ROWS)
                    .map(|row| row[self.first..].iter().map(Cell::for_table).collect::<Vec<_>>()),
            );
            table
                .column_iter_mut()
                .skip(1 - self.first)
                .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
            writeln!(sink, "{}", table.trim_fmt())?;
            if rows.peek().is_none() {
                return Ok(());
            }
        }
    }

    fn csv<'a>(
        &self,
        rows: impl Iterator<Item = Vec<Cell<'a>>>,
        sink: impl Write,
    ) -> io::Result<()> {
        // The crate's own conversion would hide a closed pipe among other errors.
        let unwrapped = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        };
        let mut writer = csv::Writer::from_writer(sink);
        writer.write_record(&self.columns[self.first..]).map_err(unwrapped)?;
        for row in rows {
            writer
                .write_record(row[self.first..].iter().map(|cell| cell.for_csv(self.on_terminal)))
                .map_err(unwrapped)?;
        }
        writer.flush()
    }

    fn json<'a>(
        &self,
        rows: impl Iterator<Item = Vec<Cell<'a>>>,
        mut sink: impl Write,
    ) -> io::Result<()> {
        write!(sink, "[")?;
        for (index, row) in rows.enumerate() {
            let members = self
                .columns
                .iter()
                .zip(&row)
                .skip(self.first)
                .map(|(column, cell)| format!("\"{column}\":{}", cell.for_json()));
            write!(
                sink,
                "{}\n{{{}}}",
                if index == 0 { "" } else { "," },
                members.collect::<Vec<_>>().join(",")
            )?;
        }
        writeln!(sink, "\n]")
    }
}
