//! Checks an algebra against the laws that the trees rely on.
//!
//! A tree over a lawless algebra is memory-safe, but its answers depend on where its nodes happen
//! to be. Call [`check`] from a test, with a handful of varied values and updates.

use super::traits::Algebra;
use std::fmt::{self, Debug};

/// A law that the trees rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// Combining with `empty`, on either side, changes nothing.
    Identity,
    /// How calls of `combine` are grouped does not matter.
    Associativity,
    /// `repeat` agrees with combining that many `single`s.
    Repeat,
    /// Where `fits` holds for a summary, it holds for each part of it.
    Fits,
    /// `update_summary` gives the summary of the values after `update_value`.
    UpdateSummary,
    /// `compose(earlier, later)` does what `earlier` and then `later` do.
    Compose,
    /// Values that are `==` are interchangeable, since a sparse tree stores such neighbours once.
    /// [`check`] takes two that print differently for different.
    Equality,
    /// `identity_update` changes no value or summary, and no update that it is composed with.
    IdentityUpdate,
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Identity => "`empty` must be an identity",
            Self::Associativity => "`combine` must be associative",
            Self::Repeat => "`repeat` must equal the summary of that many copies",
            Self::Fits => "`fits` must hold for each part of a summary that it holds for",
            Self::UpdateSummary => {
                "`update_summary` must equal the summary of the updated values, at any length"
            }
            Self::Compose => "`compose` must do the earlier update and then the later",
            Self::Equality => "values that are `==` must be interchangeable",
            Self::IdentityUpdate => "`identity_update` must change nothing",
        })
    }
}

/// A law that an algebra breaks. Its message names the law and shows the case.
///
/// # Examples
///
/// ```
/// # use rangefold::{laws::{check, Law}, FillOnly, Summarize};
/// struct Least;
/// impl Summarize for Least {
///     type Value = u8;
///     type Summary = u8;
///     fn empty(&self) -> u8 { 0 } // should be u8::MAX
///     fn single(&self, value: &u8) -> u8 { *value }
///     fn combine(&self, left: &u8, right: &u8) -> u8 { *left.min(right) }
/// }
/// assert_eq!(check(&FillOnly(Least), &[3], &[]).unwrap_err().law(), Law::Identity);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    law: Law,
    case: String,
}

impl Violation {
    /// Returns the law that is broken.
    pub fn law(&self) -> Law {
        self.law
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.law, self.case)
    }
}

impl std::error::Error for Violation {}

/// Tests each [`Law`] on short sequences of `values`, and on each of `updates` that fits them.
///
/// With v values and u updates it takes O(v³ + v²u²), so a dozen of each is plenty.
///
/// # Errors
///
/// The first law found broken, in the order of [`Law`].
///
/// # Examples
///
/// ```
/// use rangefold::{laws, modular::{Affine, Sum}};
///
/// let maps = [Affine { mul: 2, add: 0 }, Affine { mul: 1, add: 3 }];
/// laws::check(&Sum::new(10), &[0, 1, 7], &maps)?;
/// # Ok::<(), laws::Violation>(())
/// ```
pub fn check<A>(algebra: &A, values: &[A::Value], updates: &[A::Update]) -> Result<(), Violation>
where
    A: Algebra<Value: Debug, Summary: Debug + PartialEq, Update: Debug>,
{
    let singles = values.iter().map(|value| vec![value.clone()]);
    let pairs = values.iter().flat_map(|a| values.iter().map(move |b| vec![a.clone(), b.clone()]));
    let prefixes = (3..=values.len()).map(|len| values[..len].to_vec());
    let checker = Checker {
        algebra,
        values,
        updates,
        sequences: singles.chain(pairs).chain(prefixes).collect(),
    };
    checker.identity()?;
    checker.associativity()?;
    checker.repeat()?;
    checker.fits()?;
    checker.update_summary()?;
    checker.compose()?;
    checker.equality()?;
    checker.identity_update()
}

struct Checker<'a, A: Algebra> {
    algebra: &'a A,
    values: &'a [A::Value],
    updates: &'a [A::Update],
    /// None is empty.
    sequences: Vec<Vec<A::Value>>,
}

fn expect<T: Debug + PartialEq>(
    law: Law,
    got: &T,
    expected: &T,
    case: fmt::Arguments,
) -> Result<(), Violation> {
    if got == expected {
        return Ok(());
    }
    Err(Violation { law, case: format!("{case} gives {got:?}, not {expected:?}") })
}

