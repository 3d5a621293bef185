use super::harmonic::{sweep, Sweep};
use super::weights::weight;
use super::{pair_spread, residue, span, PRIME};
use crate::modular::{Affine, Moments};
use crate::problems::{check_size, indexes, OperationError};
use crate::SparseTree;
use std::ops::RangeInclusive;

/// The lengths between checkpoints. The longest span needs half a million, which take 8 MB.
const STRIDE: u32 = 2048;

/// The sequence, one operation at a time, with answers modulo 998244353.
///
/// An operation takes O(log m) after m of them. A query also sweeps once up to the longest span
/// asked so far, and keeps checkpoints from which later ones take at most 2047 steps.
///
/// # Examples
///
/// ```
/// # use rangefold::problems::{variance::SubsequenceVariance, OperationError};
/// let mut values = SubsequenceVariance::new(4)?;
/// values.add(2..=4, 1)?;
/// assert_eq!(values.query(1..=3)?, 388_206_138); // 13/18
/// # Ok::<(), OperationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SubsequenceVariance {
    values: SparseTree<Moments>,
    checkpoints: Vec<Sweep>,
}

impl SubsequenceVariance {
    /// Returns a sequence of zeros at positions `1..=size`.
    ///
    /// # Errors
    ///
    /// If `size` is more than 10^18.
    pub fn new(size: u64) -> Result<Self, OperationError> {
        let values = SparseTree::new(Moments::new(PRIME.get()), check_size(size)?, 0);
        Ok(Self { values, checkpoints: vec![Sweep::START] })
    }

    /// Adds `amount` to the value at each of `positions`.
    ///
    /// # Errors
    ///
    /// If `positions` is reversed or leaves the sequence.
    pub fn add(
        &mut self,
        positions: RangeInclusive<u64>,
        amount: i64,
    ) -> Result<(), OperationError> {
        self.values.update(
            indexes(positions, self.values.len())?,
            Affine { mul: 1, add: residue(amount) },
        );
        Ok(())
    }

    /// Returns the sum of the population variances of all non-empty subsequences of `positions`.
    ///
    /// # Errors
    ///
    /// If `positions` is reversed, leaves the sequence, or spans more than 998,244,352.
    pub fn query(&mut self, positions: RangeInclusive<u64>) -> Result<u32, OperationError> {
        let range = indexes(positions, self.values.len())?;
        let len = span(&range)?;
        let moments = self.values.fold(range);
        Ok(PRIME.mul(pair_spread(len, moments.sum(), moments.sum_of_squares()), self.weight(len)))
    }

    fn weight(&mut self, len: u32) -> u32 {
        let known = self.checkpoints.len();
        let missing = (known as u32..len / STRIDE + 1).map(|index| index * STRIDE);
        self.checkpoints.extend_from_slice(&sweep(self.checkpoints[known - 1], missing));
        let nearest = self.checkpoints[(len / STRIDE) as usize];
        weight((nearest.len..len).fold(nearest, |sweep, _| sweep.step()))
    }
}
