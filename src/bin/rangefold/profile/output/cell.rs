//! One cell of output, in each format. In all of them a name stays text.

use crate::profile::notation::{number, Mark};
use crate::profile::notes::shortened;
use crate::streams::{is_unprintable, printable};
use rangefold::profile::{Axis, Cycle, Decimal};

/// The most characters of a name that a table shows.
const NAME_WIDTH: usize = 61;

pub enum Cell<'a> {
    Name(&'a str),
    Position(i64, &'a Axis),
    /// From the start of the cycle.
    Slot(i64, Cycle),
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
            Self::Slot(offset, cycle) => cycle.show(*offset),
            Self::Exact(number) => number.to_string(),
            Self::Float(number) => number.to_string(),
            Self::Missing => String::new(),
        }
    }

    pub fn for_table(&self) -> String {
        match self {
            Self::Float(number) if *number == 0.0 || number.abs() >= 0.01 => format!("{number:.3}"),
            Self::Float(number) => format!("{number:.2e}"),
            Self::Name(name) => shortened(&printable(name), NAME_WIDTH),
            _ => self.plain(),
        }
    }

    pub fn for_csv(&self, on_terminal: bool) -> String {
        let Self::Name(name) = *self else { return self.plain() };
        let is_number = matches!(name, "+" | "-") || number(name, Mark::Point).is_some();
        let guard =
            if name.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number { "'" } else { "" };
        format!("{guard}{}", if on_terminal { printable(name) } else { name.to_owned() })
    }

    pub fn for_json(&self) -> String {
        match self {
            // JSON allows DEL, C1 and direction controls as they are, but a terminal would obey them.
            Self::Name(name) => serde_json::Value::from(*name).to_string().chars().fold(
                String::new(),
                |mut json, c| {
                    match is_unprintable(c) {
                        true => json.push_str(&format!("\\u{:04x}", u32::from(c))),
                        false => json.push(c),
                    }
                    json
                },
            ),
            Self::Position(_, Axis::Time(_) | Axis::Clock) | Self::Slot(..) => {
                format!("\"{}\"", self.plain())
            }
            Self::Missing => "null".to_owned(),
            _ => self.plain(),
        }
    }
}