impl<A: Algebra<Value: Debug, Summary: Debug + PartialEq, Update: Debug>> Checker<'_, A> {
    fn summary(&self, values: &[A::Value]) -> A::Summary {
        let singles = values.iter().map(|value| self.algebra.single(value));
        singles
            .reduce(|left, right| self.algebra.combine(&left, &right))
            .unwrap_or_else(|| self.algebra.empty())
    }

    fn updated(&self, update: &A::Update, values: &[A::Value]) -> Vec<A::Value> {
        values.iter().map(|value| self.algebra.update_value(update, value)).collect()
    }

    fn fitting(&self, values: &[A::Value]) -> impl Iterator<Item = &A::Update> {
        let summary = self.summary(values);
        self.updates.iter().filter(move |update| self.algebra.fits(update, &summary))
    }

    /// Each sequence, with each update that fits it.
    fn cases(&self) -> impl Iterator<Item = (&[A::Value], &A::Update)> {
        self.sequences
            .iter()
            .flat_map(|values| self.fitting(values).map(move |update| (&values[..], update)))
    }

    fn equality(&self) -> Result<(), Violation> {
        let later = |(index, a): (usize, _)| self.values[index + 1..].iter().map(move |b| (a, b));
        let equal = self.values.iter().enumerate().flat_map(later).filter(|(a, b)| a == b);
        match equal.map(|(a, b)| [a, b].map(|value| format!("{value:?}"))).find(|[a, b]| a != b) {
            Some([a, b]) => Err(Violation {
                law: Law::Equality,
                case: format!("{a} == {b}, but they print differently"),
            }),
            None => Ok(()),
        }
    }

    fn identity_update(&self) -> Result<(), Violation> {
        let (law, algebra) = (Law::IdentityUpdate, self.algebra);
        let Some(identity) = &algebra.identity_update() else { return Ok(()) };
        // A tree holds only values that it has admitted.
        let mut sequences = self.sequences.clone();
        sequences.iter_mut().flatten().for_each(|value| algebra.__rangefold_admit(value));
        let twice = &algebra.compose(identity, identity);
        for (values, update) in
            sequences.iter().flat_map(|values| [(values, identity), (values, twice)])
        {
            let (got, summary) = (self.updated(update, values), self.summary(values));
            expect(law, &got, values, format_args!("{update:?} on {values:?}"))?;
            let got = algebra.update_summary(update, &summary, values.len() as u64);
            expect(law, &got, &summary, format_args!("{update:?} on the summary of {values:?}"))?;
        }
        for (values, update) in self.cases() {
            for (earlier, later) in [(identity, update), (update, identity)] {
                let got = self.updated(&algebra.compose(earlier, later), values);
                let expected = self.updated(update, values);
                expect(
                    law,
                    &got,
                    &expected,
                    format_args!("{earlier:?} then {later:?} on {values:?}"),
                )?;
            }
        }
        Ok(())
    }

    fn identity(&self) -> Result<(), Violation> {
        let empty = self.algebra.empty();
        for summary in self.sequences.iter().map(|values| self.summary(values)) {
            for (left, right) in [(&empty, &summary), (&summary, &empty)] {
                let got = self.algebra.combine(left, right);
                expect(
                    Law::Identity,
                    &got,
                    &summary,
                    format_args!("{left:?} followed by {right:?}"),
                )?;
            }
        }
        Ok(())
    }

    fn associativity(&self) -> Result<(), Violation> {
        let combine = |left: &A::Summary, right: &A::Summary| self.algebra.combine(left, right);
        for values in &self.sequences {
            let (first, rest) = values.split_at(values.len().div_ceil(2));
            let (a, b) = (self.summary(first), self.summary(rest));
            for c in self.values.iter().map(|value| self.algebra.single(value)) {
                let (got, expected) =
                    (combine(&a, &combine(&b, &c)), combine(&combine(&a, &b), &c));
                expect(
                    Law::Associativity,
                    &got,
                    &expected,
                    format_args!("grouping {a:?}, {b:?}, {c:?} from the right"),
                )?;
            }
        }
        Ok(())
    }

    fn repeat(&self) -> Result<(), Violation> {
        for value in self.values {
            for len in 0..=17 {
                let (got, expected) = (
                    self.algebra.repeat(value, len as u64),
                    self.summary(&vec![value.clone(); len]),
                );
                expect(Law::Repeat, &got, &expected, format_args!("{value:?} taken {len} times"))?;
            }
        }
        Ok(())
    }

    fn fits(&self) -> Result<(), Violation> {
        for (values, update) in self.cases() {
            let halves: [_; 2] = values.split_at(values.len() / 2).into();
            for part in values.chunks(1).chain(halves).filter(|part| !part.is_empty()) {
                let got = self.algebra.fits(update, &self.summary(part));
                expect(
                    Law::Fits,
                    &got,
                    &true,
                    format_args!("{update:?} fits {values:?}, but asking of {part:?}"),
                )?;
            }
        }
        Ok(())
    }

    /// Whether a tree would apply `update` to the summary of `values`, and not only to its parts.
    fn __rangefold_decides(&self, update: &A::Update, values: &[A::Value]) -> bool {
        self.algebra.__rangefold_decides(update, &self.summary(values))
    }

    fn update_summary(&self) -> Result<(), Violation> {
        for (values, update) in
            self.cases().filter(|(values, update)| self.__rangefold_decides(update, values))
        {
            let got =
                self.algebra.update_summary(update, &self.summary(values), values.len() as u64);
            let expected = self.summary(&self.updated(update, values));
            expect(
                Law::UpdateSummary,
                &got,
                &expected,
                format_args!("{update:?} on the summary of {values:?}"),
            )?;
        }
        Ok(())
    }

    fn compose(&self) -> Result<(), Violation> {
        for (values, earlier) in self.cases() {
            let between = self.updated(earlier, values);
            for later in self.fitting(&between) {
                let (both, expected) =
                    (self.algebra.compose(earlier, later), self.updated(later, &between));
                let got = self.updated(&both, values);
                expect(
                    Law::Compose,
                    &got,
                    &expected,
                    format_args!("{earlier:?} then {later:?} on {values:?}"),
                )?;
                if !(self.__rangefold_decides(earlier, values)
                    && self.__rangefold_decides(later, &between))
                {
                    continue;
                }
                let got =
                    self.algebra.update_summary(&both, &self.summary(values), values.len() as u64);
                let expected = self.summary(&expected);
                expect(
                    Law::Compose,
                    &got,
                    &expected,
                    format_args!("{earlier:?} then {later:?} on the summary of {values:?}"),
                )?;
            }
        }
        Ok(())
    }
}
