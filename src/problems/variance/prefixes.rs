//! Sums and sums of squares under range addition, with no pending changes.
//!
//! A range addition is two additions to suffixes, each of some `a` from some position `p` on. Over
//! those that start before `x`, let `D = Σ a`, `A = Σ a·p` and `Q = Σ Σ a·a'·max(p, p')`. The values
//! before `x` then sum to `x·D - A`, and their squares to `x·D² - Q`. Two neighbouring groups join
//! with one product: `Q = Q_left + Q_right + 2·D_left·A_right`.
//!
//! The tree has a lane for each rank of `p`. Each lane holds those three for the lanes before it in
//! its node, so a query reads one lane on each level.

use super::PRIME;
use crate::problems::levels::{Levels, FAN};
use crate::simd::{lanes_before, I64s, Short, ShortI64s};

const P: u32 = PRIME.get();

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Node {
    /// `D` in the high half of a lane, and `A` in the low.
    linear: [i64; FAN],
    /// `Q`, under `MULTIPLE` but not reduced, so that a lane costs one multiplication.
    paired: [i64; FAN],
}

/// Seven times P² is still less than 2^63.
const MULTIPLE: i64 = 4 * P as i64 * P as i64;

impl Node {
    /// `D` and `A`.
    #[inline(always)]
    fn linear(&self, lane: usize) -> (u64, u64) {
        (self.linear[lane] as u64 >> 32, (self.linear[lane] as u32).into())
    }
}

pub(super) struct Prefixes(pub(super) Levels<Node>);

impl Prefixes {
    /// Adds `amount` to every value from the position that has this `rank` and this residue.
    #[inline(always)]
    pub(super) fn add_from<I: Short>(
        &mut self,
        isa: I,
        mut rank: usize,
        position: u32,
        amount: u32,
    ) {
        let weighted = PRIME.mul(amount, position);
        let (twice, twice_weighted) = (PRIME.add(amount, amount), PRIME.add(weighted, weighted));
        let both = isa.splat_i64(i64::from(amount) << 32 | i64::from(weighted));
        // With `2·a·A` of a later lane, this is what its `Q` gains: `a²·p`, and for the additions
        // before this one, `2·a·(p·D - A)`.
        let mut gain = u64::from(amount) * u64::from(weighted);
        let nodes = &mut self.0.nodes[..];
        for start in &self.0.starts {
            let (node, lane) = (&mut nodes[start + rank / FAN], rank % FAN);
            let (d, a) = node.linear(lane);
            gain += u64::from(twice_weighted) * d + u64::from(P - twice) * a;
            gain = gain.min(gain.wrapping_sub(MULTIPLE as u64 / 2));
            let (linear, unchanged) =
                (isa.load_i64(&node.linear), isa.load_i64(lanes_before(lane + 1)));
            let gains = linear.low_products(twice) + isa.splat_i64(gain as i64);
            let paired = isa.load_i64(&node.paired) + gains.without(unchanged);
            node.paired = (paired - isa.splat_i64(MULTIPLE)).if_negative(paired).to_array();
            node.linear = (linear + both.without(unchanged)).take_off_halves(P).to_array();
            rank /= FAN;
        }
    }

    /// `D`, `A` and `Q` of the additions before this `rank`. Only `D` is reduced.
    #[inline(always)]
    fn before(&self, mut rank: usize) -> (u32, u64, u128) {
        // 2·10^8 ranks make ten levels, and `u64` holds 18 products of residues.
        let (mut amounts, mut weighted, mut paired) = (0u64, 0u64, 0u128);
        for start in &self.0.starts {
            let (node, lane) = (&self.0.nodes[start + rank / FAN], rank % FAN);
            let (d, a) = node.linear(lane);
            paired += u128::from(node.paired[lane] as u64) + 2 * u128::from(d * weighted);
            (amounts, weighted) = (amounts + d, weighted + a);
            rank /= FAN;
        }
        (PRIME.reduce(amounts), weighted, paired)
    }

    /// The sum of the values between the two positions that have these `ranks` and these residues,
    /// and the sum of their squares.
    #[inline(always)]
    pub(super) fn between(&self, ranks: [usize; 2], [start, end]: [u32; 2]) -> [u32; 2] {
        const TWO_TO_64: u64 = ((1u128 << 64) % P as u128) as u64;
        // A multiple of P that is more than any `A` or `Q`, and so keeps their differences positive.
        let (above_a, above_q) = (u64::from(P) << 4, u128::from(P) << 40);
        let ((d0, a0, q0), (d1, a1, q1)) = (self.before(ranks[0]), self.before(ranks[1]));
        let (less, more) = (u64::from(PRIME.mul(P - start, d0)), u64::from(PRIME.mul(end, d1)));
        let sum = PRIME.reduce(less + more + above_a + a0 - a1);
        let squares = u128::from(less * u64::from(d0) + more * u64::from(d1)) + above_q + q0 - q1;
        let low = u64::from(PRIME.reduce(squares as u64));
        [sum, PRIME.reduce((squares >> 64) as u64 * TWO_TO_64 + low)]
    }
}
