//! Adds from the leaves up, with no way down. An addition to a range is two additions to suffixes,
//! whose paths have no cases to tell apart.

use super::squares;
use super::tree::{shift, Tree};
use crate::int::extremes::nodes::{Branch, LEAF};
use crate::int::extremes::tally::{Perhaps, Tallied, Tally, FAN};
use crate::int::min_max_summary::MinMaxSummary;
use crate::simd::{lanes_from, only_lane, I64s, Isa, Row, BIAS};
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

/// Adds `amount` to the `count` lanes of a leaf that are all ones in `lanes`.
#[inline(always)]
fn add_to_leaf<I: Isa, A: Tallied>(
    isa: I,
    leaf: &mut Row<LEAF>,
    (lanes, count): (&[i64; LEAF], usize),
    amount: i64,
) -> Sealed<I::I64s> {
    let squares =
        if A::Squares::KEPT { squares::in_leaf(isa, leaf, (lanes, count), amount) } else { 0 };
    let (bias, moved, lanes) = (isa.splat_i64(BIAS), isa.splat_i64(BIAS + amount), Row(*lanes));
    let low = leaf.load(isa, 0) + bias.select(lanes.load(isa, 0), moved);
    let high = leaf.load(isa, 1) + bias.select(lanes.load(isa, 1), moved);
    let (min, max) = (low.biased_min(high).spread_min(), low.biased_max(high).spread_max());
    leaf.store(0, low - max);
    leaf.store(1, high - max);
    Sealed { min, max, gain: amount.wrapping_mul(count as i64), squares }
}

/// Takes in each child, in its lane of 2^`shift` elements, and adds its amount to the lanes after it.
#[inline(always)]
fn add_to_branch<I: Isa, A: Tallied, const N: usize>(
    isa: I,
    branch: &mut Branch<A, FAN>,
    shift: u32,
    children: [(usize, Sealed<I::I64s>, i64); N],
) -> Sealed<I::I64s> {
    if !I::VECTORS && A::Squares::KEPT {
        return add_lane_by_lane(isa, branch, shift, children);
    }
    let bias = isa.splat_i64(BIAS);
    let (mut mins, mut maxes) = (branch.min.load(isa, 0), branch.max.load(isa, 0));
    let (mut gain, mut squares) = (0i64, 0);
    for (lane, child, amount) in children {
        let (path, later) = (isa.load_i64(only_lane(lane)), isa.load_i64(lanes_from(lane + 1)));
        let count = (FAN - 1 - lane) << shift;
        let rise = child.max.first() - BIAS;
        if A::Squares::KEPT {
            let depths = branch.tallies.depths.as_ref()[0].low.load(isa, 0) - maxes.shifted(shift);
            let added = (amount, isa.splat_i64(0).select(later, depths).sum());
            branch.max.store(0, maxes);
            squares +=
                squares::in_branch(branch, (lane, shift), (rise, child.gain, child.squares), added);
        }
        if let [depths] = branch.tallies.depths.as_mut() {
            depths.low.0[lane] += (rise << shift) - child.gain;
        }
        let moves = bias.select(later, isa.splat_i64(BIAS + amount));
        mins = (mins + moves).select(path, maxes + child.min) - bias;
        maxes = maxes + moves.select(path, child.max) - bias;
        gain = gain.wrapping_add(child.gain).wrapping_add(amount.wrapping_mul(count as i64));
    }
    let (mins, maxes) = (mins + bias, maxes + bias);
    let (min, max) = (mins.spread_min(), maxes.spread_max());
    branch.min.store(0, mins - max);
    branch.max.store(0, maxes - max);
    Sealed { min, max, gain, squares }
}

