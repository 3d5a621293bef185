//! A column, as the user names it.

use std::str::FromStr;

#[derive(Clone)]
pub enum Column {
    Named(String),
    /// From 0.
    Numbered(usize),
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<usize>() {
            Ok(0) => Err("columns are numbered from 1"),
            Ok(number) => Ok(Self::Numbered(number - 1)),
            Err(_) => Ok(Self::Named(text.to_owned())),
        }
    }
}
