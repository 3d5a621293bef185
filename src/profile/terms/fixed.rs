//! A decimal number in 64 bits.

use super::decimal::Decimal;

/// A position or a weight: `digits / 10^places`.
#[derive(Clone, Copy, Debug)]
pub struct Fixed {
    /// The number without its point.
    pub digits: i64,
    /// How many of those come after the point.
    // A whole word, since a copy of a narrower field that was just written has to wait.
    pub places: u64,
}

impl From<i64> for Fixed {
    #[inline]
    fn from(digits: i64) -> Self {
        Self { digits, places: 0 }
    }
}

impl From<Fixed> for Decimal {
    #[inline]
    fn from(Fixed { digits, places }: Fixed) -> Self {
        Self { digits: digits.into(), places: places.min(u8::MAX.into()) as i32 }
    }
}

impl Fixed {
    /// The most places that a position keeps. A weight keeps 38.
    pub const PLACES: i32 = 18;

    /// Keeps as many of the places of `exact` as fit, up to `most`. `None` if its whole part does not.
    pub fn nearest(exact: Decimal, most: i32) -> Option<Self> {
        (0..=exact.places.min(most).max(0)).rev().find_map(|places| {
            Some(Self { digits: exact.round(places)?.try_into().ok()?, places: places as u64 })
        })
    }

    /// Tells whether it is less than `other`, to 19 places.
    #[inline]
    pub fn is_before(self, other: Self) -> bool {
        if self.places == other.places {
            return self.digits < other.digits;
        }
        Decimal::from(self).floor(19) < Decimal::from(other).floor(19)
    }

    /// The nearest whole number of `10^-places`, if that fits.
    #[inline]
    pub(crate) fn units(self, places: i32) -> Option<i64> {
        if places as u64 == self.places {
            return Some(self.digits);
        }
        Decimal::from(self).round(places)?.try_into().ok()
    }
}
