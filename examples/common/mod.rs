//! The input that the judge problems share: integers on standard input.

use std::error::Error;
use std::io::{stdin, Read};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Input {
    text: Vec<u8>,
    read: usize,
}

impl Input {
    pub fn from_stdin() -> Result<Self> {
        let mut text = Vec::new();
        stdin().read_to_end(&mut text)?;
        let read = if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        Ok(Self { text, read })
    }

    pub fn next<T: TryFrom<i64>>(&mut self) -> Result<T> {
        let rest = &self.text[self.read..];
        let start = rest.iter().position(|&byte| byte > b' ').ok_or("the input ends too soon")?;
        let word = rest[start..].split(|&byte| byte <= b' ').next().unwrap_or_default();
        self.read += start + word.len();
        let word = std::str::from_utf8(word)?;
        let number = word.parse::<i64>().ok().and_then(|number| T::try_from(number).ok());
        number.ok_or_else(|| format!("expected an integer in range, found {word:?}").into())
    }
}
