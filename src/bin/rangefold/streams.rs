//! Where commands read and write, and what it means when they cannot.

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, StdoutLock, Write};
use std::path::Path;

/// A file, or standard input.
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
}

impl Source {
    /// Opens `path`; `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self { name: "<stdin>".to_owned(), bytes: Box::new(io::stdin()) });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("{name}: cannot open the file"))?;
        Ok(Self { name, bytes: Box::new(file) })
    }
}

/// Turns `bytes` into UTF-8 if they have a byte-order mark or an `encoding`, and otherwise leaves them.
pub fn decoded<R: Read>(bytes: R, encoding: Option<&'static Encoding>) -> impl Read {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_override(true).strip_bom(true).utf8_passthru(encoding.is_none());
    builder.build(bytes)
}

/// Whether `c` would drive a terminal, break a line, or turn the text after it round.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes the unprintable characters of `text`.
pub fn printable(text: &str) -> String {
    text.chars().fold(String::new(), |mut shown, c| {
        match is_unprintable(c) {
            true => shown.extend(c.escape_default()),
            false => shown.push(c),
        }
        shown
    })
}

/// Writes one line on standard error. If that is closed, the exit status is all that is left to say.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

pub fn complain(error: &anyhow::Error) {
    tell(format_args!("error: {error:#}"));
}

/// Lets `write` write to standard output. A reader that has gone away is no error.
pub fn print(write: impl FnOnce(StdoutLock<'static>) -> io::Result<()>) -> Result<()> {
    match write(io::stdout().lock()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write the output"),
    }
}
