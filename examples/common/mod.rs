//! The input that the judge problems share: integers on standard input.

use std::error::Error;
use std::str::FromStr;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Input {
    text: String,
    read: usize,
}

impl Input {
    pub fn from_stdin() -> Result<Self> {
        Ok(Self { text: std::io::read_to_string(std::io::stdin())?, read: 0 })
    }

    pub fn next<T: FromStr>(&mut self) -> Result<T> {
        let rest = self.text[self.read..].trim_start();
        let word = rest.split_whitespace().next().ok_or("the input ends too soon")?;
        self.read = self.text.len() - rest.len() + word.len();
        word.parse().map_err(|_| format!("expected an integer in range, found {word:?}").into())
    }
}
