//! The arguments of `rangefold profile`.

mod column;
mod test;

pub use column::Column;
pub use test::Test;

use super::notation::{number, zones, DateOrder, Mark, TimeFormat, Unit};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, ValueEnum};
use encoding_rs::Encoding;
use jiff::tz::TimeZone;
use rangefold::profile::front::{Absent, Named, Statistic};
use rangefold::profile::{Capacity, Cycle, Error, Fixed, Hours, Step, WhenFull};
use std::path::{Path, PathBuf};

const ABOUT: &str = "\
Each row adds its weight from its start up to, but not including, its end. The sum is the level.
The output has its min, max, max_at (the first moment of the maximum), and its mean and
population stddev, weighted by time.

Examples:
  rangefold profile trips.csv --every 1d --tz America/Los_Angeles --plot load.svg
  rangefold profile trips.csv --every 1h --cycle week --stats p95 --where station=3 --tz America/Los_Angeles
  rangefold profile trips.csv --during 'Mon-Fri 07:00-19:00' --stats p95 --tz America/Los_Angeles
  rangefold profile trips.csv --capacity 20,30,40 --when-full wait";

const ACTIONS: [(&str, Absent); 2] = [("skip", Absent::Skip), ("open", Absent::Open)];

const COLUMNS: &str = "Columns";
const ROWS: &str = "Rows of output";
const OUTPUT: &str = "Output";
const MISSING: &str = "Missing and bad cells";
const FORMS: &str = "Forms that a file does not settle";

#[derive(Args)]
#[command(after_help = ABOUT)]
pub struct Options {
    /// CSV, TSV, aligned columns or BED, plain or gzipped; - is standard input. Several are one set of rows
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,

    /// The column of starts, by name or by number from 1; twice for a date and a time [default: start]
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    pub start: Vec<Column>,
    /// The column of ends, likewise [default: end]
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    pub end: Vec<Column>,
    /// In place of --end: a number, or such as 1:30:00 or 90m
    #[arg(long, value_name = "COL", conflicts_with_all = ["end", "inclusive_end"], help_heading = COLUMNS)]
    pub duration: Option<Column>,
    /// The end's day, or integer, counts too
    #[arg(long, help_heading = COLUMNS)]
    pub inclusive_end: bool,
    /// What each row adds, summed exactly [default: 1 for each]
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    pub weight: Option<Column>,
    /// A profile for each value of this column; may be repeated
    #[arg(long, value_name = "COL", help_heading = COLUMNS)]
    pub by: Vec<Column>,
    /// Keep only the rows that pass: COL=TEXT, COL!=TEXT, COL~REGEX or COL!~REGEX; may be repeated
    #[arg(long = "where", value_name = "TEST", help_heading = COLUMNS)]
    pub tests: Vec<Test>,
    /// Count rows that have the same value here once, while they overlap
    #[arg(long, value_name = "COL", conflicts_with = "weight", help_heading = COLUMNS)]
    pub distinct: Option<Column>,

