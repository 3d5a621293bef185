//! Many operations in order, each of which looks ahead to a later one's nodes.

use super::algebras::{Figure, Statistic};
use super::arguments::Column;
use super::positions;
use super::sequence::{room_for, Sequence};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use std::ops::Range;

const AHEAD: usize = 8;
/// A shorter tree stays in the cache, and the hints would only cost time.
const LONG: u64 = 1 << 16;

/// The ranges of a batch.
pub struct Ranges<'a> {
    pub rows: usize,
    pub starts: Column<'a>,
    pub stops: Option<Column<'a>>,
}

impl Ranges<'_> {
    #[inline]
    fn get(&self, row: usize, len: u64) -> PyResult<Range<u64>> {
        positions::range(self.starts.get(row), self.stops.map(|stops| stops.get(row)), len)
    }

    #[inline]
    fn look_ahead(&self, row: usize, tree: &dyn Sequence, len: u64) {
        if len >= LONG && row + AHEAD < self.rows {
            // A hint may be wrong.
            let stop = self.stops.map_or(len, |stops| stops.get(row + AHEAD).0 as u64);
            tree.prefetch(self.starts.get(row + AHEAD).0 as u64..stop);
        }
    }

    /// All or none.
    pub fn add(&self, tree: &mut dyn Sequence, amounts: Column) -> PyResult<()> {
        let len = tree.len();
        let get = |row| PyResult::Ok((self.get(row, len)?, amounts.get(row).value()?));
        for row in 0..self.rows {
            self.look_ahead(row, tree, len);
            if let Err(error) = get(row).and_then(|(range, amount)| tree.add(range, amount)) {
                for done in (0..row).rev() {
                    let (range, amount) = get(done)?;
                    // In halves, since the least amount has no opposite.
                    tree.add(range.clone(), -(amount / 2))?;
                    tree.add(range, -(amount - amount / 2))?;
                }
                return Err(error);
            }
        }
        Ok(())
    }

    pub fn figures<T>(
        &self,
        tree: &dyn Sequence,
        statistic: Statistic,
        element: impl Fn(Figure) -> Option<T>,
    ) -> PyResult<Vec<T>> {
        statistic.check(tree.algebra())?;
        let (len, mut all) = (tree.len(), room_for(self.rows as u64)?);
        for row in 0..self.rows {
            self.look_ahead(row, tree, len);
            let figure = figure(tree, self.get(row, len)?, statistic)?;
            all.push(element(figure).ok_or_else(|| {
                PyOverflowError::new_err("a sum does not fit in an int64 array; ask for it alone")
            })?);
        }
        Ok(all)
    }
}

#[inline]
pub fn figure(tree: &dyn Sequence, range: Range<u64>, statistic: Statistic) -> PyResult<Figure> {
    let start = range.start;
    tree.figure(range, statistic).ok_or_else(|| {
        PyValueError::new_err(format!("the range at {start} is empty, so it has only a sum"))
    })
}

pub fn get(tree: &dyn Sequence, rows: usize, indexes: Column) -> PyResult<Vec<i64>> {
    let (len, mut all) = (tree.len(), room_for(rows as u64)?);
    for row in 0..rows {
        all.extend(tree.get(positions::index(indexes.get(row), len)?));
    }
    Ok(all)
}

/// All or none.
pub fn set(tree: &mut dyn Sequence, rows: usize, [indexes, values]: [Column; 2]) -> PyResult<()> {
    let len = tree.len();
    let get =
        |row| PyResult::Ok((positions::index(indexes.get(row), len)?, values.get(row).value()?));
    (0..rows).try_for_each(|row| get(row).map(drop))?;
    (0..rows).try_for_each(|row| get(row).map(|(index, value)| tree.set(index, value)))
}
