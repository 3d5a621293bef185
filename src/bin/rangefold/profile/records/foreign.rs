//! Knows the formats that are not read, so that an error can say how to get a CSV of one.

use anyhow::{bail, Result};

/// `head` is the first few kilobytes, before any decoding.
pub fn refuse_binary(head: &[u8]) -> Result<()> {
    const WORKBOOK: &str = "this is a workbook, which is not read; save the sheet as CSV";
    let has = |text: &str| memchr::memmem::find(head, text.as_bytes()).is_some();
    match head {
        [b'P', b'A', b'R', b'1', ..0x20, ..] => bail!(
            "this is Parquet, which is not read; write it as CSV, as with duckdb -csv -c \"from 'FILE'\""
        ),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => bail!(WORKBOOK),
        [b'P', b'K', 3, 4, ..] if ["[Content_Types].xml", "xl/", "docProps/", ".spreadsheet"].into_iter().any(has) => bail!(WORKBOOK),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
            bail!("this is a zip archive, which is not read; take the CSV out of it, as with unzip -p FILE | rangefold profile -")
        }
        _ => Ok(()),
    }
}

/// A table may have one line of JSON above it, so the second line must look the part too.
pub fn refuse_json(text: &[u8]) -> Result<()> {
    let mut marks = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    let opens = matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'}')) | (Some(b'['), Some(b'{' | b'[' | b']'))
    );
    let mut lines = text.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
    if opens && lines.nth(1).is_none_or(|line| b" \t{}[]\",".contains(&line[0])) {
        bail!("this is JSON, which is not read; write it as CSV, as with duckdb -csv -c \"from read_json('FILE')\"");
    }
    Ok(())
}
