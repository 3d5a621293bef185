use super::energy::{Cell, Stretch};
use crate::problems::{check_size, indexes, OperationError};
use crate::{Algebra, SparseTree, Summarize};
use std::ops::RangeInclusive;

/// The street, one event at a time. Each takes O(log e) after e events, whatever the length.
///
/// # Examples
///
/// ```
/// # use rangefold::problems::{street::Street, OperationError};
/// let mut street = Street::new(5)?;
/// street.add(1..=5, 10)?;
/// street.hit(3, 15)?;
/// assert_eq!(street.query(1..=5)?, 5);
/// assert_eq!((street.best_position(1..=5)?, street.is_flagged(3)), (3, true));
/// assert_eq!(street.query(4..=5)?, 10);
/// # Ok::<(), OperationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Street(SparseTree<Energy>);

// With `inline`, its tree is compiled only by a program that uses it.
impl Street {
    /// Returns a street of positions `1..=size`, each with no energy and no flag.
    ///
    /// # Errors
    ///
    /// If `size` is more than 10^18.
    #[inline]
    pub fn new(size: u64) -> Result<Self, OperationError> {
        Ok(Self(SparseTree::new(Energy, check_size(size)?, Cell::default())))
    }

    /// Turns the energy at `position` into `value` less that energy, and flags it for good.
    ///
    /// # Errors
    ///
    /// If `position` is not on the street, or the result does not fit in `i64`.
    #[inline]
    pub fn hit(&mut self, position: u64, value: i64) -> Result<(), OperationError> {
        let index = indexes(position..=position, self.0.len())?.start;
        self.0.set(index, self.0.get(index).unwrap_or_default().hit(value)?);
        Ok(())
    }

    /// Returns the largest energy among the flagged `positions`, or among all if none is flagged.
    ///
    /// # Errors
    ///
    /// If `positions` is reversed or leaves the street.
    #[inline]
    pub fn query(&self, positions: RangeInclusive<u64>) -> Result<i64, OperationError> {
        Ok(self.0.fold(indexes(positions, self.0.len())?).best().energy)
    }

    /// Returns the first of `positions` whose energy is the answer to [`query`](Self::query).
    ///
    /// # Errors
    ///
    /// If `positions` is reversed or leaves the street.
    #[inline]
    pub fn best_position(&self, positions: RangeInclusive<u64>) -> Result<u64, OperationError> {
        let range = indexes(positions, self.0.len())?;
        let best = self.0.fold(range.clone()).best();
        Ok(self.0.search(range, |seen| seen.best() == best).expect("the fold saw that cell") + 1)
    }

    /// Tells whether `position` is on the street and has been hit.
    #[inline]
    pub fn is_flagged(&self, position: u64) -> bool {
        self.0.get(position.wrapping_sub(1)).is_some_and(|cell| cell.flagged)
    }

    /// Adds `value` to the energy at each of `positions`.
    ///
    /// # Errors
    ///
    /// If `positions` is reversed or leaves the street, or a result does not fit in `i64`.
    #[inline]
    pub fn add(
        &mut self,
        positions: RangeInclusive<u64>,
        value: i64,
    ) -> Result<(), OperationError> {
        self.0
            .try_update(indexes(positions, self.0.len())?, value)
            .map_err(|_| OperationError::Overflow)
    }
}

#[derive(Clone)]
struct Energy;

impl Summarize for Energy {
    type Value = Cell;
    type Summary = Stretch;

    fn empty(&self) -> Stretch {
        Stretch::EMPTY
    }

    fn single(&self, cell: &Cell) -> Stretch {
        Stretch::of(*cell)
    }

    fn combine(&self, left: &Stretch, right: &Stretch) -> Stretch {
        left.joined(right)
    }

    fn repeat(&self, cell: &Cell, len: u64) -> Stretch {
        if len == 0 {
            self.empty()
        } else {
            self.single(cell)
        }
    }
}

impl Algebra for Energy {
    type Update = i64;

    fn update_value(&self, amount: &i64, cell: &Cell) -> Cell {
        Cell { energy: cell.energy.wrapping_add(*amount), ..*cell }
    }

    fn update_summary(&self, amount: &i64, stretch: &Stretch, _len: u64) -> Stretch {
        stretch.raised(*amount)
    }

    fn compose(&self, earlier: &i64, later: &i64) -> i64 {
        earlier.wrapping_add(*later)
    }

    fn fits(&self, amount: &i64, stretch: &Stretch) -> bool {
        stretch.can_take(*amount)
    }
}
