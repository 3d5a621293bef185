//! Cuts a stream of text into chunks that split no word, and no CR from its LF.

use super::clean::{self, Buffer};
use super::lenient;
use std::io::{self, Read};
use std::ops::Range;

/// Also the limit on the length of one word.
const CAPACITY: usize = 32 << 10;

pub(super) struct Chunks<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Box<Buffer>,
    chunk: Range<usize>,
    filled: usize,
    ended: bool,
}

impl<'a> Chunks<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        let start = clean::BEFORE;
        Self {
            source,
            buffer: vec![0; size_of::<Buffer>()].try_into().expect("that is its length"),
            chunk: start..start,
            filled: start,
            ended: false,
        }
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[self.chunk.clone()]
    }

    /// The whole buffer, and where the text is.
    pub(super) fn placed(&self) -> (&Buffer, Range<usize>) {
        (&self.buffer, self.chunk.clone())
    }

    /// Moves to the next chunk, which ends in a separator, and with `one_line` holds no more than
    /// one line. False at the end of the text.
    pub(super) fn advance(&mut self, one_line: bool) -> Result<bool, String> {
        loop {
            let start = self.chunk.end;
            let mut unread = &self.buffer[start..self.filled];
            if !self.ended {
                unread = unread.strip_suffix(b"\r").unwrap_or(unread);
            }
            let line = if one_line { first_line(unread) } else { None };
            if let Some(len) = line.or_else(|| lenient::whole_words(unread)) {
                self.chunk = start..start + len;
                return Ok(true);
            }
            if self.ended {
                return Ok(false);
            }
            self.read_more()?;
        }
    }

    fn read_more(&mut self) -> Result<(), String> {
        let start = clean::BEFORE;
        self.buffer.copy_within(self.chunk.end..self.filled, start);
        self.filled -= self.chunk.end - start;
        self.chunk = start..start;
        if self.filled == start + CAPACITY {
            return Err(format!(
                "{}, which runs past the limit of 32 KiB",
                lenient::not_an_integer(&String::from_utf8_lossy(&self.buffer[start..self.filled]))
            ));
        }
        match self.source.read(&mut self.buffer[self.filled..start + CAPACITY]) {
            Ok(0) => {
                self.buffer[self.filled] = b' ';
                self.filled += 1;
                self.ended = true;
            }
            Ok(len) => self.filled += len,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(format!("cannot read the input: {error}")),
        }
        Ok(())
    }
}

fn first_line(text: &[u8]) -> Option<usize> {
    let end = text.iter().position(|byte| b"\r\n".contains(byte))?;
    Some(end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 })
}
