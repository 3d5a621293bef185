//! The slow twin of both trees: a `Vec` of cells, each one element unless a test starts it longer.

use crate::{Algebra, Run};
use fastrand::Rng;
use std::ops::Range;

#[derive(Clone)]
pub struct Model<A: Algebra> {
    pub algebra: A,
    pub cells: Vec<Run<u64, A::Value>>,
}

impl<A: Algebra> Model<A> {
    pub fn len(&self) -> u64 {
        self.cells.last().map_or(0, |cell| cell.range.end)
    }

    /// The cells that make up `range`, cutting those that cross its ends.
    pub fn cells(&mut self, range: Range<u64>) -> &mut [Run<u64, A::Value>] {
        let [start, end] = [range.start, range.end].map(|position| {
            let index = self.cells.partition_point(|cell| cell.range.start < position);
            if index > 0 && self.cells[index - 1].range.end > position {
                let mut rest = self.cells[index - 1].clone();
                (self.cells[index - 1].range.end, rest.range.start) = (position, position);
                self.cells.insert(index, rest);
            }
            index
        });
        &mut self.cells[start..end]
    }

    /// Replaces `range` with `cells`, given as lengths and values, and returns what was there.
    pub fn splice(
        &mut self,
        range: Range<u64>,
        cells: Vec<(u64, A::Value)>,
    ) -> Vec<(u64, A::Value)> {
        let count = self.cells(range.clone()).len();
        let first = self.cells.partition_point(|cell| cell.range.start < range.start);
        let mut all: Vec<_> = self
            .cells
            .drain(..)
            .map(|cell| (cell.range.end - cell.range.start, cell.value))
            .collect();
        let removed = all.splice(first..first + count, cells).collect();
        for (len, value) in all.into_iter().filter(|&(len, _)| len > 0) {
            self.cells.push(Run { range: self.len()..self.len() + len, value });
        }
        removed
    }

    pub fn append(&mut self, cells: Vec<(u64, A::Value)>) {
        self.splice(self.len()..self.len(), cells);
    }

    pub fn runs(&self, range: Range<u64>) -> Vec<Run<u64, A::Value>> {
        let mut runs: Vec<Run<u64, A::Value>> = Vec::new();
        for cell in &self.cells {
            let range = cell.range.start.max(range.start)..cell.range.end.min(range.end);
            match runs.last_mut() {
                _ if range.is_empty() => {}
                Some(last) if last.value == cell.value => last.range.end = range.end,
                _ => runs.push(Run { range, value: cell.value.clone() }),
            }
        }
        runs
    }

    pub fn fold(&self, range: Range<u64>) -> A::Summary {
        self.runs(range).iter().fold(self.algebra.empty(), |before, run| {
            self.algebra
                .combine(&before, &self.algebra.repeat(&run.value, run.range.end - run.range.start))
        })
    }
}

/// Short or long, and often ending where a cell does, so that runs meet and merge.
pub fn random_range<A: Algebra>(model: &Model<A>, rng: &mut Rng) -> Range<u64> {
    let position = |rng: &mut Rng| match rng.u8(..8) {
        0 => rng.choice([0, model.len()]).unwrap(),
        1..=3 => rng.choice(&model.cells).map_or(0, |cell| cell.range.end),
        _ => rng.u64(..=model.len()),
    };
    let a = position(rng);
    let b =
        if rng.bool() { position(rng) } else { a.saturating_add(rng.u64(..20)).min(model.len()) };
    a.min(b)..a.max(b)
}
