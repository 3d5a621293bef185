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
    /// Whether `summary` is at least as far on as `goal`: once true of a range, true of a wider one.
    fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> Option<bool>;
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
            fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> Option<bool> {
                Some(summary.max() >= goal.max() && summary.min()? <= goal.min()?)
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
            fn reaches(_: &Self::Summary, _: &Self::Summary) -> Option<bool> {
                None
            }
            fn admitted(&self, value: u32) -> u32 {
                value % self.modulus.get()
            }
        }
    )*};
}
modular_subjects!(modular::Sum, modular::Moments);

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

    fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> Option<bool> {
        Some(summary.as_ref()?.2 >= goal.as_ref()?.2)
    }
}
