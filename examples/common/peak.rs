//! Range addition with the maximum, in 128 bits so that no sum of 64-bit values overflows.

use rangefold::{Algebra, Summarize};

pub struct Peak;

impl Summarize for Peak {
    type Value = i128;
    type Summary = i128;

    fn empty(&self) -> i128 {
        i128::MIN
    }

    fn single(&self, value: &i128) -> i128 {
        *value
    }

    fn combine(&self, left: &i128, right: &i128) -> i128 {
        *left.max(right)
    }
}

impl Algebra for Peak {
    type Update = i128;

    fn update_value(&self, amount: &i128, value: &i128) -> i128 {
        value + amount
    }

    fn update_summary(&self, amount: &i128, peak: &i128, _len: u64) -> i128 {
        peak + amount
    }

    fn compose(&self, earlier: &i128, later: &i128) -> i128 {
        earlier + later
    }

    fn identity_update(&self) -> Option<i128> {
        Some(0)
    }
}
