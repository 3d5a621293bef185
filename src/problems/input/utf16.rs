//! Turns UTF-16, as PowerShell's `>` writes it, into UTF-8.

use std::io::{self, Cursor, Read};

/// Returns `source` as it is, unless it starts with a UTF-16 byte-order mark.
pub(super) fn decoded<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let unit = match start[..] {
        [0xff, 0xfe] => u16::from_le_bytes,
        [0xfe, 0xff] => u16::from_be_bytes,
        _ => return Ok(Box::new(Cursor::new(start).chain(source))),
    };
    Ok(Box::new(Utf16 { source, unit, decoded: Cursor::default() }))
}

struct Utf16<R> {
    source: R,
    unit: fn([u8; 2]) -> u16,
    decoded: Cursor<String>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let mut bytes = Vec::new();
            self.source.by_ref().take(32 << 10).read_to_end(&mut bytes)?;
            // No digit or space needs a surrogate pair, so splitting one only changes a message.
            let units: Vec<u16> =
                bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, self.unit)).collect();
            self.decoded = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.decoded.read(buffer)
    }
}
