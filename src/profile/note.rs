use std::fmt;

/// Something that a user should know of a result, which is right as asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// There are no rows, so the level is 0.
    NoRows,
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
        let rows = |count: &usize| format!("{count} row{}", if *count == 1 { "" } else { "s" });
        let thin = |end| {
            format!("the data covers under a tenth of the {end} bucket, and the rest of it counts as idle")
        };
        f.write_str(&match self {
            Self::NoRows => "there are no rows, so the level is 0".into(),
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
