//! A file as text with LF line ends, whatever its compression and encoding.

use super::compression::{expand, peek, Stream};
use super::foreign::{refuse_binary, refuse_json};
use crate::streams::decoded;
use anyhow::{bail, Result};
use encoding_rs::Encoding;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

const MAX_LINE: usize = 1 << 20;
/// Follows the text as a line of its own. It goes missing only inside a quote that never closes.
pub const END: &[u8] = b"\0end";

/// The text's first whole lines, from which to tell its layout, and all of it.
/// It is UTF-8 if it was UTF-16 or has an `encoding`, and otherwise as it was.
pub fn open(bytes: Stream, encoding: Option<&'static Encoding>) -> Result<(Arc<[u8]>, Stream)> {
    let (first, bytes) = peek(expand(bytes)?, 4096)?;
    refuse_binary(&first)?;
    let (head, decoded) = peek(Box::new(decoded(BufReader::new(bytes), encoding)), 2 * MAX_LINE)?;
    if head[..head.len().min(1024)].contains(&0) {
        bail!("this is not text: expected CSV, TSV or BED, plain or gzipped (UTF-16 needs its byte-order mark, or --encoding utf-16le)");
    }
    refuse_json(&head)?;
    let returns = memchr::memchr_iter(b'\r', &head).count();
    let returns_end_lines = returns > 4 * memchr::memchr_iter(b'\n', &head).count();
    let lines = Lines {
        source: BufReader::with_capacity(1 << 16, decoded),
        returns_end_lines,
        line: 1,
        line_len: 0,
    };
    let (mut head, text) = peek(Box::new(lines), 2 * MAX_LINE)?;
    if head.len() == 2 * MAX_LINE {
        head = head[..memchr::memrchr(b'\n', &head).unwrap_or(0)].into();
    }
    Ok((head, Box::new(text.chain(&b"\n"[..]).chain(END).chain(&b"\n"[..]))))
}

/// Makes LF count the lines, and refuses one that is too long before it is stored.
struct Lines {
    source: BufReader<Stream>,
    /// Otherwise a CR on its own is left for the CSV reader, which knows whether it is quoted.
    returns_end_lines: bool,
    line: u64,
    line_len: usize,
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // No line that starts and ends within one read can then be too long.
        let most = buffer.len().min(MAX_LINE);
        let read = self.source.read(&mut buffer[..most])?;
        if buffer[..read].ends_with(b"\r") && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
            buffer[read - 1] = b'\n';
        }
        let (mut len, mut moved) = (0, 0);
        while moved < read {
            let end =
                memchr::memchr(b'\r', &buffer[moved..read]).map_or(read, |found| moved + found + 1);
            buffer.copy_within(moved..end, len);
            (len, moved) = (len + end - moved, end);
            let before_feed = buffer[moved..read].starts_with(b"\n");
            if buffer[len - 1] == b'\r' && (before_feed || self.returns_end_lines) {
                buffer[len - 1] = b'\n';
                moved += usize::from(before_feed);
            }
        }
        let text = &buffer[..len];
        if self.line_len + memchr::memchr(b'\n', text).unwrap_or(len) > MAX_LINE {
            return Err(io::Error::other(format!(
                "line {} is longer than the limit of 1 MB",
                self.line
            )));
        }
        self.line_len =
            memchr::memrchr(b'\n', text).map_or(self.line_len + len, |last| len - last - 1);
        self.line += memchr::memchr_iter(b'\n', text).count() as u64;
        Ok(len)
    }
}
