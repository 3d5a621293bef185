//! What a position holds and what a query needs of a stretch, exact over all of `i64`.

use crate::problems::OperationError;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cell {
    pub(super) energy: i64,
    pub(super) flagged: bool,
}

impl Cell {
    pub(super) fn hit(self, value: i64) -> Result<Self, OperationError> {
        Ok(Self {
            energy: value.checked_sub(self.energy).ok_or(OperationError::Overflow)?,
            flagged: true,
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stretch {
    min: i64,
    pub(super) max: i64,
    best_flagged: Option<i64>,
}

impl Stretch {
    pub(super) const EMPTY: Self = Self { min: i64::MAX, max: i64::MIN, best_flagged: None };

    pub(super) fn of(Cell { energy, flagged }: Cell) -> Self {
        Self { min: energy, max: energy, best_flagged: flagged.then_some(energy) }
    }

    pub(super) fn joined(self, other: &Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            best_flagged: self.best_flagged.max(other.best_flagged),
        }
    }

    /// Whether `amount` can be added to each of its positions, of which it has some.
    pub(super) fn can_take(&self, amount: i64) -> bool {
        self.min.checked_add(amount).and(self.max.checked_add(amount)).is_some()
    }

    /// It wraps, since the sum of several amounts may leave `i64` where no energy does.
    pub(super) fn raised(self, amount: i64) -> Self {
        let raised = |energy: i64| energy.wrapping_add(amount);
        let (min, max) = (raised(self.min), raised(self.max));
        Self { min, max, best_flagged: self.best_flagged.map(raised) }
    }

    /// The cell that answers a query.
    pub(super) fn best(&self) -> Cell {
        Cell { energy: self.best_flagged.unwrap_or(self.max), flagged: self.best_flagged.is_some() }
    }
}
