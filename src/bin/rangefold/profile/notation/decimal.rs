//! Decimal numbers, kept exactly.

use clap::ValueEnum;
use std::fmt;

/// The decimal mark. The other one can then separate thousands.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Mark {
    Point,
    Comma,
}

/// `digits / 10^places`.
#[derive(Clone, Copy, PartialEq)]
pub struct Decimal {
    pub digits: i128,
    pub places: i32,
}

/// Separate thousands under either mark.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '\u{2019}'];

impl Decimal {
    /// The result has no zeros at the end of its fraction.
    pub fn parse(text: &str, mark: Mark) -> Option<Self> {
        let (point, separator) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
        let negated = text
            .strip_prefix(['-', '\u{2212}'])
            .or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
        let text = negated.or(text.strip_prefix('+')).unwrap_or(text);
        let (text, exponent) = match text.split_once(['e', 'E']) {
            Some((text, exponent)) => (text, i32::from(exponent.parse::<i16>().ok()?)),
            None => (text, 0),
        };
        let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
        let groups = whole.split(|c| c == separator || SPACERS.contains(&c));
        if !are_thousands(groups.clone()) || whole.len() + fraction.len() == 0 {
            return None;
        }

        let (mut digits, mut places, mut dropped) =
            (0i128, i32::try_from(fraction.len()).ok()? - exponent, false);
        for digit in groups.chain([fraction]).flat_map(str::chars) {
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

    /// Whether `text` is a number under either mark.
    pub fn is_number(text: &str) -> bool {
        [Mark::Point, Mark::Comma].into_iter().any(|mark| Self::parse(text, mark).is_some())
    }

    /// `None` past `i128`.
    pub fn plus(self, other: Self) -> Option<Self> {
        let places = self.places.max(other.places);
        Some(Self { digits: self.floor(places)?.checked_add(other.floor(places)?)?, places })
    }

    /// The greatest whole number of `10^-places` that is no more than this. `None` past `i128`.
    pub fn floor(self, places: i32) -> Option<i128> {
        match 10i128.checked_pow(places.abs_diff(self.places)) {
            Some(unit) if places < self.places => Some(self.digits.div_euclid(unit)),
            None if places < self.places => Some(self.digits.signum().min(0)),
            unit => self.digits.checked_mul(unit?),
        }
    }

    /// The nearest whole number of `10^-places`, with halves away from zero so that opposites cancel.
    pub fn round(self, places: i32) -> Option<i128> {
        if places >= self.places {
            return self.floor(places);
        }
        let tenths = Self { digits: self.digits.abs(), ..self }.floor(places + 1)?;
        Some((tenths + 5) / 10 * self.digits.signum())
    }

    /// So many of a `unit` of a minute or more, in microseconds. A third of an hour is written
    /// 0.3333333 and must still meet the next row, so digits too few to tell milliseconds give seconds.
    pub fn of(self, unit: i64) -> Option<i128> {
        let product = Self { digits: self.digits.checked_mul(unit.into())?, ..self };
        let is_coarse = self.places > 3
            && 10i64.checked_pow(self.places as u32 + 3).is_some_and(|scale| scale < unit);
        let places = if is_coarse { -6 } else { -3 };
        product.round(places)?.checked_mul(10i128.pow(places.unsigned_abs()))
    }

    pub fn float(self) -> f64 {
        self.digits as f64 / 10f64.powi(self.places)
    }

    pub fn integer(self) -> Option<i64> {
        self.floor(0).filter(|_| self.places <= 0)?.try_into().ok()
    }
}

/// Whether `groups` are one number, or its thousands (or lakhs) as people write them.
fn are_thousands<'a>(mut groups: impl DoubleEndedIterator<Item = &'a str>) -> bool {
    let (Some(first), Some(last)) = (groups.next(), groups.next_back()) else { return true };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && groups.all(|group| (2..=3).contains(&group.len()))
}

/// For `places` of 0 or more.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.places as usize;
        if places == 0 {
            return self.digits.fmt(f);
        }
        let text = format!("{:01$}", self.digits.abs(), places + 1);
        let (whole, fraction) = text.split_at(text.len() - places);
        let fraction = fraction.trim_end_matches('0');
        let (sign, point) =
            (if self.digits < 0 { "-" } else { "" }, if fraction.is_empty() { "" } else { "." });
        write!(f, "{sign}{whole}{point}{fraction}")
    }
}