/// `add_to_branch`, for when the work on squares would take imitated vectors apart anyway.
#[inline(always)]
fn add_lane_by_lane<I: Isa, A: Tallied, const N: usize>(
    isa: I,
    branch: &mut Branch<A, FAN>,
    shift: u32,
    children: [(usize, Sealed<I::I64s>, i64); N],
) -> Sealed<I::I64s> {
    let (mut gain, mut squares) = (0, 0);
    for (lane, child, amount) in children {
        let (rise, mut depths, mut maxes) = (child.max.first() - BIAS, 0, 0);
        for later in lane + 1..FAN {
            depths += branch.tallies.depths.as_ref()[0].low.0[later];
            maxes += branch.max.0[later];
            branch.min.0[later] += amount;
            branch.max.0[later] += amount;
        }
        squares += squares::in_branch(
            branch,
            (lane, shift),
            (rise, child.gain, child.squares),
            (amount, depths - (maxes << shift)),
        );
        branch.tallies.depths.as_mut()[0].low.0[lane] += (rise << shift) - child.gain;
        branch.min.0[lane] = branch.max.0[lane] + (child.min.first() - BIAS);
        branch.max.0[lane] += rise;
        gain += child.gain + amount * ((FAN - 1 - lane) << shift) as i64;
    }
    let (min, max) = (branch.min.load(isa, 0).least(), branch.max.load(isa, 0).greatest());
    branch.min.rebase(isa, max);
    branch.max.rebase(isa, max);
    Sealed { min: isa.splat_i64(BIAS + min), max: isa.splat_i64(BIAS + max), gain, squares }
}

pub(super) fn add<I: Isa, A: Tallied>(
    tree: &mut Tree<A, I>,
    [first, last]: [usize; 2],
    amount: i64,
) {
    let isa = tree.worker;
    isa.enable(
        #[inline(always)]
        move || {
            let suffix = |lane| (lanes_from(lane), LEAF - lane);
            let (mut a, mut b) = (first / LEAF, last / LEAF);
            let mut left =
                add_to_leaf::<I, A>(isa, &mut tree.leaves[a], suffix(first % LEAF), amount);
            let mut right =
                add_to_leaf::<I, A>(isa, &mut tree.leaves[b], suffix(last % LEAF + 1), -amount);
            // The paths of a long range meet near the top, and to see just where would cost a wrong guess.
            let is_long = usize::from(last - first > LEAF * FAN * FAN);
            let top = tree.levels.len().wrapping_sub(1);
            for (level, branches) in tree.levels.iter_mut().enumerate() {
                let shift = shift(level);
                let ends = [(a % FAN, left, amount), (b % FAN, right, -amount)];
                (a, b) = (a / FAN, b / FAN);
                if level == top || (a ^ b) | is_long == 0 {
                    let node = add_to_branch(isa, &mut branches[a], shift, ends);
                    return rise(isa, tree, level + 1, a, node);
                }
                let [near, far] = ends;
                left = add_to_branch(isa, &mut branches[a], shift, [near]);
                right = add_to_branch(isa, &mut branches[b], shift, [far]);
            }
            // The root is a leaf.
            move_root(tree, left);
            move_root(tree, right);
        },
    )
}

pub(super) fn add_at<I: Isa, A: Tallied>(tree: &mut Tree<A, I>, index: usize, amount: i64) {
    let isa = tree.worker;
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
fn rise<I: Isa, A: Tallied>(
    isa: I,
    tree: &mut Tree<A, I>,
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
        node = add_to_branch(isa, branch, shift(level), [(lane, node, 0)]);
        child /= FAN;
    }
    move_root(tree, node);
}

#[inline(always)]
fn move_root<A: Tallied>(tree: &mut Tree<A, impl Isa>, node: Sealed<impl I64s>) {
    let base = tree.top().carry.max.wrapping_sub(BIAS);
    let (min, max) = (base.wrapping_add(node.min.first()), base.wrapping_add(node.max.first()));
    let carry = MinMaxSummary { min, max };
    // Only the extremes of the root's summary are ever read.
    tree.root = Some(Subtree { summary: A::summary(carry, 0, Tally::default(), 0), carry });
}
