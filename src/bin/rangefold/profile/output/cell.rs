//! One cell of output, in each format. In all of them a name stays text.

use crate::profile::notation::{number, Mark};
use crate::streams::{is_unprintable, printable};
use rangefold::profile::front::Cell::{Float, Missing, Position, Slot};
use rangefold::profile::front::{self, shortened};
use rangefold::profile::{Axis, Key};

/// The most characters of a name that a table shows.
const NAME_WIDTH: usize = 61;

pub enum Cell<'a> {
    Name(&'a str),
    Figure(front::Cell<'a>),
}

/// A group that only a region names has no keys after its first.
impl<'a> From<&'a Key> for Cell<'a> {
    fn from(key: &'a Key) -> Self {
        Self::Name(if let Key::Text(name) = key { name } else { "" })
    }
}

impl Cell<'_> {
    pub fn for_table(&self) -> String {
        match self {
            Self::Figure(Float(number)) if *number == 0.0 || number.abs() >= 0.01 => {
                format!("{number:.3}")
            }
            Self::Figure(Float(number)) => format!("{number:.2e}"),
            Self::Figure(figure) => figure.show(),
            Self::Name(name) => shortened(&printable(name), NAME_WIDTH),
        }
    }

    pub fn for_csv(&self, on_terminal: bool) -> String {
        let name = match *self {
            Self::Name(name) => name,
            Self::Figure(figure) => return figure.show(),
        };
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
            Self::Figure(figure @ (Position(_, Axis::Time(_) | Axis::Clock) | Slot(..))) => {
                format!("\"{}\"", figure.show())
            }
            Self::Figure(Missing) => "null".to_owned(),
            Self::Figure(figure) => figure.show(),
        }
    }
}
