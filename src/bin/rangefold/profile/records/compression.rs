//! A file's bytes, whether or not it is gzipped.

use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

pub type Stream = Box<dyn Read + Send>;

/// The first `len` bytes of `stream`, and a stream that still has them.
pub fn peek(mut stream: Stream, len: usize) -> io::Result<(Arc<[u8]>, Stream)> {
    let mut head = Vec::new();
    stream.by_ref().take(len as u64).read_to_end(&mut head)?;
    let head = Arc::<[u8]>::from(head);
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

pub fn expand(bytes: Stream) -> io::Result<Stream> {
    const HAS_EXTRA_FIELD: u8 = 4;
    let (head, bytes) = peek(bytes, 14)?;
    Ok(match *head {
        [0x1f, 0x8b, _, flags, .., b'B', b'C'] if flags & HAS_EXTRA_FIELD != 0 => {
            Box::new(MultiGzDecoder::new(Blocks { bytes, tail: Vec::new() }))
        }
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(bytes)),
        _ => bytes,
    })
}

/// BGZF, which is still good gzip when cut between two blocks. Only its last block, an empty one, tells.
struct Blocks {
    bytes: Stream,
    tail: Vec<u8>,
}

impl Read for Blocks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The empty block has no data, so its checksum and length are 0.
        const ENDING: [u8; 8] = [0; 8];
        let read = self.bytes.read(buffer)?;
        self.tail.extend(&buffer[read.saturating_sub(ENDING.len())..read]);
        self.tail.drain(..self.tail.len().saturating_sub(ENDING.len()));
        if read == 0 && !buffer.is_empty() && self.tail != ENDING {
            return Err(io::Error::other(
                "the file is cut short: it is BGZF, but has no end marker",
            ));
        }
        Ok(read)
    }
}
