//! A test of `--where`.

use super::column::Column;
use crate::profile::notation::{composed, likeness};
use regex::Regex;
use std::str::FromStr;

#[derive(Clone)]
pub struct Test {
    /// As it was typed.
    pub text: String,
    pub column: Column,
    pub is_negated: bool,
    pattern: Pattern,
}

#[derive(Clone)]
enum Pattern {
    Text { wanted: String, alike: String },
    Regex(Regex),
}

impl FromStr for Test {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const EXPECTED: &str = "expected COL=TEXT, COL!=TEXT, COL~REGEX or COL!~REGEX";
        let (column, rest) = text.split_at(text.find(['=', '~']).ok_or(EXPECTED)?);
        let (is_negated, column) =
            (column.ends_with('!'), column.strip_suffix('!').unwrap_or(column).trim());
        if column.is_empty() || column.ends_with(['<', '>']) {
            return Err(EXPECTED.to_owned());
        }
        let pattern = match rest.split_at(1) {
            ("=", wanted) => {
                let wanted = composed(wanted.trim()).into_owned();
                Pattern::Text { alike: likeness(&wanted), wanted }
            }
            (_, regex) => {
                Pattern::Regex(Regex::new(&composed(regex)).map_err(|error| error.to_string())?)
            }
        };
        Ok(Self { text: text.to_owned(), column: column.parse()?, is_negated, pattern })
    }
}

impl Test {
    /// Whether `cell` is not the text to match, but may have been meant as it.
    pub fn nearly_matches(&self, cell: &str) -> bool {
        matches!(&self.pattern, Pattern::Text { wanted, alike } if composed(cell) != *wanted && likeness(cell) == *alike)
    }

    /// Whether it keeps the rows of one value.
    pub fn is_equality(&self) -> bool {
        !self.is_negated && matches!(self.pattern, Pattern::Text { .. })
    }

    pub fn passes(&self, cell: &str) -> bool {
        self.is_negated
            != match &self.pattern {
                Pattern::Text { wanted, .. } => composed(cell) == *wanted,
                Pattern::Regex(regex) => regex.is_match(&composed(cell)),
            }
    }
}
