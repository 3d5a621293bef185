//! The slow scan, for text as editors and web pages leave it, and for naming what is wrong.

use crate::problems::InputError;
use std::num::IntErrorKind;

/// Calls `found` with each number of `text` and its line, up to the first fault. Returns the line
/// that it reached, and that fault.
pub(super) fn scan(
    text: &[u8],
    mut line: u64,
    mut found: impl FnMut(i64, u64),
) -> (u64, Option<InputError>) {
    let decoded = String::from_utf8_lossy(text).replace("\r\n", "\n").replace('\u{2212}', "-");
    for words in decoded.split_inclusive(['\r', '\n']) {
        for word in words.split_whitespace() {
            // A byte-order mark can start a file, and a Ctrl-Z can end one.
            let word = word.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
            match word.parse::<i64>() {
                Ok(number) => found(number, line),
                Err(error) if *error.kind() == IntErrorKind::Empty => {}
                Err(_) => return (line, Some(InputError::new(line, not_an_integer(word)))),
            }
        }
        line += u64::from(words.ends_with(['\r', '\n']));
    }
    (line, None)
}

/// The length of `text` up to a late separator, if it has any.
pub(super) fn whole_words(text: &[u8]) -> Option<usize> {
    if let Some(last) = text.iter().rposition(u8::is_ascii_whitespace) {
        return Some(last + 1);
    }
    let (mut start, mut whole) = (0, None);
    for piece in text.utf8_chunks() {
        if let Some((last, space)) = piece.valid().rmatch_indices(char::is_whitespace).next() {
            whole = Some(start + last + space.len());
        }
        start += piece.valid().len() + piece.invalid().len();
    }
    whole
}

pub(super) fn not_an_integer(word: &str) -> String {
    let mut shown: String = word.chars().take(30).collect();
    if shown.len() < word.len() {
        shown.push_str("...");
    }
    let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
    if word.contains('\0') {
        "expected an integer, found a NUL byte: this is binary data or UTF-16; save it as UTF-8"
            .to_owned()
    } else if word.contains(char::REPLACEMENT_CHARACTER) {
        format!("expected an integer, found {shown:?}: this may be Windows-1252 or UTF-16; save it as UTF-8")
    } else if !unsigned.is_empty() && unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("{shown} is too large; a number must be from -2^63 to 2^63 - 1")
    } else {
        format!("expected an integer, found {shown:?}")
    }
}
