//! The ways that a line is cut into cells.

use super::record::is_bed_row;
use csv::ByteRecord;
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// Every row under a rule gets a cell for each run, however short the row.
const MOST_RUNS: usize = 1000;

#[derive(Clone, PartialEq)]
pub enum Dialect {
    Delimited(u8),
    /// Runs of spaces or tabs.
    Spaced,
    /// Each word belongs to the run of dashes that it lies under.
    Ruled(Vec<Range<usize>>),
    /// Tabs, or runs of spaces or tabs where tabs alone do not give a name and two numbers.
    Bed,
}

impl Dialect {
    /// If `line` is two or more runs of dashes.
    pub fn ruled_by(line: &[u8]) -> Option<Self> {
        let is_rule = line.iter().all(|byte| b"- ".contains(byte))
            && line.windows(2).any(|pair| pair == b"--");
        let runs: Vec<_> =
            is_rule.then(|| words(line, str::len).map(|(place, _)| place).collect())?;
        (2..=MOST_RUNS).contains(&runs.len()).then_some(Self::Ruled(runs))
    }

    /// Cuts again what the CSV reader made of a line.
    pub fn recut(&self, cells: &ByteRecord) -> Option<ByteRecord> {
        let spaced = || cells.iter().flat_map(|cell| cell.split(|byte| b" \t".contains(byte)));
        let has_space = |cell: &[u8]| cell.trim_ascii().contains(&b' ');
        match self {
            Self::Delimited(_) => None,
            // A cell that has a space was quoted.
            Self::Spaced => {
                let parts = cells.iter().flat_map(|cell| cell.split(|&byte| byte == b'\t'));
                Some(parts.filter(|part| !part.is_empty()).collect())
            }
            Self::Ruled(runs) => Some(under(runs, cells.as_slice())),
            // Only where both have them do spaces separate thousands.
            Self::Bed if is_bed_row(cells) && has_space(&cells[1]) == has_space(&cells[2]) => None,
            Self::Bed => Some(spaced().filter(|word| !word.is_empty()).collect())
                .filter(|words| is_bed_row(words) || cells.len() < 3),
        }
    }
}

/// Each word of `line`, after the places that it takes up by some `measure`.
fn words(line: &[u8], measure: fn(&str) -> usize) -> impl Iterator<Item = (Range<usize>, &[u8])> {
    let mut start = 0;
    line.split(|&byte| byte == b' ').filter_map(move |word| {
        let end = start + str::from_utf8(word).map_or(word.len(), measure);
        let place = std::mem::replace(&mut start, end + 1)..end;
        (!word.is_empty()).then_some((place, word))
    })
}

/// A word that is under none of the `runs` goes on from the one before it.
fn under(runs: &[Range<usize>], line: &[u8]) -> ByteRecord {
    let run_of = |place: &Range<usize>| {
        let next = runs.partition_point(|run| run.end <= place.start);
        next.saturating_sub(runs.get(next).is_none_or(|run| place.end <= run.start).into())
    };
    let is_flush = |(place, _): &(Range<usize>, _)| {
        let run = &runs[run_of(place)];
        run.start == place.start || run.end == place.end
    };
    // Programs pad to a count of bytes, of columns on a screen, or of characters.
    let measures = [str::len, UnicodeWidthStr::width, |word: &str| word.chars().count()];
    let fit = |&measure: &fn(&str) -> usize| {
        let mut flush: Vec<_> =
            words(line, measure).filter(is_flush).map(|(place, _)| run_of(&place)).collect();
        flush.dedup();
        flush.len()
    };
    let measure = measures.into_iter().filter(|_| !line.is_ascii()).max_by_key(fit);
    let mut cells = vec![Vec::new(); runs.len()];
    words(line, measure.unwrap_or(str::len))
        .for_each(|(place, word)| cells[run_of(&place)].push(word));
    cells.iter().map(|words| words.join(&b' ')).collect()
}
