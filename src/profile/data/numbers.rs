//! A column of decimal numbers, which is brought to one scale once all are known.

use crate::profile::{Decimal, Fixed};

#[derive(Clone, Debug, Default)]
pub(super) struct Numbers {
    pub(super) digits: Vec<i64>,
    /// It stops after the last number that has any.
    places: Vec<u8>,
}

impl Numbers {
    #[inline]
    pub(super) fn push(&mut self, number: Fixed) {
        if number.places > 0 {
            self.places.resize(self.digits.len(), 0);
            self.places.push(Decimal::from(number).places as u8);
        }
        self.digits.push(number.digits);
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Fixed {
        let places = self.places.get(index).map_or(0, |&places| places.into());
        Fixed { digits: self.digits[index], places }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Fixed> + Clone + '_ {
        (0..self.digits.len()).map(|index| self.get(index))
    }

    pub(super) fn are_whole(&self) -> bool {
        self.places.is_empty()
    }

    /// In units of `10^-places`, which must suit them all.
    pub(super) fn into_units(mut self, places: i32) -> Vec<i64> {
        if places > 0 || !self.are_whole() {
            for index in 0..self.digits.len() {
                self.digits[index] = self.get(index).units(places).unwrap_or_default();
            }
        }
        self.digits
    }
}

impl FromIterator<Fixed> for Numbers {
    fn from_iter<I: IntoIterator<Item = Fixed>>(numbers: I) -> Self {
        let mut column = Self::default();
        numbers.into_iter().for_each(|number| column.push(number));
        column
    }
}

/// The most of the places of `numbers`, up to `most`, at which all fit in 64 bits; and whether any has more.
pub(super) fn common_places(
    numbers: impl Iterator<Item = Fixed> + Clone,
    most: i32,
) -> (i32, bool) {
    let wanted = numbers.clone().map(|number| Decimal::from(number).places).max().unwrap_or(0);
    let mut places = wanted.min(most);
    for number in numbers.take_while(|_| wanted > 0) {
        while number.units(places).is_none() {
            places -= 1;
        }
    }
    (places, places < wanted)
}
