//! The rows of a profile, in columns.

use super::numbers::Numbers;
use crate::profile::Fixed;
use std::ops::Range;

/// What a row was not given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lack {
    Nothing,
    Start,
    End,
    Both,
    Duration,
}

/// Each column after the first two may be empty.
#[derive(Clone, Default)]
pub(super) struct Table {
    /// `i64::MIN` and `i64::MAX` where they are open. On a clock, an end may be on the next day.
    pub(super) starts: Vec<i64>,
    pub(super) ends: Vec<i64>,
    pub(super) weights: Numbers,
    /// Rows with the same one count once while they overlap.
    pub(super) tags: Vec<usize>,
    pub(super) lacks: Vec<Lack>,
}

impl Table {
    pub(super) fn len(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub(super) fn span(&self, row: usize) -> Range<i64> {
        self.starts[row]..self.ends[row]
    }

    #[inline]
    pub(super) fn lack(&self, row: usize) -> Lack {
        self.lacks.get(row).copied().unwrap_or(Lack::Nothing)
    }

    pub(super) fn is_weighted(&self) -> bool {
        !self.weights.digits.is_empty()
    }

    /// Adds a step of some level, to a table that holds only those.
    pub(super) fn push_step(&mut self, span: Range<i64>, level: Fixed) {
        if level.digits != 0 {
            self.starts.push(span.start);
            self.ends.push(span.end);
            self.weights.push(level);
        }
    }

    pub(super) fn reorder(&mut self, order: &[usize]) {
        fn reorder<T: Copy>(column: &mut Vec<T>, order: &[usize]) {
            *column = order.iter().take(column.len()).map(|&row| column[row]).collect();
        }
        reorder(&mut self.starts, order);
        reorder(&mut self.ends, order);
        reorder(&mut self.tags, order);
        reorder(&mut self.lacks, order);
        let weighted = order.iter().take(self.weights.digits.len());
        self.weights = weighted.map(|&row| self.weights.get(row)).collect();
    }
}
