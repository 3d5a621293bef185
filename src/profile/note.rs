use std::fmt;

/// Something that a user should know of a result, which is right as asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// There are no rows, so the level is 0.
    NoRows,
    /// So many rows have no end, and are open.
    OpenEnds(usize),
    /// So many have no end, and were left out.
    SkippedEnds(usize),
    /// So many have no duration, and add nothing.
    NoDurations(usize),
    /// So many have no start, and are open.
    OpenStarts(usize),
    /// So many have no start, and were left out.
    SkippedStarts(usize),
    /// So many have neither, and were left out.
    SkippedBlanks(usize),
    /// So many have neither, and count throughout.
    Throughout(usize),
    /// So many have an end with no date, which was taken to be on the next day.
    NextDay(usize),
    /// So many have no value to be told apart by, so each counts on its own.
    NoTags(usize),
    /// A clock change repeats so many local times.
    RepeatedTimes(usize),
    /// A clock change skips so many.
    SkippedTimes(usize),
    /// Some inclusive ends have a time of day.
    TimedLastDays,
    /// Some groups that a question names have no rows.
    StrayRegions {
        /// How many.
        count: usize,
        /// One of them, and one that has rows.
        names: [String; 2],
        /// Whether their level is 0, since no term of a sum applies to every group.
        is_idle: bool,
    },
    /// Some cells had more digits than 64 bits can hold.
    NumbersRounded,
    /// Positions were rounded to so many decimal places, to fit in 64 bits.
    PositionsRounded(i32),
    /// Weights had more decimal places than the level can hold.
    WeightsRounded,
    /// Some rows have no length, and all ends are whole days or integers, which may be meant to count.
    NoLength {
        /// How many.
        count: usize,
        /// Whether no row at all is longer, in which case the ends may be anything.
        all: bool,
    },
    /// The starts are numbers that look like Unix times in this unit: `s`, `ms`, `us` or `ns`.
    UnixTimes(&'static str),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted =
            |count: &usize, noun| format!("{count} {noun}{}", if *count == 1 { "" } else { "s" });
        let rows = |count| counted(count, "row");
        f.write_str(&match self {
            Self::NoRows => "there are no rows, so the level is 0".into(),
            Self::OpenEnds(count) => rows(count) + " with no end: still open, so counted to the end of the window",
            Self::SkippedEnds(count) => rows(count) + " with no end: skipped",
            Self::NoDurations(count) => rows(count) + " with no duration: nothing was added",
            Self::OpenStarts(count) => rows(count) + " with no start: counted from the start of the window",
            Self::SkippedStarts(count) => rows(count) + " with no start: skipped",
            Self::SkippedBlanks(count) => rows(count) + " with neither start nor end: skipped",
            Self::Throughout(count) => rows(count) + " with neither start nor end: counted throughout the window",
            Self::NextDay(count) => rows(count) + " whose end has an earlier time of day than the start, and no date of its own: taken to be on the next day",
            Self::NoTags(count) => rows(count) + " with no value for distinct: each counts on its own",
            Self::RepeatedTimes(count) => counted(count, "local time") + " that a clock change repeats: the first occurrence was taken, unless that put an end before its start",
            Self::SkippedTimes(count) => counted(count, "local time") + " that a clock change skips: moved forward",
            Self::TimedLastDays => "some ends have a time of day, but under inclusive_end the whole of that day counts".into(),
            Self::StrayRegions { count, names: [stray, own], is_idle } => format!(
                "{} asked for, such as {}, with no rows: {}the rows have names such as {}",
                counted(count, "name"),
                quoted(stray),
                if *is_idle { "the level there is 0, and " } else { "" },
                quoted(own)
            ),
            Self::NumbersRounded => "numbers with more digits than 64 bits can hold were rounded".into(),
            Self::PositionsRounded(places) => {
                format!("positions were rounded to {places} decimal places, to fit in 64 bits")
            }
            Self::WeightsRounded => {
                "weights with more decimal places than the level can hold were rounded".into()
            }
            Self::NoLength { count, .. } => rows(count) + " of no length: nothing was added",
            Self::UnixTimes(unit) => format!("the starts look like Unix times in {unit}"),
        })
    }
}

/// Returns at most `most` characters of a user's text. It keeps both ends, where similar names tend
/// to differ.
pub fn shortened(text: &str, most: usize) -> String {
    let (len, end) = (text.chars().count(), most.saturating_sub(1) / 2);
    if len <= most {
        return text.to_owned();
    }
    text.chars().take(end).chain(['…']).chain(text.chars().skip(len - end)).collect()
}

/// Returns a user's text as a message shows it.
pub fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text, 61))
}
