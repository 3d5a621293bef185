//! Forms that one cell leaves open, and that an option or another cell settles.

use crate::profile::notation::{DateOrder, Mark};
use rangefold::profile::front::Flaw;
use std::borrow::Cow;

pub const SKIP_BAD: &str = "; to leave out such rows, pass --skip-bad";

pub enum Fault {
    Bad(Cow<'static, str>),
    /// Of a start or an end in two columns, the second cell is bad.
    BadSecond(Cow<'static, str>),
    /// It has two readings and nothing so far settles which, or it is at odds with another cell.
    Unsettled(&'static str),
    /// The start or the end is missing, and no option says what that means.
    Missing {
        is_end: bool,
    },
}

impl From<&'static str> for Fault {
    fn from(cause: &'static str) -> Self {
        Self::Bad(cause.into())
    }
}

/// With the option that answers it.
impl From<Flaw> for Fault {
    #[cold]
    fn from(flaw: Flaw) -> Self {
        let remedy = match flaw {
            Flaw::NotInclusive => return "--inclusive-end is for dates and integers".into(),
            Flaw::NoStart | Flaw::NoEnd => return Self::Missing { is_end: flaw == Flaw::NoEnd },
            Flaw::Reversed(_) => SKIP_BAD,
            Flaw::NoDate => "; if that is in another column, repeat --start or --end",
            Flaw::NoWeight | Flaw::NegativeWeight => SKIP_BAD,
            Flaw::MovedPastEnd(_) => "; check --tz, or pass --skip-bad to leave out such rows",
            Flaw::UnknownAbbreviation => ", unless --tz uses it at that time; expected that, Z, UTC, an offset such as -08:00, or [Europe/Paris]",
            _ => "",
        };
        Self::Bad(format!("{flaw}{remedy}").into())
    }
}

impl Fault {
    pub fn in_second(self) -> Self {
        match self {
            Self::Bad(cause) => Self::BadSecond(cause),
            other => other,
        }
    }

    pub fn cause(&self) -> String {
        match self {
            Self::Bad(cause) | Self::BadSecond(cause) => cause.to_string(),
            Self::Unsettled(cause) => (*cause).to_owned(),
            &Self::Missing { is_end } => missing(is_end).join("; "),
        }
    }
}

/// The cause, and the remedy.
pub fn missing(is_end: bool) -> [String; 2] {
    let (flaw, remedy) = match is_end {
        true => (Flaw::NoEnd, "pass --no-end open if such rows still go on, or --no-end skip to leave them out"),
        false => (Flaw::NoStart, "pass --no-start skip to leave out such rows, or --no-start open to count them from the start of the window"),
    };
    [flaw.to_string(), remedy.to_owned()]
}

/// One of two ways to write something.
pub trait Way: Copy + PartialEq {
    const BOTH: [Self; 2];
    const UNSETTLED: &str;
    const CONFLICT: &str;
}

#[derive(Clone, Copy, PartialEq)]
pub struct Convention<T> {
    pub settled: Option<T>,
    /// Whether an option, or the file's format, settled it.
    pub given: bool,
}

impl<T: Way> Convention<T> {
    pub fn new(given: Option<T>) -> Self {
        Self { settled: given, given: given.is_some() }
    }

    /// The first cell that fits only one way settles it.
    pub fn read<V: PartialEq>(
        &mut self,
        reading: impl Fn(T) -> Option<V>,
        expected: &'static str,
    ) -> Result<V, Fault> {
        if let Some(value) = self.settled.and_then(&reading) {
            return Ok(value);
        }
        match T::BOTH.map(reading) {
            [None, None] => Err(expected.into()),
            _ if self.given => Err(T::CONFLICT.into()),
            // Either cell could be the wrong one, so neither may be skipped.
            _ if self.settled.is_some() => Err(Fault::Unsettled(T::CONFLICT)),
            [Some(a), Some(b)] if a != b => Err(Fault::Unsettled(T::UNSETTLED)),
            [Some(value), Some(_)] => Ok(value),
            [Some(value), None] => Ok(self.settle(0, value)),
            [None, Some(value)] => Ok(self.settle(1, value)),
        }
    }

    /// If it is still open, settles it as those of `others` that are settled, should they all agree.
    pub fn follow(&mut self, others: impl Iterator<Item = Self>) {
        let mut ways = others.filter_map(|other| other.settled);
        self.settled = self.settled.or(ways.next().filter(|&first| ways.all(|way| way == first)));
    }

    fn settle<V>(&mut self, way: usize, value: V) -> V {
        self.settled = Some(T::BOTH[way]);
        value
    }
}

impl Way for Mark {
    const BOTH: [Self; 2] = [Self::Point, Self::Comma];
    const UNSETTLED: &str =
        "cannot tell whether that separates thousands or decimals; pass --decimal point or comma";
    const CONFLICT: &str =
        "its decimal mark is not the one that --decimal, or another cell, settled";
}

impl Way for DateOrder {
    const BOTH: [Self; 2] = [Self::Mdy, Self::Dmy];
    const UNSETTLED: &str =
        "cannot tell whether the day or the month comes first; pass --date-order mdy or dmy";
    const CONFLICT: &str =
        "its day and month are not in the order that --date-order, or another cell, settled";
}
