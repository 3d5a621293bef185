//! Algebras of residues whose update multiplies and adds.
//!
//! Any modulus from 1 to `u32::MAX` works, even ones included; those up to 2^30 run on vector
//! instructions. Values and updates are reduced on entry, so a tree holds and returns residues.

use super::tuning::{Same, Tuning};
use super::{Algebra, Summarize};
use crate::simd::Modulus;

/// The update that turns `x` into `mul * x + add`.
///
/// # Examples
///
/// ```
/// # use rangefold::{modular::{Affine, Sum}, DenseTree};
/// let mut tree = DenseTree::new(Sum::new(10), 3, 4);
/// tree.update(.., Affine { mul: 3, add: 5 });
/// assert_eq!(tree.get(0), Some(7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Affine {
    /// The factor.
    pub mul: u32,
    /// What is added after multiplying.
    pub add: u32,
}

impl Affine {
    #[inline(always)]
    pub(crate) fn apply(self, value: u32, modulus: &Modulus) -> u32 {
        modulus.mul_add(self.mul, value, self.add)
    }

    #[inline(always)]
    pub(crate) fn then(self, later: Self, modulus: &Modulus) -> Self {
        Self { mul: modulus.mul(self.mul, later.mul), add: later.apply(self.add, modulus) }
    }
}

/// Affine updates with the sum, modulo a number.
///
/// # Examples
///
/// ```
/// # use rangefold::{modular::{Affine, Sum}, DenseTree};
/// let mut tree = DenseTree::from_values(Sum::new(100), [1, 2, 3]);
/// tree.update(1.., Affine { mul: 20, add: 1 });
/// assert_eq!(tree.fold(..).sum(), (1 + 41 + 61) % 100);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sum {
    #[cfg_attr(feature = "serde", serde(with = "saved_modulus"))]
    pub(crate) modulus: Modulus,
}

/// Affine updates with the sum and the sum of squares, modulo a number.
///
/// # Examples
///
/// ```
/// # use rangefold::{modular::{Affine, Moments}, SparseTree};
/// let mut tree = SparseTree::new(Moments::new(998_244_353), 1 << 60, 0);
/// tree.update(5..8, Affine { mul: 1, add: 10 });
/// assert_eq!((tree.fold(..).sum(), tree.fold(..).sum_of_squares()), (30, 300));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Moments {
    #[cfg_attr(feature = "serde", serde(with = "saved_modulus"))]
    pub(crate) modulus: Modulus,
}

/// What [`Sum`] knows about a range. Its methods take O(1).
///
/// # Examples
///
/// ```
/// # use rangefold::{modular::Sum, DenseTree};
/// assert_eq!(DenseTree::from_values(Sum::new(10), [4, 9]).fold(..).sum(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SumSummary {
    pub(crate) sum: u32,
}

/// What [`Moments`] knows about a range. Its methods take O(1).
///
/// # Examples
///
/// ```
/// # use rangefold::{modular::Moments, DenseTree};
/// let all = DenseTree::from_values(Moments::new(10), [4, 9]).fold(..);
/// assert_eq!((all.sum(), all.sum_of_squares()), (3, 7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MomentsSummary {
    pub(crate) sum: u32,
    pub(crate) squares: u32,
}

impl Sum {
    /// Returns the algebra of residues modulo `modulus`.
    ///
    /// # Panics
    ///
    /// If `modulus` is 0.
    #[track_caller]
    pub const fn new(modulus: u32) -> Self {
        assert!(modulus > 0, "the modulus is 0; it must be at least 1");
        Self { modulus: Modulus::new(modulus) }
    }
}

impl Moments {
    /// Returns the algebra of residues modulo `modulus`.
    ///
    /// # Panics
    ///
    /// If `modulus` is 0.
    #[track_caller]
    pub const fn new(modulus: u32) -> Self {
        Self { modulus: Sum::new(modulus).modulus }
    }
}

impl SumSummary {
    /// Returns the sum of the elements, reduced.
    #[inline]
    pub fn sum(&self) -> u32 {
        self.sum
    }
}

