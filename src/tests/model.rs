//! The slow twin of both trees: a `Vec` of cells, each one element unless a test starts it longer.

use crate::{Algebra, Run};
use std::ops::Range;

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
