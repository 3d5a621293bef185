//! A tree that adds to ranges and finds their maxima, for solvers whose values stay near each other.
//!
//! Each lane holds its child's maximum less the node's, as in the kernel of `int::MinMax`. This one
//! keeps no minimum and guards no overflow, and a caller can have the nodes of a later range load.

use super::levels::{Levels, FAN, LOOKAHEAD};
use crate::simd::{lanes_before, lanes_from, only_lane, I64s, Short, ShortI64s, BIAS};
use std::hint::select_unpredictable;

/// Any two values differ by less than this, even if only one has had the latest amount added.
pub(super) const SPREAD: u64 = BIAS as u64 / 2;

#[derive(Clone, Default)]
#[repr(align(64))]
struct Node([i64; FAN]);

pub(super) struct Peak {
    levels: Levels<Node>,
    pub(super) max: i64,
}

impl Peak {
    pub(super) fn zeros(len: usize) -> Self {
        Self { levels: Levels::new(len), max: 0 }
    }

    /// The first and last element of `ranges[index]`. The nodes for a later range start to load.
    #[inline(always)]
    pub(super) fn elements<T: Copy + Into<u64>>(
        &self,
        ranges: &[[T; 2]],
        index: usize,
    ) -> [usize; 2] {
        let closed = |[start, end]: [T; 2]| [start.into() as usize, end.into() as usize - 1];
        if let Some([first, last]) = ranges.get(index + LOOKAHEAD).copied().map(closed) {
            self.levels.expect_visit(first);
            self.levels.expect_visit(last);
        }
        closed(ranges[index])
    }

    #[inline(always)]
    pub(super) fn get(&self, mut index: usize) -> i64 {
        let mut value = self.max;
        for start in &self.levels.starts {
            value += self.levels.nodes[start + index / FAN].0[index % FAN];
            index /= FAN;
        }
        value
    }

    /// Moves `child`'s lane by `own`, and the later lanes by `later`. Returns how far the node's
    /// maximum moved. All three are biased, and in every lane.
    #[inline(always)]
    fn lift<I: Short>(
        isa: I,
        level: &mut [Node],
        child: usize,
        own: I::I64s,
        later: I::I64s,
    ) -> I::I64s {
        let (Node(node), lane) = (&mut level[child / FAN], child % FAN);
        let moves = isa.splat_i64(BIAS).select(isa.load_i64(lanes_from(lane)), later);
        let lanes = isa.load_i64(node) + moves.select(isa.load_i64(only_lane(lane)), own);
        let max = lanes.spread_max();
        *node = (lanes - max).to_array();
        max
    }

    /// Adds to `first..=last`, as to all from `first` and from all after `last`.
    #[inline(always)]
    pub(super) fn add(&mut self, isa: impl Short, mut first: usize, mut last: usize, amount: i64) {
        let (up, down) = (isa.splat_i64(BIAS + amount), isa.splat_i64(BIAS - amount));
        let (mut left, mut right) = (up, isa.splat_i64(BIAS));
        for &start in &self.levels.starts {
            let level = &mut self.levels.nodes[start..];
            left = Self::lift(isa, level, first, left, up);
            right = Self::lift(isa, level, last, right, down);
            (first, last) = (first / FAN, last / FAN);
        }
        self.max += (left.first() - BIAS) + (right.first() - BIAS);
    }

    #[inline(always)]
    pub(super) fn add_at(&mut self, isa: impl Short, mut index: usize, amount: i64) {
        let mut moved = isa.splat_i64(BIAS + amount);
        for &start in &self.levels.starts {
            moved =
                Self::lift(isa, &mut self.levels.nodes[start..], index, moved, isa.splat_i64(BIAS));
            index /= FAN;
        }
        self.max += moved.first() - BIAS;
    }

    /// The maximum of `first..=last`.
    #[inline(always)]
    pub(super) fn fold(&self, isa: impl Short, mut first: usize, mut last: usize) -> i64 {
        // Each side's best so far, biased and counted from the maximum of the child on its path.
        let (mut left, mut right) = (isa.splat_i64(BIAS), isa.splat_i64(BIAS));
        for start in &self.levels.starts {
            let (Node(a), Node(b)) =
                (&self.levels.nodes[start + first / FAN], &self.levels.nodes[start + last / FAN]);
            let (a_lane, b_lane, parted) = (first % FAN, last % FAN, first / FAN != last / FAN);
            // Once the paths share a node, the left one offers what lies between them.
            let (a_end, b_end) = select_unpredictable(parted, (FAN, b_lane), (b_lane, 0));
            let a_hidden = isa.load_i64(lanes_before(a_lane + 1)) | isa.load_i64(lanes_from(a_end));
            let a_lanes = (isa.load_i64(a) + isa.splat_i64(BIAS)) | a_hidden;
            let b_lanes = (isa.load_i64(b) + isa.splat_i64(BIAS)) | isa.load_i64(lanes_from(b_end));
            left = (left + isa.splat_i64(a[a_lane])).biased_max(a_lanes);
            right = (right + isa.splat_i64(b[b_lane])).biased_max(b_lanes);
            (first, last) = (first / FAN, last / FAN);
        }
        self.max + (left.biased_max(right).spread_max().first() - BIAS)
    }
}