impl MomentsSummary {
    /// Returns the sum of the elements, reduced.
    #[inline]
    pub fn sum(&self) -> u32 {
        self.sum
    }

    /// Returns the sum of the squares of the elements, reduced.
    #[inline]
    pub fn sum_of_squares(&self) -> u32 {
        self.squares
    }
}

impl Summarize for Sum {
    type Value = u32;
    type Summary = SumSummary;

    #[inline]
    fn empty(&self) -> SumSummary {
        SumSummary { sum: 0 }
    }

    #[inline]
    fn single(&self, &value: &u32) -> SumSummary {
        SumSummary { sum: self.modulus.reduce(value.into()) }
    }

    #[inline]
    fn combine(&self, left: &SumSummary, right: &SumSummary) -> SumSummary {
        SumSummary { sum: self.modulus.add(left.sum, right.sum) }
    }

    #[inline]
    fn repeat(&self, &value: &u32, len: u64) -> SumSummary {
        SumSummary { sum: self.modulus.mul(value, self.modulus.reduce(len)) }
    }
}

impl Summarize for Moments {
    type Value = u32;
    type Summary = MomentsSummary;

    #[inline]
    fn empty(&self) -> MomentsSummary {
        MomentsSummary { sum: 0, squares: 0 }
    }

    #[inline]
    fn single(&self, value: &u32) -> MomentsSummary {
        self.repeat(value, 1)
    }

    #[inline]
    fn combine(&self, left: &MomentsSummary, right: &MomentsSummary) -> MomentsSummary {
        MomentsSummary {
            sum: self.modulus.add(left.sum, right.sum),
            squares: self.modulus.add(left.squares, right.squares),
        }
    }

    #[inline]
    fn repeat(&self, &value: &u32, len: u64) -> MomentsSummary {
        let sum = self.modulus.mul(value, self.modulus.reduce(len));
        MomentsSummary { sum, squares: self.modulus.mul(sum, value) }
    }
}

/// The part of `Algebra` that both share.
macro_rules! updates_by_affine_maps {
    () => {
        type Update = Affine;

        #[inline]
        fn update_value(&self, map: &Affine, value: &u32) -> u32 {
            map.apply(*value, &self.modulus)
        }

        #[inline]
        fn compose(&self, earlier: &Affine, later: &Affine) -> Affine {
            earlier.then(*later, &self.modulus)
        }
    };
}

impl Algebra for Sum {
    const TUNING: Tuning<Self> = Tuning::ModularSum(Same::TYPE);

    updates_by_affine_maps!();

    #[inline]
    fn update_summary(&self, map: &Affine, summary: &SumSummary, len: u64) -> SumSummary {
        SumSummary {
            sum: self.modulus.dot(map.mul, summary.sum, map.add, self.modulus.reduce(len)),
        }
    }
}

impl Algebra for Moments {
    const TUNING: Tuning<Self> = Tuning::ModularMoments(Same::TYPE);

    updates_by_affine_maps!();

    #[inline]
    fn update_summary(&self, map: &Affine, summary: &MomentsSummary, len: u64) -> MomentsSummary {
        let modulus = &self.modulus;
        // With y = mul x + add: Σy² = mul Σxy + add Σy, and Σxy = mul Σx² + add Σx.
        let sum = modulus.dot(map.mul, summary.sum, map.add, modulus.reduce(len));
        let mixed = modulus.dot(map.mul, summary.squares, map.add, summary.sum);
        MomentsSummary { sum, squares: modulus.dot(map.mul, mixed, map.add, sum) }
    }
}

#[cfg(feature = "serde")]
mod saved_modulus {
    use super::Modulus;
    use serde::{de, Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(
        modulus: &Modulus,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(modulus.get())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Modulus, D::Error> {
        match u32::deserialize(deserializer)? {
            0 => Err(de::Error::custom("the modulus is 0; it must be at least 1")),
            modulus => Ok(Modulus::new(modulus)),
        }
    }
}
