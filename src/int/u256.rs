//! The 256-bit arithmetic that exact sums of squares need.

use std::ops::{Add, Sub};

/// An integer modulo 2^256, least significant limb first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct U256([u64; 4]);

impl U256 {
    #[inline]
    pub(super) fn from_halves(low: u128, high: u128) -> Self {
        Self([low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64])
    }

    #[inline]
    pub(super) fn halves(self) -> (u128, u128) {
        let half = |low: usize| u128::from(self.0[low + 1]) << 64 | u128::from(self.0[low]);
        (half(0), half(2))
    }

    #[inline]
    pub(crate) fn unsigned(value: u128) -> Self {
        Self::from_halves(value, 0)
    }

    #[inline]
    pub(crate) fn times(self, factor: u64) -> Self {
        let mut carry = 0;
        Self(self.0.map(|limb| {
            let product = u128::from(limb) * u128::from(factor) + carry;
            carry = product >> 64;
            product as u64
        }))
    }

    pub(super) fn square(root: u128) -> Self {
        let wide = Self::unsigned(root);
        let [a, b, c, _] = wide.times((root >> 64) as u64).0;
        wide.times(root as u64) + Self([0, a, b, c])
    }

    /// The float nearest to `self` divided by one or two non-zero `divisors`.
    pub(crate) fn ratio(self, divisors: &[u64]) -> f64 {
        if self == Self::default() {
            return 0.0;
        }
        // With the top bit set, two divisions still leave far more bits than a float holds.
        let (mut quotient, scale) = self.normalized();
        let mut inexact = false;
        for &divisor in divisors {
            let mut remainder = 0;
            for limb in quotient.0.iter_mut().rev() {
                let dividend = remainder << 64 | u128::from(*limb);
                *limb = (dividend / u128::from(divisor)) as u64;
                remainder = dividend % u128::from(divisor);
            }
            inexact |= remainder != 0;
        }
        let (quotient, rescale) = quotient.normalized();
        let (low, high) = quotient.halves();
        // A set last bit stands for all that was dropped, so that the one rounding is right.
        let rounded = (high | u128::from(inexact || low != 0)) as f64;
        rounded * f64::from_bits(u64::from(1023 + 128 - scale - rescale) << 52)
    }

    /// Shifts a non-zero number left until its top bit is set, and tells how far.
    fn normalized(self) -> (Self, u32) {
        let (low, high) = self.halves();
        if high == 0 {
            let shift = low.leading_zeros();
            return (Self::from_halves(0, low << shift), 128 + shift);
        }
        let shift = high.leading_zeros();
        let high = high << shift | low.unbounded_shr(128 - shift);
        (Self::from_halves(low << shift, high), shift)
    }
}

impl From<i128> for U256 {
    #[inline]
    fn from(value: i128) -> Self {
        Self::from_halves(value as u128, (value >> 127) as u128)
    }
}

impl Add for U256 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let ((low, high), (other_low, other_high)) = (self.halves(), other.halves());
        let (low, carry) = low.overflowing_add(other_low);
        Self::from_halves(low, high.wrapping_add(other_high).wrapping_add(carry.into()))
    }
}

impl Sub for U256 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let ((low, high), (other_low, other_high)) = (self.halves(), other.halves());
        let (low, borrow) = low.overflowing_sub(other_low);
        Self::from_halves(low, high.wrapping_sub(other_high).wrapping_sub(borrow.into()))
    }
}
