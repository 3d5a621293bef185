use super::affine::Affine;
use super::kernels;
use super::residues::Powers;
use crate::algebra::{Algebra, DenseKernel, SparseKernel, Summarize};
use crate::modulus::Modulus;

/// Affine updates with the sum, modulo a number.
///
/// Only a tree of this algebra itself reduces the values that it is given. One of an algebra that
/// forwards to it, or of a [`FillOnly`](crate::FillOnly) of it, stores and returns them unreduced.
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
/// Only a tree of this algebra itself reduces the values that it is given. One of an algebra that
/// forwards to it, or of a [`FillOnly`](crate::FillOnly) of it, stores and returns them unreduced.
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

    #[track_caller]
    fn __rangefold_assert_joins(&self, other: &Self) {
        assert_same(&self.modulus, &other.modulus);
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

    #[track_caller]
    fn __rangefold_assert_joins(&self, other: &Self) {
        assert_same(&self.modulus, &other.modulus);
    }
}

#[track_caller]
fn assert_same(ours: &Modulus, theirs: &Modulus) {
    let (ours, theirs) = (ours.get(), theirs.get());
    assert!(ours == theirs, "cannot join a tree modulo {theirs} to a tree modulo {ours}");
}

/// The part of `Algebra` that both share.
macro_rules! updates_by_affine_maps {
    () => {
        type Update = Affine;

        #[inline]
        fn __rangefold_admit(&self, value: &mut u32) {
            *value = self.modulus.reduce((*value).into());
        }

        #[inline]
        fn update_value(&self, map: &Affine, value: &u32) -> u32 {
            map.apply(*value, &self.modulus)
        }

        #[inline]
        fn compose(&self, earlier: &Affine, later: &Affine) -> Affine {
            earlier.then(*later, &self.modulus)
        }

        #[inline]
        fn identity_update(&self) -> Option<Affine> {
            Some(Affine { mul: 1, add: 0 })
        }
    };
}

impl Algebra for Sum {
    const __RANGEFOLD_DENSE_KERNEL: Option<fn(&Self) -> DenseKernel<Self>> = Some(dense_sum);
    const __RANGEFOLD_SPARSE_KERNEL: Option<fn(&Self) -> SparseKernel<Self>> = Some(sparse_sum);

    updates_by_affine_maps!();

    #[inline]
    fn update_summary(&self, map: &Affine, summary: &SumSummary, len: u64) -> SumSummary {
        SumSummary {
            sum: self.modulus.dot(map.mul, summary.sum, map.add, self.modulus.reduce(len)),
        }
    }
}

impl Algebra for Moments {
    const __RANGEFOLD_DENSE_KERNEL: Option<fn(&Self) -> DenseKernel<Self>> = Some(dense_moments);
    const __RANGEFOLD_SPARSE_KERNEL: Option<fn(&Self) -> SparseKernel<Self>> = Some(sparse_moments);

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

impl Powers<1> for Sum {
    #[inline(always)]
    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    #[inline(always)]
    fn summary([sum]: [u32; 1]) -> SumSummary {
        SumSummary { sum }
    }

    #[inline(always)]
    fn sums(summary: &SumSummary) -> [u32; 1] {
        [summary.sum]
    }
}

impl Powers<2> for Moments {
    #[inline(always)]
    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    #[inline(always)]
    fn summary([sum, squares]: [u32; 2]) -> MomentsSummary {
        MomentsSummary { sum, squares }
    }

    #[inline(always)]
    fn sums(summary: &MomentsSummary) -> [u32; 2] {
        [summary.sum, summary.squares]
    }
}

fn dense_sum(algebra: &Sum) -> DenseKernel<Sum> {
    kernels::dense(*algebra)
}

fn sparse_sum(algebra: &Sum) -> SparseKernel<Sum> {
    kernels::sparse(*algebra)
}

fn dense_moments(algebra: &Moments) -> DenseKernel<Moments> {
    kernels::dense(*algebra)
}

fn sparse_moments(algebra: &Moments) -> SparseKernel<Moments> {
    kernels::sparse(*algebra)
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
