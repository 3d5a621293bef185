//! When two names are the same, and when they only look it.

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// An accent is the same letter whether it is stored as one character or two.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return name.into();
    }
    name.nfc().collect()
}

/// What is left of `name` without its case, its width and a final stop.
pub fn likeness(name: &str) -> String {
    let name = name.trim_end_matches('.');
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfkc().collect::<String>().to_lowercase()
}
