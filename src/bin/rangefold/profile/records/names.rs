//! Numbers the names in some columns.

use super::record::Record;
use crate::profile::notation::composed;
use std::collections::HashMap;

/// Parts the names of several columns. It sorts before any other character.
pub const SEPARATOR: char = '\0';

pub struct Names {
    columns: Vec<usize>,
    /// BED has no quoting, but R writes its names so.
    strips_quotes: bool,
    numbers: HashMap<Box<[u8]>, usize>,
    key: Vec<u8>,
}

impl Names {
    pub fn new(columns: Vec<usize>, strips_quotes: bool) -> Self {
        Self { columns, strips_quotes, numbers: HashMap::new(), key: Vec::new() }
    }

    #[inline(always)]
    pub fn number(&mut self, record: &Record) -> usize {
        if self.columns.is_empty() {
            return 0;
        }
        self.key.clear();
        for &column in &self.columns {
            self.key.extend(match record.bytes(column) {
                [b'"', name @ .., b'"'] if self.strips_quotes => name,
                name => name,
            });
            self.key.push(SEPARATOR as u8);
        }
        self.key.pop();
        let (key, next) = (&self.key[..], self.numbers.len());
        self.numbers
            .get(key)
            .copied()
            .unwrap_or_else(|| *self.numbers.entry(key.into()).or_insert(next))
    }

    /// By number. Several may come out the same.
    pub fn decode(self) -> Vec<String> {
        let mut names = vec![String::new(); self.numbers.len()];
        for (bytes, number) in self.numbers {
            let text = String::from_utf8_lossy(&bytes);
            let parts = text.splitn(self.columns.len(), SEPARATOR);
            let parts: Vec<_> =
                parts.map(|name| name.trim_matches([' ', '\u{a0}', '\u{feff}'])).collect();
            names[number] = composed(&parts.join(&SEPARATOR.to_string())).into();
        }
        names
    }
}
