//! Numbers as people write them: with either decimal mark, thousands and an accountant's brackets.

use clap::ValueEnum;
use rangefold::profile::Fixed;

/// The decimal mark. The other one can then separate thousands.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Mark {
    Point,
    Comma,
}

/// Separate thousands under either mark.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '\u{2019}'];

pub fn number(text: &str, mark: Mark) -> Option<Fixed> {
    let (point, separator) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    if let Some(plain) = text.parse().ok().filter(|_| !text.contains(separator)) {
        return Some(plain);
    }
    let negated =
        text.strip_prefix(['-', '\u{2212}']).or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let text = negated.or(text.strip_prefix('+')).unwrap_or(text);
    let (whole, rest) = text.split_at(text.find([point, 'e', 'E']).unwrap_or(text.len()));
    let groups = whole.split(|c| c == separator || SPACERS.contains(&c));
    if !are_thousands(groups.clone()) || rest.contains(separator) {
        return None;
    }
    let sign = if negated.is_some() { "-" } else { "+" };
    let plain: String =
        [sign].into_iter().chain(groups).chain([&*rest.replace(point, ".")]).collect();
    plain.parse().ok()
}

/// Whether `text` is a number under either mark.
pub fn is_number(text: &str) -> bool {
    [Mark::Point, Mark::Comma].into_iter().any(|mark| number(text, mark).is_some())
}

/// Whether `groups` are one number, or its thousands (or lakhs) as people write them.
fn are_thousands<'a>(mut groups: impl DoubleEndedIterator<Item = &'a str>) -> bool {
    let (Some(first), Some(last)) = (groups.next(), groups.next_back()) else { return true };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && groups.all(|group| (2..=3).contains(&group.len()))
}
