//! Adds from the leaves up, with no way down. An addition to a range is two additions to suffixes,
//! whose paths have no cases to tell apart.

use super::tree::Tree;
use crate::int::extremes::nodes::{Branch, LEAF};
use crate::int::extremes::tally::{Perhaps, Tallied, Tally, FAN};
use crate::int::min_max_summary::MinMaxSummary;
use crate::simd::{lanes_from, only_lane, Row, Short, ShortI64s, BIAS};
use crate::tree::nodes::Subtree;

/// A node after a write.
struct Sealed<V> {
    /// Its extremes less its old maximum, biased and in every lane.
    min: V,
    max: V,
    /// What the sum of its elements gained.
    gain: i64,
    /// What their squared depths gained, counted from its old maximum.
    squares: i128,
}

/// What the squares of `count` depths that sum to `depths` gain when each falls by `amount`.
#[inline(always)]
fn square_gain(amount: i64, count: usize, depths: i64) -> i128 {
    i128::from(amount) * (i128::from(amount * count as i64 - depths) - i128::from(depths))
}

/// Adds `amount` to the `count` lanes of a leaf that are all ones in `lanes`.
#[inline(always)]
fn add_to_leaf<I: Short, A: Tallied>(
    isa: I,
    leaf: &mut Row<LEAF>,
    (lanes, count): (&[i64; LEAF], usize),
    amount: i64,
) -> Sealed<I::I64s> {
    let (bias, moved, lanes) = (isa.splat_i64(BIAS), isa.splat_i64(BIAS + amount), Row(*lanes));
    let low = leaf.load(isa, 0) + bias.select(lanes.load(isa, 0), moved);
    let high = leaf.load(isa, 1) + bias.select(lanes.load(isa, 1), moved);
    let mut squares = 0;
    if A::Squares::KEPT {
        let zero = isa.splat_i64(0);
        let low = zero.select(lanes.load(isa, 0), leaf.load(isa, 0));
        let high = zero.select(lanes.load(isa, 1), leaf.load(isa, 1));
        squares = square_gain(amount, count, -(low + high).sum());
    }
    let (min, max) = (low.biased_min(high).spread_min(), low.biased_max(high).spread_max());
    leaf.store(0, low - max);
    leaf.store(1, high - max);
    Sealed { min, max, gain: amount.wrapping_mul(count as i64), squares }
}

/// Takes in the `child` in `lane`, of 2^`shift` elements, and adds `amount` to the lanes after it.
#[inline(always)]
fn add_to_branch<I: Short, A: Tallied>(
    isa: I,
    branch: &mut Branch<A, FAN>,
    (lane, shift): (usize, u32),
    child: Sealed<I::I64s>,
    amount: i64,
) -> Sealed<I::I64s> {
    let (path, later) = (isa.load_i64(only_lane(lane)), isa.load_i64(lanes_from(lane + 1)));
    let moves = isa.splat_i64(BIAS).select(later, isa.splat_i64(BIAS + amount));
    let (old_maxes, count) = (branch.max.load(isa, 0), (FAN - 1 - lane) << shift);
    let mut squares = 0;
    if let [depths] = branch.tallies.depths.as_mut() {
        let (old, rise) = (depths.low.0[lane], child.max.first() - BIAS);
        // From the child's old maximum, and then from its new one.
        let (between, new) = (old - child.gain, old - child.gain + (rise << shift));
        if let [stored] = branch.tallies.squares.as_mut() {
            let change = child.squares + i128::from(rise) * (i128::from(between) + i128::from(new));
            stored.low[lane] = stored.low[lane].wrapping_add_signed(change);
            let all = depths.low.load(isa, 0) - old_maxes.shifted(shift);
            squares = child.squares
                + 2 * i128::from(branch.max.0[lane]) * i128::from(child.gain)
                + square_gain(amount, count, isa.splat_i64(0).select(later, all).sum());
        }
        depths.low.0[lane] = new;
    }
    let mins = (branch.min.load(isa, 0) + moves).select(path, old_maxes + child.min);
    let maxes = old_maxes + moves.select(path, child.max);
    let (min, max) = (mins.spread_min(), maxes.spread_max());
    branch.min.store(0, mins - max);
    branch.max.store(0, maxes - max);
    Sealed { min, max, gain: child.gain.wrapping_add(amount.wrapping_mul(count as i64)), squares }
}

