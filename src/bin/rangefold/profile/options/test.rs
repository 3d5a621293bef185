//! A test of `--where`.

use super::column::Column;
use regex::Regex;
use std::borrow::Cow;
use std::str::FromStr;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone)]
pub struct Test {
    /// As it was typed.
    pub text: String,
    pub column: Column,
    is_negated: bool,
    pattern: Pattern,
}

#[derive(Clone)]
enum Pattern {
    Text(String),
    Regex(Regex),
}

/// An accent is the same letter whether it is stored as one character or two.
fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    text.nfc().collect()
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
            ("=", wanted) => Pattern::Text(composed(wanted.trim()).into()),
            (_, regex) => {
                Pattern::Regex(Regex::new(&composed(regex)).map_err(|error| error.to_string())?)
            }
        };
        Ok(Self { text: text.to_owned(), column: column.parse()?, is_negated, pattern })
    }
}

impl Test {
    pub fn passes(&self, cell: &str) -> bool {
        self.is_negated
            != match &self.pattern {
                Pattern::Text(wanted) => composed(cell) == *wanted,
                Pattern::Regex(regex) => regex.is_match(&composed(cell)),
            }
    }
}
