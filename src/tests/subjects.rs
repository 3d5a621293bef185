//! The algebras under test, each with random inputs and its own account of what they mean.

use crate::{int, modular, Algebra, FillOnly, Summarize};
use fastrand::Rng;
use std::fmt::Debug;
use std::sync::Arc;

/// What an update makes of a value: `None` on overflow.
type Meaning<V> = Box<dyn Fn(&V) -> Option<V>>;

pub trait Subject:
    Algebra<
        Value: Debug + Send + Sync,
        Summary: Debug + PartialEq + Send + Sync,
        Update: Send + Sync,
    > + Clone
{
    /// Whether different values stay different, so that stored runs stay maximal.
    const INJECTIVE: bool = true;
    fn value(&self, rng: &mut Rng) -> Self::Value;
    fn update(&self, rng: &mut Rng) -> Option<(Self::Update, Meaning<Self::Value>)>;
    /// Whether `summary` is as far on as `goal`. It need not stay true: a search then still ends at
    /// a position where it turns true, or finds that it is false of the whole range.
    fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> bool;
    /// Holds of a summary if it holds of one of its elements.
    fn may_pass(_summary: &Self::Summary, _bar: &Self::Value) -> bool {
        true
    }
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
            fn update(&self, rng: &mut Rng) -> Option<(i64, Meaning<i64>)> {
                let amount = integer(rng);
                Some((amount, Box::new(move |value| value.checked_add(amount))))
            }
            fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> bool {
                summary.max() >= goal.max() && summary.min() <= goal.min()
            }
            fn may_pass(summary: &Self::Summary, bar: &i64) -> bool {
                summary.max() > Some(*bar)
            }
        }
    )*};
}
int_subjects!(int::MinMax, int::Sum, int::Moments);

impl Subject for int::Clamp {
    const INJECTIVE: bool = false;
    fn value(&self, rng: &mut Rng) -> i64 {
        integer(rng).saturating_mul(rng.i64(1..9))
    }
    fn update(&self, rng: &mut Rng) -> Option<(int::Adjust, Meaning<i64>)> {
        let number = self.value(rng);
        Some(match rng.u8(..4) {
            0 => (int::Adjust::at_most(number), Box::new(move |&value| Some(value.min(number)))),
            1 => (int::Adjust::at_least(number), Box::new(move |&value| Some(value.max(number)))),
            _ => (int::Adjust::add(number), Box::new(move |value| value.checked_add(number))),
        })
    }
    fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> bool {
        summary.sum() >= goal.sum()
    }
    fn may_pass(summary: &Self::Summary, bar: &i64) -> bool {
        summary.min() < Some(*bar)
    }
}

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
            fn update(&self, rng: &mut Rng) -> Option<(modular::Affine, Meaning<u32>)> {
                let (mul, add, modulus) = (residue(rng), residue(rng), self.modulus.get());
                let exact = move |value| u128::from(mul) * u128::from(value) + u128::from(add);
                let meaning = move |&value: &u32| Some((exact(value) % u128::from(modulus)) as u32);
                Some((modular::Affine { mul, add }, Box::new(meaning)))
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

/// An algebra without its kernels or its identity.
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
    const __RANGEFOLD_SINKS: bool = A::__RANGEFOLD_SINKS;

    fn __rangefold_decides(&self, update: &A::Update, summary: &A::Summary) -> bool {
        self.0.__rangefold_decides(update, summary)
    }
    fn __rangefold_admit(&self, value: &mut A::Value) {
        self.0.__rangefold_admit(value);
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
    fn update(&self, rng: &mut Rng) -> Option<(A::Update, Meaning<A::Value>)> {
        self.0.update(rng)
    }
    fn reaches(summary: &A::Summary, goal: &A::Summary) -> bool {
        A::reaches(summary, goal)
    }
    fn may_pass(summary: &A::Summary, bar: &A::Value) -> bool {
        A::may_pass(summary, bar)
    }
    fn admitted(&self, value: A::Value) -> A::Value {
        self.0.admitted(value)
    }
}

/// The first letter, the last letter and the length: a summary that does not commute.
#[derive(Clone)]
pub struct Outline(pub [Arc<char>; 4]);

impl Summarize for Outline {
    type Value = Arc<char>;
    type Summary = Option<(Arc<char>, Arc<char>, u64)>;

    fn empty(&self) -> Self::Summary {
        None
    }

    fn single(&self, value: &Arc<char>) -> Self::Summary {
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
    fn value(&self, rng: &mut Rng) -> Arc<char> {
        self.0 .0[rng.usize(..4)].clone()
    }

    fn update(&self, _: &mut Rng) -> Option<(Self::Update, Meaning<Arc<char>>)> {
        None
    }

    fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> bool {
        summary.as_ref().map(|summary| summary.2) >= goal.as_ref().map(|goal| goal.2)
    }
}

fn replaced(letters: &[Arc<char>; 4], letter: &char) -> Arc<char> {
    letters[*letter as usize - 'a' as usize].clone()
}

impl Algebra for Outline {
    /// What replaces each letter.
    type Update = [Arc<char>; 4];

    fn update_value(&self, letters: &Self::Update, letter: &Arc<char>) -> Arc<char> {
        replaced(letters, letter)
    }

    fn update_summary(
        &self,
        letters: &Self::Update,
        summary: &Self::Summary,
        len: u64,
    ) -> Self::Summary {
        let (first, last, count) = summary.as_ref().expect("no update meets an empty summary");
        assert_eq!(*count, len);
        Some((replaced(letters, first), replaced(letters, last), len))
    }

    fn compose(&self, earlier: &Self::Update, later: &Self::Update) -> Self::Update {
        earlier.each_ref().map(|letter| replaced(later, letter))
    }

    fn identity_update(&self) -> Option<Self::Update> {
        Some(self.0.clone())
    }
}

impl Subject for Outline {
    const INJECTIVE: bool = false;

    fn value(&self, rng: &mut Rng) -> Arc<char> {
        self.0[rng.usize(..4)].clone()
    }

    fn update(&self, rng: &mut Rng) -> Option<(Self::Update, Meaning<Arc<char>>)> {
        let mut letters = self.0.clone();
        rng.shuffle(&mut letters);
        Some((letters.clone(), Box::new(move |letter| Some(replaced(&letters, letter)))))
    }

    fn reaches(summary: &Self::Summary, goal: &Self::Summary) -> bool {
        FillOnly::<Self>::reaches(summary, goal)
    }
}
