//! Algebras as a caller would write them, which run on the general nodes.

use rangefold::{Algebra, Summarize};

const MODULUS: u64 = crate::race::MODULUS as u64;

/// Wraps, since a sum over 10^18 elements leaves `i64`.
#[derive(Clone, Copy)]
pub struct AddSum;

impl Summarize for AddSum {
    type Value = i64;
    type Summary = i64;

    fn empty(&self) -> i64 {
        0
    }

    fn single(&self, value: &i64) -> i64 {
        *value
    }

    fn combine(&self, left: &i64, right: &i64) -> i64 {
        left.wrapping_add(*right)
    }

    fn repeat(&self, value: &i64, len: u64) -> i64 {
        value.wrapping_mul(len as i64)
    }
}

impl Algebra for AddSum {
    type Update = i64;

    fn update_value(&self, amount: &i64, value: &i64) -> i64 {
        value + amount
    }

    fn update_summary(&self, amount: &i64, sum: &i64, len: u64) -> i64 {
        sum.wrapping_add(self.repeat(amount, len))
    }

    fn compose(&self, earlier: &i64, later: &i64) -> i64 {
        earlier + later
    }

    fn identity_update(&self) -> Option<i64> {
        Some(0)
    }
}

#[derive(Clone, Copy)]
pub struct AffineSum;

fn mul_add(a: u32, b: u32, c: u64) -> u32 {
    ((u64::from(a) * u64::from(b) + c) % MODULUS) as u32
}

impl Summarize for AffineSum {
    type Value = u32;
    type Summary = u32;

    fn empty(&self) -> u32 {
        0
    }

    fn single(&self, value: &u32) -> u32 {
        *value
    }

    fn combine(&self, left: &u32, right: &u32) -> u32 {
        let sum = left + right;
        sum.min(sum.wrapping_sub(crate::race::MODULUS))
    }

    fn repeat(&self, value: &u32, len: u64) -> u32 {
        mul_add(*value, (len % MODULUS) as u32, 0)
    }
}

impl Algebra for AffineSum {
    type Update = (u32, u32);

    fn update_value(&self, &(mul, add): &(u32, u32), value: &u32) -> u32 {
        mul_add(mul, *value, add.into())
    }

    fn update_summary(&self, &(mul, add): &(u32, u32), sum: &u32, len: u64) -> u32 {
        mul_add(mul, *sum, u64::from(add) * (len % MODULUS))
    }

    fn compose(&self, earlier: &(u32, u32), later: &(u32, u32)) -> (u32, u32) {
        (mul_add(earlier.0, later.0, 0), self.update_value(later, &earlier.1))
    }

    fn identity_update(&self) -> Option<(u32, u32)> {
        Some((1, 0))
    }
}

#[derive(Clone, Copy)]
pub struct AddMax<const NAMES_IDENTITY: bool>;

impl<const NAMES_IDENTITY: bool> Summarize for AddMax<NAMES_IDENTITY> {
    type Value = i64;
    type Summary = i64;

    fn empty(&self) -> i64 {
        i64::MIN
    }

    fn single(&self, value: &i64) -> i64 {
        *value
    }

    fn combine(&self, left: &i64, right: &i64) -> i64 {
        *left.max(right)
    }

    fn repeat(&self, value: &i64, len: u64) -> i64 {
        if len == 0 {
            self.empty()
        } else {
            *value
        }
    }
}

impl<const NAMES_IDENTITY: bool> Algebra for AddMax<NAMES_IDENTITY> {
    type Update = i64;

    fn update_value(&self, amount: &i64, value: &i64) -> i64 {
        value + amount
    }

    fn update_summary(&self, amount: &i64, max: &i64, _len: u64) -> i64 {
        max + amount
    }

    fn compose(&self, earlier: &i64, later: &i64) -> i64 {
        earlier + later
    }

    fn identity_update(&self) -> Option<i64> {
        NAMES_IDENTITY.then_some(0)
    }
}