    /// Buckets: 15m, 1h, 1d, 1w, 1mo or 1y on the zone's calendar, or multiples of a number
    #[arg(long, value_name = "STEP", help_heading = ROWS)]
    pub every: Option<Step>,
    /// A row for each --every of the local day or week, over all its occurrences
    #[arg(long, requires = "every", value_parser = either([("day", Cycle::Day), ("week", Cycle::Week)]), help_heading = ROWS)]
    pub cycle: Option<Cycle>,
    /// The time zone of buckets, output, and times that have no offset [default: UTC]
    #[arg(long, value_name = "ZONE", value_parser = zone, help_heading = ROWS)]
    pub tz: Option<TimeZone>,
    /// Where the window starts [default: the first time, widened to a whole bucket or day]
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = ROWS)]
    pub from: Option<String>,
    /// Where the window ends [default: the last time, widened to a whole bucket or day]
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = ROWS)]
    pub to: Option<String>,
    /// A row for each interval of this file (columns start and end, or BED)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["every", "cycle"], help_heading = ROWS)]
    pub regions: Option<PathBuf>,
    /// A row for each stretch in which the level is over --above
    #[arg(long, requires = "above", conflicts_with_all = ["every", "cycle", "regions", "label"], help_heading = ROWS)]
    pub episodes: bool,
    /// With --episodes, join those with a gap of at most this; a day is 24 hours
    #[arg(long, value_name = "STEP", value_parser = length, help_heading = ROWS)]
    pub merge: Option<Step>,
    /// Then keep only the episodes that are at least this long
    #[arg(long, value_name = "STEP", value_parser = length, help_heading = ROWS)]
    pub min_length: Option<Step>,
    /// Print the level itself, as start,end,level
    #[arg(long, conflicts_with_all = ["every", "cycle", "regions", "episodes", "above", "stats", "label"], help_heading = ROWS)]
    pub steps: bool,
    /// Keep only this time on the zone's clock, such as 'Mon-Fri 07:00-19:00', Sat,Sun or 22:00-06:00; may be repeated
    #[arg(long, value_name = "HOURS", conflicts_with_all = ["cycle", "regions", "episodes", "steps", "label"], help_heading = ROWS)]
    pub during: Vec<Named<Hours>>,
    /// Replay the rows against each of these capacities, such as 80,90,100, and say who is turned away
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true, conflicts_with_all = ["every", "cycle", "regions", "episodes", "steps", "during", "distinct", "above", "stats", "label"], help_heading = ROWS)]
    pub capacity: Vec<Capacity>,
    /// With --capacity, what a row that does not fit does [default: leave]
    #[arg(long, value_name = "ACTION", value_parser = either([("leave", WhenFull::Leave), ("wait", WhenFull::Wait)]), help_heading = ROWS)]
    when_full: Option<WhenFull>,

    /// More columns: percentiles such as p95, arrivals, departures, active, total (level × time, in hours), length
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = OUTPUT)]
    pub stats: Vec<Named<Statistic>>,
    /// Add the column `above`: the share of the time with the level over N; repeated, `above_N` for each
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = threshold, help_heading = OUTPUT)]
    pub above: Vec<Named<Fixed>>,
    /// Add the column `label`, from this column of the regions
    #[arg(long, value_name = "COL", requires = "regions", conflicts_with = "every", help_heading = OUTPUT)]
    pub label: Option<Column>,
    /// [default: a table on a terminal, otherwise CSV]
    #[arg(long, help_heading = OUTPUT)]
    pub format: Option<Format>,
    /// Also draw the peak and mean, or the typical day or week; without --every, the level; with --capacity, those turned away or the waits
    #[arg(long, value_name = "FILE.svg", help_heading = OUTPUT)]
    pub plot: Option<PathBuf>,
    /// The plot's title
    #[arg(long, value_name = "TEXT", requires = "plot", help_heading = OUTPUT)]
    pub title: Option<String>,

    /// What to do with a row that has an end but no start [default: an error]
    #[arg(long, value_name = "ACTION", value_parser = either(ACTIONS), help_heading = MISSING)]
    pub no_start: Option<Absent>,
    /// What to do with a row that has a start but no end; with both open, one with neither counts throughout [default: an error]
    #[arg(long, value_name = "ACTION", value_parser = either(ACTIONS), help_heading = MISSING)]
    pub no_end: Option<Absent>,
    /// One more word, beside NA, NULL and the like, that means a cell is missing; may be repeated
    #[arg(long, value_name = "WORD", allow_hyphen_values = true, help_heading = MISSING)]
    pub null: Vec<String>,
    /// Skip bad rows, and report their count and the first few
    #[arg(long, help_heading = MISSING)]
    pub skip_bad: bool,

    /// Of a duration that is a bare number: ms, s, m, h, d and so on [default: what its header names]
    #[arg(long, value_name = "UNIT", requires = "duration", help_heading = FORMS)]
    pub duration_unit: Option<Unit>,
    /// How to read 03/04/2024, or 24/03/04
    #[arg(long, value_name = "ORDER", help_heading = FORMS)]
    pub date_order: Option<DateOrder>,
    /// How to read any other date or time, such as %Y%m%d
    #[arg(long, value_name = "STRFTIME", conflicts_with = "epoch", help_heading = FORMS)]
    pub time_format: Option<TimeFormat>,
    /// Read the numbers in the time columns as Unix times, or as a spreadsheet's days; none says that they are plain numbers
    #[arg(long, value_name = "UNIT", help_heading = FORMS)]
    pub epoch: Option<Epoch>,
    /// How to read 1,234 and 1.234
    #[arg(long, value_name = "MARK", help_heading = FORMS)]
    pub decimal: Option<Mark>,
    /// Of a file with no byte-order mark, such as windows-1252 or gbk [default: UTF-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding, help_heading = FORMS)]
    pub encoding: Option<&'static Encoding>,
    /// Read a quotation mark as any other character
    #[arg(long, help_heading = FORMS)]
    pub no_quotes: bool,
    /// Take a quoted cell as one, even if its lines look like rows
    #[arg(long, conflicts_with = "no_quotes", help_heading = FORMS)]
    pub quotes: bool,
}

