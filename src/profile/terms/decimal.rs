//! Decimal numbers, kept exactly.

use crate::profile::Error;
use std::fmt;
use std::str::FromStr;

/// A level, a total or a threshold: `digits / 10^places`. As text it is such as `-2.5` or `1e30`.
#[derive(Clone, Copy, Debug)]
pub struct Decimal {
    /// The number without its point.
    pub digits: i128,
    /// How many of those come after the point. It may be negative.
    pub places: i32,
}

impl From<i64> for Decimal {
    #[inline]
    fn from(integer: i64) -> Self {
        Self { digits: integer.into(), places: 0 }
    }
}

impl Decimal {
    /// Returns the greatest whole number of `10^-places` that is no more than it, or `None` past `i128`.
    #[inline]
    pub fn floor(self, places: i32) -> Option<i128> {
        match 10i128.checked_pow(places.abs_diff(self.places)) {
            Some(unit) if places < self.places => Some(self.digits.div_euclid(unit)),
            None if places < self.places => Some(self.digits.signum().min(0)),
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

    fn parse(text: &str) -> Option<Self> {
        let negated = text.strip_prefix('-');
        let text = negated.or(text.strip_prefix('+')).unwrap_or(text);
        let (text, exponent) = match text.split_once(['e', 'E']) {
            Some((text, exponent)) => (text, i32::from(exponent.parse::<i16>().ok()?)),
            None => (text, 0),
        };
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let (mut digits, mut places, mut dropped) =
            (0i128, i32::try_from(fraction.len()).ok()?.checked_sub(exponent)?, false);
        for digit in whole.chars().chain(fraction.chars()) {
            let digit = i128::from(digit.to_digit(10)?);
            if digits < 10i128.pow(36) {
                digits = digits * 10 + digit;
            } else {
                (places, dropped) = (places - 1, dropped || digit > 0);
            }
        }
        // A last digit that is not 0 keeps a number that was cut short from passing as exact.
        digits |= i128::from(dropped);
        while places > 0 && digits % 10 == 0 {
            (digits, places) = (digits / 10, if digits == 0 { 0 } else { places - 1 });
        }
        Some(Self { digits: if negated.is_some() { -digits } else { digits }, places })
    }
}

/// Keeps 36 digits, and no zeros at the end of a fraction.
impl FromStr for Decimal {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text).ok_or(Error::Invalid("expected a number such as 10 or 2.5"))
    }
}

/// By value, so 2.50 is 2.5.
impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        let places = self.places.max(other.places);
        self.digits == 0 && other.digits == 0 || self.floor(places) == other.floor(places)
    }
}

impl fmt::Display for Decimal {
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
