//! The street as an algebra, exact over all of `i64`.

use crate::algebra::{Algebra, Summarize};
use crate::int::{MinMax, MinMaxSummary};
use crate::problems::OperationError;

#[derive(Clone)]
pub(super) struct Energy;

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
    all: MinMaxSummary,
    best_flagged: Option<i64>,
}

impl Stretch {
    /// The cell that answers a query.
    pub(super) fn best(&self) -> Cell {
        Cell {
            energy: self.best_flagged.unwrap_or(self.all.max),
            flagged: self.best_flagged.is_some(),
        }
    }
}

impl Summarize for Energy {
    type Value = Cell;
    type Summary = Stretch;

    fn empty(&self) -> Stretch {
        Stretch { all: MinMax.empty(), best_flagged: None }
    }

    fn single(&self, cell: &Cell) -> Stretch {
        Stretch {
            all: MinMax.single(&cell.energy),
            best_flagged: cell.flagged.then_some(cell.energy),
        }
    }

    fn combine(&self, left: &Stretch, right: &Stretch) -> Stretch {
        Stretch {
            all: MinMax.combine(&left.all, &right.all),
            best_flagged: left.best_flagged.max(right.best_flagged),
        }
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

    fn update_summary(&self, amount: &i64, stretch: &Stretch, len: u64) -> Stretch {
        let best_flagged = stretch.best_flagged.map(|energy| energy.wrapping_add(*amount));
        Stretch { all: MinMax.update_summary(amount, &stretch.all, len), best_flagged }
    }

    fn compose(&self, earlier: &i64, later: &i64) -> i64 {
        MinMax.compose(earlier, later)
    }

    fn fits(&self, amount: &i64, stretch: &Stretch) -> bool {
        MinMax.fits(amount, &stretch.all)
    }
}
