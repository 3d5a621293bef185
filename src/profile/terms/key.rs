//! The values that tell groups apart.

use super::fixed::Fixed;
use std::any::Any;
use std::cmp::Ordering;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// A group's value in one column. Each kind of value sorts apart, and a missing one comes last.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Key {
    /// A whole number.
    Integer(i64),
    /// Text, which is matched as it is.
    Text(Arc<str>),
    /// Any other value that a front end has.
    Foreign(Arc<Foreign>),
    /// No value.
    Missing,
}

/// A front end's own value, such as a date, with what it takes to match and to order it.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Foreign {
    /// What such values are, such as `dates`. Integers are `numbers`, and match others of that kind.
    pub kind: String,
    /// It orders the values of one kind.
    pub number: Fixed,
    /// They order those with one number.
    pub rest: Vec<Key>,
    /// As a message shows it.
    pub text: String,
    /// The value itself, for the front end to show. It is never compared or saved.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub source: Option<Box<dyn Any + Send + Sync>>,
}

// Nothing here ever looks into `source`.
impl RefUnwindSafe for Foreign {}

impl Key {
    pub(crate) fn kind(&self) -> Option<&str> {
        match self {
            Self::Integer(_) => Some("numbers"),
            Self::Text(_) => Some("text"),
            Self::Foreign(value) => Some(&value.kind),
            Self::Missing => None,
        }
    }

    fn rank(&self) -> impl Ord + '_ {
        let value = match self {
            &Self::Integer(number) => (number.into(), "", &[][..]),
            Self::Text(text) => (0.into(), &**text, &[][..]),
            Self::Foreign(value) => (value.number, "", &value.rest[..]),
            Self::Missing => (0.into(), "", &[][..]),
        };
        (self.kind().is_none(), self.kind(), value)
    }
}

impl Ord for Key {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Key {}

macro_rules! from {
    ($variant:ident: $($source:ty),*) => {$(
        impl From<$source> for Key {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

from!(Integer: i8, i16, i32, i64, u8, u16, u32);
from!(Text: &str, String);

impl<T: Into<Key>> From<Option<T>> for Key {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, T::into)
    }
}

/// A missing one is empty.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Foreign(value) => value.text.fmt(f),
            Self::Missing => Ok(()),
        }
    }
}
