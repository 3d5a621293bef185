//! The four algebras that a tree can be given by name, and what each can tell.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use rangefold::int::{Adjust, Clamp, MinMax, Moments, Sum};
use rangefold::{Algebra, Summarize};
use serde::de::DeserializeOwned;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq)]
pub enum Statistic {
    Min,
    Max,
    Sum,
    Mean,
    Var,
}

#[derive(Clone, Copy, IntoPyObject)]
pub enum Figure {
    Small(i64),
    Large(i128),
    Float(f64),
}

pub trait Named:
    Algebra<Value = i64, Summary: Send + Sync, Update: Send + Sync>
    + Copy
    + Send
    + Serialize
    + DeserializeOwned
    + 'static
{
    const NAME: &str;
    /// What an element takes in a dense tree, rounded up.
    const DENSE_BYTES: u64;

    fn adding(amount: i64) -> Self::Update;

    fn extremes(summary: &Self::Summary) -> [Option<i64>; 2];

    fn bounding(_bound: Adjust) -> Option<Self::Update> {
        None
    }

    fn sum(_summary: &Self::Summary) -> Option<i128> {
        None
    }

    fn variance(_summary: &Self::Summary) -> Option<f64> {
        None
    }

    /// `None` if the `len` elements are none, or the algebra lacks it.
    #[inline]
    fn figure(summary: &Self::Summary, len: u64, statistic: Statistic) -> Option<Figure> {
        match statistic {
            Statistic::Min => Self::extremes(summary)[0].map(Figure::Small),
            Statistic::Max => Self::extremes(summary)[1].map(Figure::Small),
            Statistic::Sum => Self::sum(summary)
                .map(|sum| sum.try_into().map_or(Figure::Large(sum), Figure::Small)),
            Statistic::Mean => mean(Self::sum(summary)?, len).map(Figure::Float),
            Statistic::Var => Self::variance(summary).map(Figure::Float),
        }
    }
}

/// The nearest float, which a division of two rounded ones need not be.
fn mean(sum: i128, len: u64) -> Option<f64> {
    let (floor, over) =
        (sum.checked_div_euclid(len.into())? as i64, sum.rem_euclid(len.into()) as u64);
    Moments
        .combine(&Moments.repeat(&floor, len - over), &Moments.repeat(&floor.wrapping_add(1), over))
        .mean()
}

macro_rules! named {
    ($Algebra:ty, $name:literal, $bytes:literal, $adding:expr, { $($more:item)* }) => {
        impl Named for $Algebra {
            const NAME: &str = $name;
            const DENSE_BYTES: u64 = $bytes;

            fn adding(amount: i64) -> Self::Update {
                $adding(amount)
            }

            fn extremes(summary: &Self::Summary) -> [Option<i64>; 2] {
                [summary.min(), summary.max()]
            }

            $($more)*
        }
    };
}

named!(MinMax, "minmax", 10, i64::from, {});

named!(Sum, "sum", 11, i64::from, {
    fn sum(summary: &Self::Summary) -> Option<i128> {
        Some(summary.sum())
    }
});

named!(Moments, "moments", 13, i64::from, {
    fn sum(summary: &Self::Summary) -> Option<i128> {
        Some(summary.sum())
    }

    fn variance(summary: &Self::Summary) -> Option<f64> {
        summary.variance()
    }
});

named!(Clamp, "clamp", 25, Adjust::add, {
    fn sum(summary: &Self::Summary) -> Option<i128> {
        Some(summary.sum())
    }

    fn bounding(bound: Adjust) -> Option<Adjust> {
        Some(bound)
    }
});

impl Statistic {
    /// Refuses an `algebra` that lacks it.
    #[inline]
    pub fn check(self, algebra: &str) -> PyResult<()> {
        match self {
            Self::Sum | Self::Mean if algebra == MinMax::NAME => {
                Err(lacking(algebra, "sum or mean", Sum::NAME))
            }
            Self::Var if algebra != Moments::NAME => Err(lacking(algebra, "var", Moments::NAME)),
            _ => Ok(()),
        }
    }
}

pub fn lacking(algebra: &str, what: &str, other: &str) -> PyErr {
    PyTypeError::new_err(format!(
        "a tree of {algebra:?} has no {what}; make it with algebra={other:?}"
    ))
}

pub fn unknown(name: &str) -> PyErr {
    PyValueError::new_err(format!(
        r#"unknown algebra {name:?}; expected "minmax", "sum", "moments" or "clamp""#
    ))
}
