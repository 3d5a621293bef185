use std::fmt;

/// Why an operation was refused. A refused operation changes nothing.
///
/// # Examples
///
/// ```
/// # use rangefold::problems::{street::Street, OperationError};
/// let error = Street::new(5)?.query(2..=9).unwrap_err();
/// assert_eq!(error.to_string(), "position 9 is outside 1..5");
/// # Ok::<(), OperationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OperationError {
    /// There may be at most 10^18 positions.
    TooManyPositions {
        /// How many were asked for.
        size: u64,
    },
    /// A position is 0, or past the last.
    OutOfRange {
        /// The position.
        position: u64,
        /// The last position.
        size: u64,
    },
    /// A range ends before it starts.
    Reversed {
        /// Its start.
        first: u64,
        /// Its end.
        last: u64,
    },
    /// An energy would leave `i64`.
    Overflow,
    /// A variance query spans more than 998,244,352 positions.
    SpanTooLong {
        /// How many it spans.
        len: u64,
    },
    /// No node was ever given this label.
    UnknownNode {
        /// The label.
        node: u64,
    },
    /// The node has been pruned, alone or with an ancestor.
    PrunedNode {
        /// Its label.
        node: u64,
    },
    /// The root cannot be pruned.
    PruningRoot,
    /// There are no chains to attach, or they have no nodes.
    EmptyChains,
    /// The new nodes' labels would pass 10^18.
    TooManyLabels,
}

impl fmt::Display for OperationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyPositions { size } => write!(f, "n is {size}; the limit is 10^18"),
            Self::OutOfRange { position, size } => write!(f, "position {position} is outside 1..{size}"),
            Self::Reversed { first, last } => write!(f, "l is {first} and r is {last}; expected l <= r"),
            Self::Overflow => write!(f, "an energy would overflow: each must fit in a signed 64-bit integer"),
            Self::SpanTooLong { len } => write!(
                f,
                "the query spans {len} positions; the limit is 998244352, because the answer divides by every \
                 length up to the span, and 998244353 has no inverse modulo itself"
            ),
            Self::UnknownNode { node } => write!(f, "node {node} does not exist: that label has not been given out"),
            Self::PrunedNode { node } => write!(f, "node {node} does not exist: it was already pruned"),
            Self::PruningRoot => write!(f, "cannot prune node 1: it is the root"),
            Self::EmptyChains => write!(f, "l and k must each be at least 1"),
            Self::TooManyLabels => write!(f, "the new labels would pass the limit of 10^18"),
        }
    }
}

impl std::error::Error for OperationError {}

/// Why an input has no answers: it could not be read, or a line of it is wrong.
///
/// # Examples
///
/// ```
/// # use rangefold::problems::planting;
/// let error = planting::solve("2\n3\n2 1\n".as_bytes()).unwrap_err();
/// assert_eq!((error.line(), error.cause()), (3, "cannot prune node 1: it is the root"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<(u64, String)>);

impl InputError {
    #[cold]
    pub(super) fn new(line: u64, cause: impl fmt::Display) -> Self {
        Self(Box::new((line, cause.to_string())))
    }

    /// Returns the line at fault, counted from 1.
    pub fn line(&self) -> u64 {
        self.0 .0
    }

    /// Returns what is wrong there, as one line of text.
    pub fn cause(&self) -> &str {
        &self.0 .1
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line(), self.cause())
    }
}

impl std::error::Error for InputError {}
