use std::fmt;
use std::ops::{Bound, Range};

/// Why a tree refused a range, an update, a list of runs or some weights. Its message gives the numbers.
///
/// # Examples
///
/// ```
/// # use rangefold::{int::MinMax, DenseTree, ErrorKind};
/// let error = DenseTree::new(MinMax, 10, 0).check_range(4..12).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::OutOfBounds);
/// assert_eq!(error.to_string(), "range 4..12 is out of bounds for a tree of length 10");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Cause);

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The range ends before it starts.
    ReversedRange,
    /// The range reaches past the end of the tree.
    OutOfBounds,
    /// The update does not [fit](crate::Algebra::fits) some element of the range, or the weights of a
    /// [`RankTree`](crate::RankTree) sum to more than `u64` holds.
    Overflow,
    /// The runs do not follow one another from 0, or are more than a dense tree can hold.
    InvalidRuns,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The ends are wide because `..=u64::MAX` ends at 2^64.
    BadRange {
        start: u128,
        end: u128,
        len: u64,
    },
    Overflow(Range<u64>),
    TotalWeight,
    MisplacedRun {
        run: Range<u64>,
        expected: u64,
    },
    TooLong(u64),
}

impl Error {
    /// Returns what kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Cause::BadRange { start, end, .. } if start > end => ErrorKind::ReversedRange,
            Cause::BadRange { .. } => ErrorKind::OutOfBounds,
            Cause::Overflow(_) | Cause::TotalWeight => ErrorKind::Overflow,
            Cause::MisplacedRun { .. } | Cause::TooLong(_) => ErrorKind::InvalidRuns,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::BadRange { start, end, .. } if start > end => {
                write!(f, "range {start}..{end} ends before it starts")
            }
            Cause::BadRange { start, end, len } => {
                write!(f, "range {start}..{end} is out of bounds for a tree of length {len}")
            }
            Cause::Overflow(range) => {
                write!(f, "the update would overflow an element of {range:?}")
            }
            Cause::TotalWeight => {
                f.write_str("the sum of the weights overflows: it must fit in a u64")
            }
            Cause::MisplacedRun { run, .. } if run.start > run.end => {
                write!(f, "run {run:?} ends before it starts")
            }
            Cause::MisplacedRun { run, expected } => {
                write!(f, "run {run:?} should start at {expected}: runs follow one another from 0")
            }
            Cause::TooLong(len) => {
                write!(f, "there is no memory for a dense tree of {len} elements")
            }
        }
    }
}

impl std::error::Error for Error {}

#[inline(always)]
pub(crate) fn span_within(
    start: Bound<u64>,
    end: Bound<u64>,
    len: u64,
) -> Result<Range<u64>, Error> {
    let start = match start {
        Bound::Included(first) => u128::from(first),
        Bound::Excluded(before) => u128::from(before) + 1,
        Bound::Unbounded => 0,
    };
    let end = match end {
        Bound::Included(last) => u128::from(last) + 1,
        Bound::Excluded(end) => u128::from(end),
        // `start..` past the end is out of bounds, not reversed.
        Bound::Unbounded => start.max(len.into()),
    };
    if start <= end && end <= len.into() {
        Ok(start as u64..end as u64)
    } else {
        Err(Error(Cause::BadRange { start, end, len }))
    }
}

/// Panics at the caller's line, with the error's message.
#[inline(always)]
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T, Error>) -> T {
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn fail(error: Error) -> ! {
        panic!("{error}")
    }
    match result {
        Ok(value) => value,
        Err(error) => fail(error),
    }
}
