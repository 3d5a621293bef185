//! The algebras under test, each with random inputs and its own account of what they mean.

use crate::{int, modular, Algebra, FillOnly, Summarize};
use fastrand::Rng;
use std::fmt::Debug;

pub trait Subject: Algebra<Value: Debug, Summary: Debug + PartialEq> + Clone {
    /// Whether different values stay different, so that stored runs stay maximal.
    const INJECTIVE: bool = true;
    fn value(&self, rng: &mut Rng) -> Self::Value;
    fn update(&self, rng: &mut Rng) -> Option<Self::Update>;
    /// `None` on overflow.
    fn updated(&self, update: &Self::Update, value: &Self::Value) -> Option<Self::Value>;
    /// Whether `summary` is as far on as `goal`. It need not stay true: a search then still ends at
    /// a position where it turns true, or finds that it is false of the whole range.
    fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> bool;
    fn admitted(&self, value: Self::Value) -> Self::Value {
        value
    }
}

/// Mostly small, so that neighbours are often equal; sometimes at the edge of `i64`.
fn integer(rng: &mut Rng) -> i64 {
    match rng.u8(..16) {
        0 => i64::MIN + rng.i64(0..3),
        1 => i64::MAX - rng.i64(0..3),
        2 => rng.i64(..),
        _ => rng.i64(-2..=2),
    }
}

macro_rules! int_subjects {
    ($($algebra:ty),*) => {$(
        impl Subject for $algebra {
            fn value(&self, rng: &mut Rng) -> i64 {
                integer(rng)
            }
            fn update(&self, rng: &mut Rng) -> Option<i64> {
                Some(integer(rng))
            }
            fn updated(&self, amount: &i64, value: &i64) -> Option<i64> {
                value.checked_add(*amount)
            }
            fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> bool {
                summary.max() >= goal.max() && summary.min() <= goal.min()
            }
        }
    )*};
}
int_subjects!(int::MinMax, int::Sum, int::Moments);

fn residue(rng: &mut Rng) -> u32 {
    match rng.u8(..4) {
        0 => rng.u32(..2),
        1 => u32::MAX - rng.u32(..2),
        _ => rng.u32(..),
    }
}

macro_rules! modular_subjects {
    ($($algebra:ty),*) => {$(
        impl Subject for $algebra {
            const INJECTIVE: bool = false;
            fn value(&self, rng: &mut Rng) -> u32 {
                residue(rng)
            }
            fn update(&self, rng: &mut Rng) -> Option<modular::Affine> {
                Some(modular::Affine { mul: residue(rng), add: residue(rng) })
            }
            fn updated(&self, map: &modular::Affine, &value: &u32) -> Option<u32> {
                let exact = u128::from(map.mul) * u128::from(value) + u128::from(map.add);
                Some((exact % u128::from(self.modulus.get())) as u32)
            }
            fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> bool {
                summary.sum() >= goal.sum()
            }
            fn admitted(&self, value: u32) -> u32 {
                value % self.modulus.get()
            }
        }
    )*};
}
modular_subjects!(modular::Sum, modular::Moments);

/// An algebra without its kernels.
#[derive(Clone)]
pub struct Untuned<A>(pub A);

impl<A: Algebra> Summarize for Untuned<A> {
    type Value = A::Value;
    type Summary = A::Summary;

    fn empty(&self) -> A::Summary {
        self.0.empty()
    }
    fn single(&self, value: &A::Value) -> A::Summary {
        self.0.single(value)
    }
    fn combine(&self, left: &A::Summary, right: &A::Summary) -> A::Summary {
        self.0.combine(left, right)
    }
    fn repeat(&self, value: &A::Value, len: u64) -> A::Summary {
        self.0.repeat(value, len)
    }
}

impl<A: Algebra> Algebra for Untuned<A> {
    type Update = A::Update;

    fn admit(&self, value: &mut A::Value) {
        self.0.admit(value);
    }
    fn update_value(&self, update: &A::Update, value: &A::Value) -> A::Value {
        self.0.update_value(update, value)
    }
    fn update_summary(&self, update: &A::Update, summary: &A::Summary, len: u64) -> A::Summary {
        self.0.update_summary(update, summary, len)
    }
    fn compose(&self, earlier: &A::Update, later: &A::Update) -> A::Update {
        self.0.compose(earlier, later)
    }
    fn fits(&self, update: &A::Update, summary: &A::Summary) -> bool {
        self.0.fits(update, summary)
    }
}

impl<A: Subject> Subject for Untuned<A> {
    const INJECTIVE: bool = A::INJECTIVE;
    fn value(&self, rng: &mut Rng) -> A::Value {
        self.0.value(rng)
    }
    fn update(&self, rng: &mut Rng) -> Option<A::Update> {
        self.0.update(rng)
    }
    fn updated(&self, update: &A::Update, value: &A::Value) -> Option<A::Value> {
        self.0.updated(update, value)
    }
    fn reaches(summary: &A::Summary, goal: &A::Summary) -> bool {
        A::reaches(summary, goal)
    }
    fn admitted(&self, value: A::Value) -> A::Value {
        self.0.admitted(value)
    }
}

/// The first letter, the last letter and the length: a summary that does not commute.
#[derive(Clone)]
pub struct Outline;

impl Summarize for Outline {
    type Value = String;
    type Summary = Option<(String, String, u64)>;

    fn empty(&self) -> Self::Summary {
        None
    }

    fn single(&self, value: &String) -> Self::Summary {
        Some((value.clone(), value.clone(), 1))
    }

    fn combine(&self, left: &Self::Summary, right: &Self::Summary) -> Self::Summary {
        match (left, right) {
            (Some(left), Some(right)) => Some((left.0.clone(), right.1.clone(), left.2 + right.2)),
            _ => left.clone().or(right.clone()),
        }
    }
}

impl Subject for FillOnly<Outline> {
    fn value(&self, rng: &mut Rng) -> String {
        rng.char('a'..='d').to_string()
    }

    fn update(&self, _: &mut Rng) -> Option<Self::Update> {
        None
    }

    fn updated(&self, update: &Self::Update, _: &String) -> Option<String> {
        match *update {}
    }

    fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> bool {
        summary.as_ref().map(|summary| summary.2) >= goal.as_ref().map(|goal| goal.2)
    }
}