impl Options {
    pub fn zone(&self) -> &TimeZone {
        self.tz.as_ref().unwrap_or(const { &TimeZone::UTC })
    }

    pub fn when_full(&self) -> WhenFull {
        self.when_full.unwrap_or(WhenFull::Leave)
    }

    /// Whether `--epoch none` says that the numbers are plain ones.
    pub fn has_plain_numbers(&self) -> bool {
        self.epoch == Some(Epoch::None)
    }

    /// Refuses what the attributes above cannot.
    pub fn check(&self) -> Result<(), clap::Error> {
        let inputs = self.files.iter().chain(&self.regions);
        let cause = if self.start.len() > 2 || self.end.len() > 2 {
            "--start and --end each take at most two columns: a date and a time"
        } else if inputs.filter(|file| *file == Path::new("-")).count() > 1 {
            "only one of the files can be standard input"
        } else if self.episodes && self.above.len() > 1 {
            "--episodes takes exactly one --above"
        } else if self
            .cycle
            .is_some_and(|cycle| self.every.and_then(|step| cycle.slots(step)).is_none())
        {
            "--cycle needs an --every that divides a day, such as 15m, 1h or 1d"
        } else if !self.episodes && self.merge.or(self.min_length).is_some() {
            "--merge and --min-length need --episodes"
        } else if self.capacity.is_empty() && self.when_full.is_some() {
            "--when-full needs --capacity"
        } else if (self.cycle.is_some() || !self.during.is_empty())
            && self.stats.iter().any(|stat| stat.value == Statistic::Active)
        {
            "--stats active counts the rows in one span, and --cycle or --during pools several; ask for arrivals instead"
        } else if has_twins(&self.above) || has_twins(&self.stats) {
            "--above and --stats cannot ask for the same column twice"
        } else {
            return Ok(());
        };
        Err(clap::Error::raw(ErrorKind::ArgumentConflict, format!("{cause}\n")))
    }
}

fn has_twins<T: PartialEq>(all: &[Named<T>]) -> bool {
    (1..all.len()).any(|later| all[..later].iter().any(|earlier| earlier.value == all[later].value))
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Epoch {
    S,
    Ms,
    Us,
    Ns,
    Excel,
    None,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
}

fn threshold(text: &str) -> Result<Named<Fixed>, &'static str> {
    let value = number(text, Mark::Point).filter(|_| !text.contains(','));
    Ok(Named { text: text.to_owned(), value: value.ok_or("expected a number such as 10 or 2.5")? })
}

/// Reads one of two words.
fn either<T: Copy + Send + Sync + 'static>(
    choices: [(&'static str, T); 2],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|choice| choice.0))
        .map(move |word| choices[usize::from(word != choices[0].0)].1)
}

fn length(text: &str) -> Result<Step, Error> {
    match text.parse()? {
        Step::Months(_) => Err(Error::VaryingLength),
        step => Ok(step),
    }
}

fn zone(name: &str) -> Result<TimeZone, &'static str> {
    zones().get(name).map_err(|_| "expected an IANA time zone such as Europe/Paris")
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected an encoding such as utf-8, utf-16le, windows-1251, gbk or shift_jis")
}