pub(in crate::int::extremes) fn add<I: Short, A: Tallied>(
    isa: I,
    tree: &mut Tree<A>,
    [first, last]: [usize; 2],
    amount: i64,
) {
    isa.enable(
        #[inline(always)]
        move || {
            // Where the leaves outgrow the cache, their parents load along with them.
            if tree.leaves.len() > 1 << 14 {
                tree.expect_visit(isa, first);
                tree.expect_visit(isa, last);
            }
            let suffix = |lane| (lanes_from(lane), LEAF - lane);
            let (mut a, mut b, mut level) = (first / LEAF, last / LEAF, 0);
            let mut left =
                add_to_leaf::<I, A>(isa, &mut tree.leaves[a], suffix(first % LEAF), amount);
            let mut right =
                add_to_leaf::<I, A>(isa, &mut tree.leaves[b], suffix(last % LEAF + 1), -amount);
            // The paths of a long range meet near the top, and to see just where would cost a wrong guess.
            let is_long = usize::from(last - first > LEAF * FAN * FAN);
            for branches in &mut tree.levels {
                if (a ^ b) | is_long == 0 {
                    break;
                }
                let shift = Tree::<A>::shift(level);
                left = add_to_branch(isa, &mut branches[a / FAN], (a % FAN, shift), left, amount);
                right =
                    add_to_branch(isa, &mut branches[b / FAN], (b % FAN, shift), right, -amount);
                (a, b, level) = (a / FAN, b / FAN, level + 1);
            }
            let moved = left.max - isa.splat_i64(BIAS);
            let gain = left.gain.wrapping_add(right.gain);
            // The second addition counted from the maximum that the first had left.
            let squares = left.squares
                + right.squares
                + 2 * i128::from(moved.first()) * i128::from(right.gain);
            rise(
                isa,
                tree,
                level,
                b,
                Sealed { min: moved + right.min, max: moved + right.max, gain, squares },
            );
        },
    )
}

pub(in crate::int::extremes) fn add_at<I: Short, A: Tallied>(
    isa: I,
    tree: &mut Tree<A>,
    index: usize,
    amount: i64,
) {
    isa.enable(
        #[inline(always)]
        move || {
            let (leaf, lanes) = (&mut tree.leaves[index / LEAF], (only_lane(index % LEAF), 1));
            let leaf = add_to_leaf::<I, A>(isa, leaf, lanes, amount);
            rise(isa, tree, 0, index / LEAF, leaf);
        },
    )
}

/// Takes `node`, the `child` of a branch on `level`, up to the root, or as far as it changes anything.
#[inline(always)]
fn rise<I: Short, A: Tallied>(
    isa: I,
    tree: &mut Tree<A>,
    level: usize,
    mut child: usize,
    mut node: Sealed<I::I64s>,
) {
    for (level, branches) in tree.levels.iter_mut().enumerate().skip(level) {
        let (branch, lane) = (&mut branches[child / FAN], child % FAN);
        let old_min = BIAS + branch.min.0[lane] - branch.max.0[lane];
        if !A::TALLIES && (node.min.first() ^ old_min) | (node.max.first() ^ BIAS) == 0 {
            return;
        }
        node = add_to_branch(isa, branch, (lane, Tree::<A>::shift(level)), node, 0);
        child /= FAN;
    }
    let base = tree.top().carry.max.wrapping_sub(BIAS);
    let (min, max) = (base.wrapping_add(node.min.first()), base.wrapping_add(node.max.first()));
    let carry = MinMaxSummary { min, max };
    // Only the extremes of the root's summary are ever read.
    tree.root = Some(Subtree { summary: A::summary(carry, 0, Tally::default(), 0), carry });
}
