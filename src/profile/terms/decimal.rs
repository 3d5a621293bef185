//! Reads exact numbers from text, and from floats as those print.

use super::fixed::Fixed;
use crate::profile::Error;
use std::str::FromStr;

/// Keeps 36 digits, and no zeros at the end of a fraction.
impl FromStr for Fixed {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text).ok_or(Error::NotANumber)
    }
}

macro_rules! from_floats {
    ($($float:ty),*) => {$(
        impl TryFrom<$float> for Fixed {
            type Error = Error;

            fn try_from(float: $float) -> Result<Self, Error> {
                format!("{float:e}").parse()
            }
        }
    )*};
}

from_floats!(f32, f64);

fn parse(text: &str) -> Option<Fixed> {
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
    Some(Fixed { digits: if negated.is_some() { -digits } else { digits }, places })
}
