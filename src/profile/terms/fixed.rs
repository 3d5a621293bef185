//! Decimal numbers, kept exactly.

use jiff::Timestamp;
use std::cmp::Ordering;
use std::fmt;

/// The most places that a position keeps, and a weight.
pub(crate) const POSITION_PLACES: i32 = 18;
pub(crate) const WEIGHT_PLACES: i32 = 38;

/// An exact number, `digits / 10^places`: a position, a weight, a level or a threshold.
///
/// It is made from an integer, from text, from a float as that prints, or from a [`Timestamp`] as its
/// microseconds since 1970. It compares by value.
///
/// ```
/// # use rangefold::profile::Fixed;
/// assert_eq!(Fixed::try_from(0.1)?, "0.10".parse()?);
/// assert!(Fixed::from(3) > "2.5".parse()?);
/// # Ok::<(), rangefold::profile::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fixed {
    /// The number without its point.
    pub digits: i128,
    /// How many of those come after the point. It may be negative.
    pub places: i32,
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Fixed {
            #[inline]
            fn from(integer: $integer) -> Self {
                Self { digits: integer as i128, places: 0 }
            }
        }
    )*};
}

from_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, usize);

impl From<Timestamp> for Fixed {
    fn from(time: Timestamp) -> Self {
        time.as_nanosecond().div_euclid(1000).into()
    }
}

impl Fixed {
    /// Returns the greatest whole number of `10^-places` that is no more than it, or `None` past `i128`.
    #[inline]
    pub fn floor(self, places: i32) -> Option<i128> {
        match 10i128.checked_pow(places.abs_diff(self.places)) {
            Some(unit) if places < self.places => Some(self.digits.div_euclid(unit)),
            None if places < self.places => Some(self.digits.signum().min(0)),
            _ if self.digits == 0 => Some(0),
            unit => self.digits.checked_mul(unit?),
        }
    }

    /// Likewise the nearest, with halves away from zero so that opposites cancel.
    #[inline]
    pub fn round(self, places: i32) -> Option<i128> {
        if places >= self.places {
            return self.floor(places);
        }
        let tenths = Self { digits: self.digits.checked_abs()?, ..self }.floor(places + 1)?;
        Some(tenths.checked_add(5)? / 10 * self.digits.signum())
    }

    /// Returns its sum with `other`, or `None` past `i128`.
    #[inline]
    pub fn plus(self, other: Self) -> Option<Self> {
        let places = self.places.max(other.places);
        Some(Self { digits: self.floor(places)?.checked_add(other.floor(places)?)?, places })
    }

    /// Returns the nearest float.
    #[inline]
    pub fn float(self) -> f64 {
        // Here both are exact, so only the division rounds.
        if self.digits.unsigned_abs() < 1 << 53 && (0..19).contains(&self.places) {
            return self.digits as i64 as f64 / 10i64.pow(self.places as u32) as f64;
        }
        format!("{}e{}", self.digits, -i64::from(self.places)).parse().unwrap_or(f64::NAN)
    }

    /// With as many of its places as fit in 64 bits, up to `most`. `None` if its whole part does not.
    #[inline(always)]
    pub(crate) fn fitted(self, most: i32) -> Option<Self> {
        if (0..=most).contains(&self.places) && i64::try_from(self.digits).is_ok() {
            return Some(self);
        }
        let at = |places| Some(Self { digits: self.units(places)?.into(), places });
        (0..=self.places.clamp(0, most)).rev().find_map(at)
    }

    /// The nearest whole number of `10^-places`, if that fits.
    #[inline]
    pub(crate) fn units(self, places: i32) -> Option<i64> {
        if places == self.places { self.digits } else { self.round(places)? }.try_into().ok()
    }
}

impl Ord for Fixed {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.places == other.places {
            return self.digits.cmp(&other.digits);
        }
        let places = self.places.max(other.places);
        match (self.floor(places), other.floor(places)) {
            (Some(a), Some(b)) => a.cmp(&b),
            // One that overflows is the further from 0.
            (None, _) => self.digits.cmp(&0),
            (_, None) => 0.cmp(&other.digits),
        }
    }
}

impl PartialOrd for Fixed {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fixed {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fixed {}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.places.unsigned_abs() as usize;
        if self.places == 0 || self.digits == 0 {
            return self.digits.fmt(f);
        } else if self.places < 0 {
            return write!(f, "{}{}", self.digits, "0".repeat(places));
        }
        let digits = self.digits.unsigned_abs().to_string();
        let text = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        let (whole, fraction) = text.split_at(text.len() - places);
        let fraction = fraction.trim_end_matches('0');
        let (sign, point) =
            (if self.digits < 0 { "-" } else { "" }, if fraction.is_empty() { "" } else { "." });
        write!(f, "{sign}{whole}{point}{fraction}")
    }
}
