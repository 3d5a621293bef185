//! Numbers the names of groups. They stay bytes until the whole file has shown its encoding.

use encoding_rs::Encoding;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

#[derive(Default)]
pub struct Names(HashMap<Box<[u8]>, usize>);

impl Names {
    pub fn number(&mut self, name: &[u8]) -> usize {
        let next = self.0.len();
        self.0.get(name).copied().unwrap_or_else(|| *self.0.entry(name.into()).or_insert(next))
    }

    /// By number. Several may come out the same: an accent is one letter, however it is stored.
    pub fn decode(self, encoding: &'static Encoding) -> Vec<String> {
        let mut names = vec![String::new(); self.0.len()];
        for (bytes, number) in self.0 {
            let name = encoding.decode_without_bom_handling(&bytes).0;
            names[number] = name.trim_matches([' ', '\u{a0}', '\u{feff}']).nfc().collect();
        }
        names
    }
}
