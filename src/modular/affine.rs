use crate::modulus::Modulus;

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
    pub(super) fn apply(self, value: u32, modulus: &Modulus) -> u32 {
        modulus.mul_add(self.mul, value, self.add)
    }

    #[inline(always)]
    pub(super) fn then(self, later: Self, modulus: &Modulus) -> Self {
        Self { mul: modulus.mul(self.mul, later.mul), add: later.apply(self.add, modulus) }
    }
}
