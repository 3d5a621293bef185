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
    /// Some groups of the regions have no rows.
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
    /// So many rows have no start, and end just where the window starts.
    UnseenBefore(usize),
    /// So many rows have no end, and start just where the window ends.
    UnseenAfter(usize),
    /// The data covers under a tenth of the first bucket.
    ThinFirstBucket,
    /// The data covers under a tenth of the last bucket.
    ThinLastBucket,
    /// Some rows have no length, and all ends are whole days or integers, which may be meant to count.
    NoLength {
        /// How many.
        count: usize,
        /// Whether no row that has both ends is longer.
        all: bool,
    },
    /// So many long rows start on a day such as 1970-01-01, which may stand for no start.
    ZeroDay(usize),
    /// This end makes nearly all of the window, and may stand for no end.
    FarEnd(String),
    /// The starts are numbers that look like Unix times in this unit: `ms`, `us` or `ns`.
    UnixTimes(&'static str),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted =
            |count: &usize, noun| format!("{count} {noun}{}", if *count == 1 { "" } else { "s" });
        let rows = |count| counted(count, "row");
        let thin = |end| {
            format!("the data covers under a tenth of the {end} bucket, and the rest of it counts as idle")
        };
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
                "{} in the regions, such as {}, with no rows: {}the rows have names such as {}",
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
            Self::UnseenBefore(count) => {
                rows(count) + " with no start, ending where the window starts: never counted"
            }
            Self::UnseenAfter(count) => {
                rows(count) + " with no end, starting where the window ends: never counted"
            }
            Self::ThinFirstBucket => thin("first"),
            Self::ThinLastBucket => thin("last"),
            Self::NoLength { count, .. } => rows(count) + " of no length: nothing was added",
            Self::ZeroDay(count) => {
                rows(count) + " starting on a day that programs count from, such as 1970-01-01"
            }
            Self::FarEnd(end) => format!(
                "an end at {end} lies so far past the others that it makes nearly all of the window"
            ),
            Self::UnixTimes(unit) => format!("the starts look like Unix times in {unit}"),
        })
    }
}

/// The notes on the rows that touch each end of a window from outside.
pub(super) fn unseen([before, after]: [usize; 2]) -> impl Iterator<Item = Note> {
    let before = (before > 0).then_some(Note::UnseenBefore(before));
    before.into_iter().chain((after > 0).then_some(Note::UnseenAfter(after)))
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
