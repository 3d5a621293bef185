//! A decimal number in 64 bits: a weight, or a position.

use super::decimal::Decimal;

/// `digits / 10^places`.
#[derive(Clone, Copy)]
pub struct Fixed {
    pub digits: i64,
    /// A whole word, since a copy of a narrower field that was just written has to wait.
    pub places: u64,
}

impl From<i64> for Fixed {
    fn from(digits: i64) -> Self {
        Self { digits, places: 0 }
    }
}

impl Fixed {
    /// Keeps as many of the places of `exact` as fit, up to `most`. `None` if its whole part does not.
    pub fn nearest(exact: Decimal, most: i32) -> Option<Self> {
        (0..=exact.places.clamp(0, most)).rev().find_map(|places| {
            Some(Self { digits: exact.round(places)?.try_into().ok()?, places: places as u64 })
        })
    }

    pub fn decimal(self) -> Decimal {
        Decimal { digits: self.digits.into(), places: self.places as i32 }
    }

    /// The nearest whole number of `10^-places`, if that fits.
    #[inline]
    pub fn units(self, places: i32) -> Option<i64> {
        if places == self.places as i32 {
            return Some(self.digits);
        }
        self.decimal().round(places)?.try_into().ok()
    }

    /// For numbers of at most 19 places.
    #[inline]
    pub fn is_before(self, other: Self) -> bool {
        if self.places == other.places {
            return self.digits < other.digits;
        }
        let places = self.places.max(other.places) as i32;
        self.decimal().floor(places) < other.decimal().floor(places)
    }
}
