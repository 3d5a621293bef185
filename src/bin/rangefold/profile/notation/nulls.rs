//! How programs write that a value is missing.

const WORDS: [&str; 14] = [
    "", "NA", "N/A", "#N/A", "<NA>", "NULL", "NaT", "NaN", "None", "nil", "Unknown", "\\N", "inf",
    "infinity",
];

/// `own` are the words that the user added. `-999` stands for `-999.0` too.
#[inline]
pub fn is_null(cell: &str, own: &[String]) -> bool {
    let is_cell = |word: &str| cell.eq_ignore_ascii_case(word);
    let is_as_float = |word: &str| {
        let fraction = cell.strip_prefix(word).and_then(|rest| rest.strip_prefix('.'));
        fraction
            .is_some_and(|fraction| !word.is_empty() && fraction.bytes().all(|byte| byte == b'0'))
    };
    own.iter().any(|word| is_cell(word.trim()) || is_as_float(word.trim()))
        || !cell.starts_with(|c: char| c.is_ascii_digit()) && WORDS.into_iter().any(is_cell)
}

/// Whether `cell` says that there is no end. One of the user's `own` words only says that it is missing.
#[inline]
pub fn is_infinity(cell: &str, own: &[String]) -> bool {
    let is = |word: &str| cell.strip_prefix('+').unwrap_or(cell).eq_ignore_ascii_case(word);
    (is("inf") || is("infinity")) && !own.iter().any(|word| is(word.trim()))
}

/// Whether `cell` is a date of zeros, such as MySQL's `0000-00-00 00:00:00`.
#[inline]
pub fn is_zero_date(cell: &str) -> bool {
    matches!(cell.as_bytes(), [b'0', b'0', b'0' | b'/' | b'.' | b'-', b'0', ..])
        && !cell.contains(|c| matches!(c, '1'..='9'))
}
