//! Barrett reduction, which unlike Montgomery's works for even moduli too.

/// A modulus of 1 or more, with the reciprocals that replace division by it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Modulus {
    pub(crate) value: u32,
    reciprocal: u64,
    /// Lanes estimate `x / value` as `(x >> shift) * lane_reciprocal >> 32`.
    pub(crate) shift: u32,
    pub(crate) lane_reciprocal: u32,
}

impl Modulus {
    pub(crate) const fn new(value: u32) -> Self {
        let shift = if value > 1 { (value - 1).ilog2() } else { 0 };
        Self {
            value,
            reciprocal: u64::MAX / value as u64,
            shift,
            lane_reciprocal: (((1 << (shift + 32)) - 1) / value as u64) as u32,
        }
    }

    pub(crate) const fn get(&self) -> u32 {
        self.value
    }

    /// Whether 32-bit lanes have room for the estimate. For `x < 2 * value²`, `x >> shift` is
    /// below `4 * value`, and the estimate is short by at most 2, which leaves under `3 * value`.
    pub(crate) fn is_narrow(&self) -> bool {
        self.value <= 1 << 30
    }

    #[inline(always)]
    pub(crate) fn reduce(&self, x: u64) -> u32 {
        let quotient = ((u128::from(x) * u128::from(self.reciprocal)) >> 64) as u64;
        self.reduce_once(x - quotient * u64::from(self.value))
    }

    /// Reduces `x < 2 * value`.
    #[inline(always)]
    fn reduce_once(&self, x: u64) -> u32 {
        x.min(x.wrapping_sub(self.value.into())) as u32
    }

    /// The sum of two residues.
    #[inline(always)]
    pub(crate) fn add(&self, a: u32, b: u32) -> u32 {
        self.reduce_once(u64::from(a) + u64::from(b))
    }

    /// The difference of two residues.
    #[inline(always)]
    pub(crate) fn sub(&self, a: u32, b: u32) -> u32 {
        self.add(a, self.value - b)
    }

    #[inline(always)]
    pub(crate) fn mul(&self, a: u32, b: u32) -> u32 {
        self.mul_add(a, b, 0)
    }

    /// `a * b + c`, which cannot leave `u64`.
    #[inline(always)]
    pub(crate) fn mul_add(&self, a: u32, b: u32, c: u32) -> u32 {
        self.reduce(u64::from(a) * u64::from(b) + u64::from(c))
    }

    /// `a * b + c * d`.
    #[inline(always)]
    pub(crate) fn dot(&self, a: u32, b: u32, c: u32, d: u32) -> u32 {
        match (u64::from(a) * u64::from(b)).checked_add(u64::from(c) * u64::from(d)) {
            Some(sum) => self.reduce(sum),
            None => self.mul_add(a, b, self.mul(c, d)),
        }
    }

    pub(crate) fn pow(&self, mut base: u32, mut exponent: u32) -> u32 {
        let mut power = self.reduce(1);
        while exponent > 0 {
            if exponent % 2 == 1 {
                power = self.mul(power, base);
            }
            base = self.mul(base, base);
            exponent /= 2;
        }
        power
    }
}

impl std::fmt::Debug for Modulus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.value.fmt(f)
    }
}
