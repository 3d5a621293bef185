//! A tree that adds to ranges and finds their maxima, for solvers whose values stay near each other.
//!
//! Each lane holds its child's maximum less the node's, as in the kernel of `int::MinMax`. This one
//! keeps no minimum and guards no overflow, and a caller can have the nodes of a later range load.

use super::levels::{Levels, FAN};
use crate::simd::{lanes_before, lanes_from, only_lane, I64s, Isa, BIAS};

/// Any two values differ by less than this, even if only one has had the latest amount added.
pub(super) const SPREAD: u64 = BIAS as u64 / 2;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Node([i64; FAN]);

impl Node {
    /// Moves the lanes, and returns in every lane how far their maximum moved. Both are biased.
    #[inline(always)]
    fn shift<I: Isa>(&mut self, isa: I, moves: I::I64s) -> I::I64s {
        let lanes = isa.load_i64(&self.0) + moves;
        let max = lanes.spread_max();
        self.0 = (lanes - max).to_array();
        max
    }
}

pub(super) struct Peak {
    levels: Levels<Node>,
    pub(super) max: i64,
}

impl Peak {
    pub(super) fn zeros(len: usize) -> Self {
        Self { levels: Levels::new(len), max: 0 }
    }

    /// Starts loading the nodes for `range`, which like all ranges here is a start and an end.
    #[inline(always)]
    pub(super) fn expect_range(&self, range: [u64; 2]) {
        let [first, last] = ends(range);
        self.levels.expect_visit(first);
        self.levels.expect_visit(last);
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> i64 {
        self.max_under(0, index)
    }

    /// The maximum under lane `child` of all the nodes on `level`.
    #[inline(always)]
    fn max_under(&self, level: usize, mut child: usize) -> i64 {
        let mut value = self.max;
        for start in &self.levels.starts[level..] {
            value += self.levels.nodes[start + child / FAN].0[child % FAN];
            child /= FAN;
        }
        value
    }

    /// Adds to a range, as to all from its first element and from all after its last.
    #[inline(always)]
    pub(super) fn add(&mut self, isa: impl Isa, range: [u64; 2], amount: i64) {
        let [mut first, mut last] = ends(range);
        let (up, down) = (isa.splat_i64(BIAS + amount), isa.splat_i64(BIAS - amount));
        let (mut left, mut right) = (up, isa.splat_i64(BIAS));
        let nodes = &mut self.levels.nodes[..];
        // The paths of a long range meet near the top, and to see just where would cost a wrong guess.
        let (is_long, top) = (usize::from(last - first > FAN.pow(4)), self.levels.starts.len() - 1);
        for (level, start) in self.levels.starts.iter().enumerate() {
            let left_moves = moves(isa, first % FAN, left, up);
            let right_moves = moves(isa, last % FAN, right, down);
            (first, last) = (first / FAN, last / FAN);
            if level == top || (first ^ last) | is_long == 0 {
                let moved =
                    nodes[start + first].shift(isa, left_moves + right_moves - isa.splat_i64(BIAS));
                return self.add_under(isa, level + 1, first, moved.first() - BIAS);
            }
            left = nodes[start + first].shift(isa, left_moves);
            right = nodes[start + last].shift(isa, right_moves);
        }
    }

    #[inline(always)]
    pub(super) fn add_at(&mut self, isa: impl Isa, index: usize, amount: i64) {
        self.add_under(isa, 0, index, amount);
    }

    /// Adds to all that is under lane `child` of all the nodes on `level`.
    #[inline(always)]
    fn add_under(&mut self, isa: impl Isa, level: usize, mut child: usize, mut amount: i64) {
        for start in &self.levels.starts[level..] {
            let (node, lane) = (&mut self.levels.nodes[start + child / FAN], child % FAN);
            if node.0[lane] & (node.0[lane] + amount) < 0 {
                // Another lane holds the node's maximum, before and after.
                node.0[lane] += amount;
                return;
            }
            let moves = moves(isa, lane, isa.splat_i64(BIAS + amount), isa.splat_i64(BIAS));
            (child, amount) = (child / FAN, node.shift(isa, moves).first() - BIAS);
        }
        self.max += amount;
    }

    #[inline(always)]
    pub(super) fn max_of(&self, isa: impl Isa, range: [u64; 2]) -> i64 {
        let [mut first, mut last] = ends(range);
        // Each side's best so far, biased and counted from the maximum of the child on its path.
        let (mut left, mut right) = (isa.splat_i64(BIAS), isa.splat_i64(BIAS));
        let mut level = 0;
        loop {
            let start = self.levels.starts[level];
            let (a_lane, b_lane) = (first % FAN, last % FAN);
            (first, last, level) = (first / FAN, last / FAN, level + 1);
            let (Node(a), Node(b)) =
                (&self.levels.nodes[start + first], &self.levels.nodes[start + last]);
            let a_lanes =
                (isa.load_i64(a) + isa.splat_i64(BIAS)) | isa.load_i64(lanes_before(a_lane + 1));
            let b_hidden = isa.load_i64(lanes_from(b_lane));
            (left, right) = (left + isa.splat_i64(a[a_lane]), right + isa.splat_i64(b[b_lane]));
            if first == last {
                let best = left.biased_max(right).biased_max(a_lanes | b_hidden).spread_max();
                return self.max_under(level, first) + (best.first() - BIAS);
            }
            left = left.biased_max(a_lanes);
            right = right.biased_max((isa.load_i64(b) + isa.splat_i64(BIAS)) | b_hidden);
        }
    }
}

/// The first and last element of a range.
#[inline(always)]
fn ends([start, end]: [u64; 2]) -> [usize; 2] {
    [start as usize, end as usize - 1]
}

/// What moves `lane` by `own`, and the later lanes by `later`. All three are biased.
#[inline(always)]
fn moves<I: Isa>(isa: I, lane: usize, own: I::I64s, later: I::I64s) -> I::I64s {
    let from_lane = isa.splat_i64(BIAS).select(isa.load_i64(lanes_from(lane)), later);
    from_lane.select(isa.load_i64(only_lane(lane)), own)
}
