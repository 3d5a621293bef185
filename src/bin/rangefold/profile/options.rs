//! The arguments of `rangefold profile`.

use super::buckets::Step;
use super::decimal::{Decimal, Mark};
use super::read::{Column, DateOrder};
use super::render::Format;
use clap::{Args, ValueEnum};
use jiff::tz::TimeZone;
use std::path::PathBuf;

const ABOUT: &str = "\
Each row adds its weight from its start up to, but not including, its end. The sum is the level.
The output has its min, max, max_at (the first moment of the maximum), and its mean and
population stddev, weighted by time.

Example:
  rangefold profile trips.csv --every 1d --tz America/Los_Angeles --plot load.svg";

#[derive(Args)]
#[command(after_help = ABOUT)]
pub struct Options {
    /// CSV, TSV or BED, plain or gzipped; - is standard input
    pub file: PathBuf,

    /// The column of starts, by name or by number from 1 [default: start]
    #[arg(long, value_name = "COL", help_heading = "Columns")]
    pub start: Option<Column>,
    /// The column of ends; an empty one is still open [default: end]
    #[arg(long, value_name = "COL", help_heading = "Columns")]
    pub end: Option<Column>,
    /// In place of --end: a number (seconds, on a time axis), or such as 1:30:00 or 90m
    #[arg(long, value_name = "COL", conflicts_with_all = ["end", "inclusive_end"], help_heading = "Columns")]
    pub duration: Option<Column>,
    /// The end's day, or integer, counts too
    #[arg(long, help_heading = "Columns")]
    pub inclusive_end: bool,
    /// What each row adds, summed exactly [default: 1 for each]
    #[arg(long, value_name = "COL", help_heading = "Columns")]
    pub weight: Option<Column>,
    /// A profile for each value of this column
    #[arg(long, value_name = "COL", help_heading = "Columns")]
    pub by: Option<Column>,

    /// Buckets: 15m, 1h, 1d, 1w, 1mo or 1y on the zone's calendar, or multiples of an integer
    #[arg(long, value_name = "STEP", help_heading = "Rows of output")]
    pub every: Option<Step>,
    /// A row for each interval of this file (columns start and end, or BED)
    #[arg(long, value_name = "FILE", conflicts_with = "every", help_heading = "Rows of output")]
    pub regions: Option<PathBuf>,
    /// Print the level itself, as start,end,level
    #[arg(long, conflicts_with_all = ["every", "regions", "above"], help_heading = "Rows of output")]
    pub steps: bool,
    /// Where the window starts [default: the first time, widened to a whole bucket]
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = "Rows of output")]
    pub from: Option<String>,
    /// Where the window ends [default: the last time, widened to a whole bucket]
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = "Rows of output")]
    pub to: Option<String>,
    /// Add the column `above`: the share of the time with the level over N
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = threshold, help_heading = "Rows of output")]
    pub above: Option<Decimal>,

    /// The time zone of buckets, output, and times that have no offset
    #[arg(long, value_name = "ZONE", default_value = "UTC", value_parser = zone, help_heading = "Reading")]
    pub tz: TimeZone,
    /// How to read 03/04/2024, if nothing in the file settles it
    #[arg(long, value_name = "ORDER", help_heading = "Reading")]
    pub date_order: Option<DateOrder>,
    /// How to read 1,234 and 1.234, if nothing in the file settles it
    #[arg(long, value_name = "MARK", help_heading = "Reading")]
    pub decimal: Option<Mark>,
    /// Read the numbers in the time columns as Unix times
    #[arg(long, value_name = "UNIT", help_heading = "Reading")]
    pub epoch: Option<Epoch>,
    /// Skip bad rows, and report their count and the first few
    #[arg(long, help_heading = "Reading")]
    pub skip_bad: bool,

    /// [default: a table on a terminal, otherwise CSV]
    #[arg(long, help_heading = "Output")]
    pub format: Option<Format>,
    /// Also draw the peak and mean over time; without --every, the level
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    pub plot: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Epoch {
    S,
    Ms,
    Us,
}

impl Epoch {
    /// How many of a number's decimal places make whole microseconds.
    pub fn places(self) -> i32 {
        match self {
            Self::S => 6,
            Self::Ms => 3,
            Self::Us => 0,
        }
    }
}

fn threshold(text: &str) -> Result<Decimal, &'static str> {
    Decimal::parse(text, Mark::Point)
        .filter(|_| !text.contains(','))
        .ok_or("expected a number such as 10 or 2.5")
}

fn zone(name: &str) -> Result<TimeZone, &'static str> {
    TimeZone::get(name).map_err(|_| "expected an IANA time zone such as Europe/Paris")
}
