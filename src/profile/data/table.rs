//! The rows of a profile, in columns.

use super::numbers::{reorder, Numbers};
use crate::profile::terms::WEIGHT_PLACES;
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

impl Lack {
    pub(super) fn has_start(self) -> bool {
        !matches!(self, Self::Start | Self::Both)
    }

    /// A row with no duration ends where it starts.
    pub(super) fn has_end(self) -> bool {
        !matches!(self, Self::End | Self::Both)
    }
}

/// The weights and the lacks stop after the last row that needs them, and there may be no tags.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// `i64::MIN` and `i64::MAX` where they are open. On a clock, an end may be on the next day.
    pub(super) starts: Vec<i64>,
    pub(super) ends: Vec<i64>,
    pub(super) weights: Numbers<WEIGHT_PLACES>,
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

    /// The least end of the rows that have no start.
    pub(super) fn first_lone_end(&self) -> i64 {
        let lone = self.lacks.iter().zip(&self.ends).filter(|(&lack, _)| lack == Lack::Start);
        lone.map(|(_, &end)| end).min().unwrap_or(i64::MAX)
    }

    pub(super) fn is_weighted(&self) -> bool {
        !self.weights.digits.is_empty()
    }

    #[inline]
    pub(super) fn weight(&self, row: usize) -> Fixed {
        if row < self.weights.digits.len() {
            self.weights.get(row)
        } else {
            1.into()
        }
    }

    /// Gives `row`, which is the last, its weight and its lack. `None` if the weight leaves `i64`.
    #[inline(always)]
    pub(super) fn describe(&mut self, row: usize, weight: Fixed, lack: Lack) -> Option<()> {
        if lack != Lack::Nothing {
            self.lacks.resize(row, Lack::Nothing);
            self.lacks.push(lack);
        }
        if (weight.digits, weight.places) != (1, 0) {
            self.weights.digits.resize(row, 1);
            self.weights.push(weight)?;
        }
        Some(())
    }

    /// Adds a step of some level. `None` if that leaves `i64`.
    pub(super) fn push_step(&mut self, span: Range<i64>, level: Fixed) -> Option<()> {
        if level.digits == 0 {
            return Some(());
        }
        self.starts.push(span.start);
        self.ends.push(span.end);
        self.describe(self.len() - 1, level, Lack::Nothing)
    }

    /// Adds `rows` of `other`, with their weights times `sign`. Fails with where one leaves `i64`.
    pub(super) fn append(
        &mut self,
        other: &Self,
        rows: Range<usize>,
        sign: i128,
    ) -> Result<(), i64> {
        for row in rows {
            let (Range { start, end }, weight) = (other.span(row), other.weight(row));
            self.starts.push(start);
            self.ends.push(end);
            let signed = Fixed { digits: sign * weight.digits, ..weight };
            self.describe(self.len() - 1, signed, other.lack(row)).ok_or(start)?;
        }
        Ok(())
    }

    pub(super) fn reorder(&mut self, order: &[usize]) {
        if self.is_weighted() {
            self.weights.digits.resize(order.len(), 1);
        }
        if !self.lacks.is_empty() {
            self.lacks.resize(order.len(), Lack::Nothing);
        }
        reorder(&mut self.starts, order);
        reorder(&mut self.ends, order);
        reorder(&mut self.tags, order);
        reorder(&mut self.lacks, order);
        self.weights.reorder(order);
    }
}
