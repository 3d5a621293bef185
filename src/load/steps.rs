//! A level as a list of steps, with a tree over blocks of them.

use crate::int::{Moments, MomentsSummary};
use crate::simd::memory::prefetch;
use crate::{DenseTree, FillOnly, Run, Summarize};
use std::ops::Range;

const BLOCK: usize = 64;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Steps {
    /// Where each step starts, and then where the last ends.
    bounds: Vec<i64>,
    /// No two neighbours are equal.
    levels: Vec<i64>,
    /// Of the whole blocks.
    blocks: DenseTree<FillOnly<Blocks>>,
}

#[derive(Clone)]
struct Blocks;

impl Summarize for Blocks {
    type Value = MomentsSummary;
    type Summary = MomentsSummary;

    fn empty(&self) -> MomentsSummary {
        Moments.empty()
    }

    fn single(&self, block: &MomentsSummary) -> MomentsSummary {
        *block
    }

    fn combine(&self, left: &MomentsSummary, right: &MomentsSummary) -> MomentsSummary {
        Moments.combine(left, right)
    }
}

/// Every `span` given to these methods is inside the window.
impl Steps {
    pub(super) fn new(bounds: Vec<i64>, levels: Vec<i64>) -> Self {
        let blocks = levels.chunks_exact(BLOCK).enumerate().map(|(block, levels)| {
            let lens = bounds[block * BLOCK..].windows(2).map(|step| step[1].abs_diff(step[0]));
            MomentsSummary::of_runs(levels.iter().copied().zip(lens))
        });
        Self { blocks: DenseTree::from_values(FillOnly(Blocks), blocks), bounds, levels }
    }

    pub(super) fn len(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn window(&self) -> Range<i64> {
        self.bounds[0]..self.bounds[self.len()]
    }

    /// The steps that `span` meets.
    pub(super) fn under(&self, span: &Range<i64>) -> Range<usize> {
        if span.is_empty() {
            return 0..0;
        }
        let first = self.bounds.partition_point(|&bound| bound <= span.start) - 1;
        first..first + count_leading(&self.bounds[first..], |bound| bound < span.end)
    }

    /// Starts loading the bounds that a search would wait for, if the next span is a little past `step`.
    pub(super) fn expect_later(&self, step: usize) {
        prefetch(self.bounds.as_ptr().wrapping_add(step + 2 * BLOCK).cast::<[i64; 2 * BLOCK]>());
    }

    fn run(&self, step: usize, span: &Range<i64>) -> Run<i64, i64> {
        let range = self.bounds[step].max(span.start)..self.bounds[step + 1].min(span.end);
        Run { range, value: self.levels[step] }
    }

    /// The level of each of `steps`, and how much of `span` it lasts.
    pub(super) fn lasting<'a>(
        &'a self,
        steps: Range<usize>,
        span: &'a Range<i64>,
    ) -> impl Iterator<Item = (i64, u64)> + Clone + 'a {
        let bounds = self.bounds[steps.start..].windows(2);
        self.levels[steps].iter().zip(bounds).map(|(&level, bounds)| {
            (level, bounds[1].min(span.end).abs_diff(bounds[0].max(span.start)))
        })
    }

    pub(super) fn runs(&self, span: Range<i64>) -> impl Iterator<Item = Run<i64, i64>> + '_ {
        self.under(&span).map(move |step| self.run(step, &span))
    }

    /// The level at each of `times`, which are in order. Each is sought from the one before.
    #[cfg(feature = "profile")]
    pub(super) fn levels_at<'a>(
        &'a self,
        times: impl Iterator<Item = i64> + 'a,
    ) -> impl Iterator<Item = i64> + 'a {
        let mut step = 0;
        times.map(move |time| {
            step += count_leading(&self.bounds[step + 1..], |end| end <= time);
            self.levels[step]
        })
    }

    /// Here and below, `steps` are those under `span`.
    pub(super) fn fold(&self, steps: Range<usize>, span: &Range<i64>) -> MomentsSummary {
        let clipped = |steps| MomentsSummary::of_runs(self.lasting(steps, span));
        let [before, blocks, after] = split(steps);
        if blocks.is_empty() {
            return clipped(before);
        }
        let most = Moments.combine(&clipped(before), &self.blocks.fold(blocks));
        Moments.combine(&most, &clipped(after))
    }

    /// The first instant of `span` at which the level is `least` or more.
    pub(super) fn reaches(
        &self,
        steps: Range<usize>,
        span: &Range<i64>,
        least: i64,
    ) -> Option<i64> {
        let among = |steps: Range<usize>| {
            Some(steps.start + self.levels[steps].iter().position(|&level| level >= least)?)
        };
        let [before, blocks, after] = split(steps);
        let step = among(before).or_else(|| {
            let block = self.blocks.search(blocks, |seen| seen.max() >= Some(least));
            among(block.map_or(after, |block| block * BLOCK..(block + 1) * BLOCK))
        })?;
        Some(self.run(step, span).range.start)
    }
}

/// The steps before any whole blocks, then those blocks and the steps after them. The first and last
/// step, which a span may cut, are in no block.
fn split(steps: Range<usize>) -> [Range<usize>; 3] {
    let blocks = steps.start / BLOCK + 1..steps.end.saturating_sub(1) / BLOCK;
    if blocks.is_empty() {
        return [steps, 0..0, 0..0];
    }
    [steps.start..blocks.start * BLOCK, blocks.clone(), blocks.end * BLOCK..steps.end]
}

/// How many of `bounds` hold, which all come first. It stays near their start, where the answer
/// usually is and the memory is about to be read anyway.
fn count_leading(bounds: &[i64], holds: impl Fn(i64) -> bool) -> usize {
    let (mut known, mut reach) = (0, 8);
    while bounds.get(reach).is_some_and(|&bound| holds(bound)) {
        (known, reach) = (reach, 2 * reach);
    }
    known + bounds[known..reach.min(bounds.len())].partition_point(|&bound| holds(bound))
}
