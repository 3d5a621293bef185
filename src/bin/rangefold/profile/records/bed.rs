//! What a BED file has besides its rows.

use super::columns::same_name;
use super::record::Record;

const SUFFIXES: [&str; 4] = [".bed", ".bedgraph", ".bg", ".bdg"];

pub fn is_bed_name(name: &str) -> bool {
    SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

pub fn is_graph_name(name: &str) -> bool {
    is_bed_name(name) && !name.ends_with(".bed")
}

pub fn names_chromosome(header: &str) -> bool {
    ["chrom", "chr", "chromosome"].iter().any(|name| same_name(header, name))
}

/// The words after `keyword`, in lower case, unless `record` is a row or starts with another word.
fn after(keyword: &str, record: &Record) -> Option<Vec<String>> {
    if !record.cell(0).starts_with(keyword) || record.is_bed_row() {
        return None;
    }
    let line = record.cells().collect::<Vec<_>>().join(" ").to_lowercase().replace(['"', '\''], "");
    let mut words = line.split_whitespace().map(str::to_owned);
    (words.next()? == keyword).then(|| words.collect())
}

/// The settings of a track line.
pub fn track(record: &Record) -> Option<Vec<String>> {
    after("track", record)
        .filter(|words| words.is_empty() || words.iter().any(|word| word.contains('=')))
}

pub fn is_graph_track(record: &Record) -> bool {
    track(record).is_some_and(|settings| settings.iter().any(|setting| setting == "type=bedgraph"))
}

/// Whether `record` is a comment, or a track or browser line.
pub fn is_aside(record: &Record) -> bool {
    let is_command =
        |words: Vec<String>| words.first().is_none_or(|word| word.starts_with(char::is_alphabetic));
    record.cell(0).starts_with('#')
        || track(record).is_some()
        || after("browser", record).is_some_and(is_command)
}
