//! Rows as a table, CSV or JSON.

use super::cell::Cell;
use crate::profile::options::Format;
use comfy_table::{presets, CellAlignment, Table};
use std::io::{self, BufWriter, StdoutLock, Write};

/// A table is laid out in memory, so a long one is printed in parts.
const TABLE_ROWS: usize = 10_000;

type BufferedStdout = BufWriter<StdoutLock<'static>>;

pub struct Sheet<'a> {
    columns: &'a [&'a str],
    on_terminal: bool,
    rows: usize,
    writer: Writer,
}

enum Writer {
    Table(BufferedStdout, Box<Table>),
    Csv(Box<csv::Writer<BufferedStdout>>),
    Json(BufferedStdout),
}

impl<'a> Sheet<'a> {
    pub fn new(
        format: Format,
        columns: &'a [&'a str],
        on_terminal: bool,
        stdout: StdoutLock<'static>,
    ) -> io::Result<Self> {
        let mut stdout = BufWriter::with_capacity(1 << 16, stdout);
        let writer = match format {
            Format::Table => Writer::Table(stdout, Box::new(table(columns))),
            Format::Csv => {
                let mut writer = csv::Writer::from_writer(stdout);
                writer.write_record(columns).map_err(unwrapped)?;
                Writer::Csv(Box::new(writer))
            }
            Format::Json => {
                write!(stdout, "[")?;
                Writer::Json(stdout)
            }
        };
        Ok(Self { columns, on_terminal, rows: 0, writer })
    }

    pub fn write<'c>(&mut self, row: impl Iterator<Item = Cell<'c>>) -> io::Result<()> {
        self.rows += 1;
        match &mut self.writer {
            Writer::Table(stdout, part) => {
                if part.row_count() == TABLE_ROWS {
                    writeln!(
                        stdout,
                        "{}",
                        std::mem::replace(&mut **part, table(self.columns)).trim_fmt()
                    )?;
                }
                part.add_row(row.map(|cell| cell.for_table()));
                Ok(())
            }
            Writer::Csv(writer) => writer
                .write_record(row.map(|cell| cell.for_csv(self.on_terminal)))
                .map_err(unwrapped),
            Writer::Json(stdout) => {
                let members = self
                    .columns
                    .iter()
                    .zip(row)
                    .map(|(column, cell)| format!("\"{column}\":{}", cell.for_json()));
                let comma = if self.rows == 1 { "" } else { "," };
                write!(stdout, "{comma}\n{{{}}}", members.collect::<Vec<_>>().join(","))
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.writer {
            Writer::Table(mut stdout, part) => {
                writeln!(stdout, "{}", part.trim_fmt()).and_then(|()| stdout.flush())
            }
            Writer::Csv(mut writer) => writer.flush(),
            Writer::Json(mut stdout) => writeln!(stdout, "\n]").and_then(|()| stdout.flush()),
        }
    }
}

fn table(columns: &[&str]) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(columns);
    for (column, name) in table.column_iter_mut().zip(columns) {
        if !name.starts_with("group") && *name != "label" {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
}

/// The crate's own conversion would hide a closed pipe among other errors.
fn unwrapped(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
