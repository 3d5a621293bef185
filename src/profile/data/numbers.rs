//! A column of decimal numbers in 64 bits, which is brought to one scale once all are known.

use crate::profile::Fixed;

/// Each number keeps at most `MOST` places.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbers<const MOST: i32> {
    pub(super) digits: Vec<i64>,
    /// It stops after the last number that has any.
    places: Vec<u8>,
    pub(super) rounded: bool,
}

impl<const MOST: i32> Numbers<MOST> {
    /// `None` if its whole part does not fit, and 0 took its place.
    #[inline(always)]
    pub(super) fn push(&mut self, number: Fixed) -> Option<()> {
        let fitted = number.fitted(MOST);
        let Fixed { digits, places } = fitted.unwrap_or(0.into());
        self.rounded |= places < number.places;
        if places > 0 {
            self.places.resize(self.digits.len(), 0);
            self.places.push(places as u8);
        }
        self.digits.push(digits as i64);
        fitted.map(drop)
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Fixed {
        let places = self.places.get(index).map_or(0, |&places| places.into());
        Fixed { digits: self.digits[index].into(), places }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Fixed> + Clone + '_ {
        (0..self.digits.len()).map(|index| self.get(index))
    }

    pub(super) fn most_places(&self) -> i32 {
        self.places.iter().copied().max().unwrap_or(0).into()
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

    pub(super) fn reorder(&mut self, order: &[usize]) {
        if !self.are_whole() {
            self.places.resize(self.digits.len(), 0);
        }
        reorder(&mut self.digits, order);
        reorder(&mut self.places, order);
    }
}

/// An empty column stays so.
pub(super) fn reorder<T: Copy>(column: &mut Vec<T>, order: &[usize]) {
    *column = order.iter().take(column.len()).map(|&row| column[row]).collect();
}

/// The most of the places of `numbers`, up to `most`, at which all fit in 64 bits; and whether any has more.
pub(super) fn common_places(
    numbers: impl Iterator<Item = Fixed> + Clone,
    most: i32,
) -> (i32, bool) {
    let wanted = numbers.clone().map(|number| number.places).fold(0, i32::max);
    let mut places = wanted.min(most);
    for number in numbers.take_while(|_| wanted > 0) {
        while places > 0 && number.units(places).is_none() {
            places -= 1;
        }
    }
    (places, places < wanted)
}
