//! A column of decimal numbers, which is brought to one scale once all are known.

use crate::profile::notation::Fixed;

#[derive(Default)]
pub struct Numbers {
    digits: Vec<i64>,
    /// It stops after the last number that has any.
    places: Vec<u8>,
}

impl Numbers {
    #[inline]
    pub fn push(&mut self, Fixed { digits, places }: Fixed) {
        if places > 0 {
            self.places.resize(self.digits.len(), 0);
            self.places.push(places as u8);
        }
        self.digits.push(digits);
    }

    pub fn len(&self) -> usize {
        self.digits.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Fixed {
        Fixed {
            digits: self.digits[index],
            places: self.places.get(index).map_or(0, |&places| places.into()),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Fixed> + Clone + '_ {
        (0..self.len()).map(|index| self.get(index))
    }

    /// What [`common_places`] makes of those at `indexes`.
    pub fn common_places(&self, indexes: impl Iterator<Item = usize> + Clone) -> [i32; 2] {
        common_places(indexes.take_while(|_| !self.places.is_empty()).map(|index| self.get(index)))
    }

    /// In units of `10^-places`, which must suit them all.
    pub fn into_units(mut self, places: i32) -> Vec<i64> {
        if places > 0 || !self.places.is_empty() {
            for index in 0..self.len() {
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

/// The most decimal places that `numbers` have, and the most of those at which all fit in 64 bits.
pub fn common_places(numbers: impl Iterator<Item = Fixed> + Clone) -> [i32; 2] {
    let wanted = numbers.clone().map(|number| number.places as i32).max().unwrap_or(0);
    let mut places = wanted;
    for number in numbers.take_while(|_| wanted > 0) {
        while number.units(places).is_none() {
            places -= 1;
        }
    }
    [wanted, places]
}
