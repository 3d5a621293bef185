//! Sums and sums of squares under range addition, with no pending changes.
//!
//! A range addition is two additions to suffixes, each of some `a` from some position `p` on. Over
//! those that start before `x`, let `D = Σ a`, `A = Σ a·p` and `2·Q = Σ Σ a·a'·max(p, p')`. The values
//! before `x` then sum to `x·D - A`, and their squares to `x·D² - 2·Q`. Two neighbouring groups join
//! with one product: `Q = Q_left + Q_right + D_left·A_right`.
//!
//! The tree has a lane for each rank of `p`. Each lane holds those three for the lanes before it in
//! its node, so a query reads one lane on each level.

use super::PRIME;
use crate::problems::levels::{Levels, FAN};
use crate::simd::{lanes_before, I64s, Isa};

const P: u64 = PRIME.get() as u64;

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
    pub(super) fn add_from<I: Isa>(&mut self, isa: I, mut rank: usize, position: u32, amount: u32) {
        let (amount, weighted) = (u64::from(amount), u64::from(amount) * u64::from(position) % P);
        let both = isa.splat_i64((amount << 32 | weighted) as i64);
        // With `a·A` of a later lane, this is what its `Q` gains: `a²·p / 2`, and for the additions
        // before this one, `a·(p·D - A)`.
        let mut gain = amount * ((weighted + weighted % 2 * P) / 2);
        let nodes = &mut self.0.nodes[..];
        for start in &self.0.starts {
            let (node, lane) = (&mut nodes[start + rank / FAN], rank % FAN);
            let (d, a) = node.linear(lane);
            gain += weighted * d + (P - amount) * a;
            gain = gain.min(gain.wrapping_sub(MULTIPLE as u64 / 2));
            let (linear, unchanged) =
                (isa.load_i64(&node.linear), isa.load_i64(lanes_before(lane + 1)));
            let gains = linear.low_products(amount as u32) + isa.splat_i64(gain as i64);
            let paired = isa.load_i64(&node.paired) + gains.without(unchanged);
            node.paired = (paired - isa.splat_i64(MULTIPLE)).if_negative(paired).to_array();
            node.linear = (linear + both.without(unchanged)).take_off_halves(P as u32).to_array();
            rank /= FAN;
        }
    }

    /// The sum of the values between the two positions that have these `ranks` and these residues,
    /// and the sum of their squares.
    #[inline(always)]
    pub(super) fn between(&self, mut ranks: [usize; 2], [start, end]: [u32; 2]) -> [u32; 2] {
        // `D` and `A` before each end, and what `Q` loses between them. None is reduced: 2·10^8 ranks
        // make ten levels, and `u64` holds 18 products of residues.
        let ([mut amounts, mut weighted], mut paired) = ([[0; 2]; 2], u128::from(P) << 40);
        let nodes = &self.0.nodes[..];
        for start in &self.0.starts {
            let mut pass = |end: usize| {
                let (node, lane) = (&nodes[start + ranks[end] / FAN], ranks[end] % FAN);
                let (d, a) = node.linear(lane);
                let gain = node.paired[lane] as u64 + d * weighted[end];
                (amounts[end], weighted[end]) = (amounts[end] + d, weighted[end] + a);
                ranks[end] /= FAN;
                u128::from(gain)
            };
            paired = paired + pass(0) - pass(1);
        }
        const TWO_TO_64: u64 = ((1u128 << 64) % P as u128) as u64;
        let (less, more) =
            ((P - u64::from(start)) * amounts[0] % P, u64::from(end) * amounts[1] % P);
        let sum = less + more + 16 * P + weighted[0] - weighted[1];
        let squares = u128::from(less * amounts[0]) + u128::from(more * amounts[1]) + 2 * paired;
        [sum % P, ((squares >> 64) as u64 * TWO_TO_64 + squares as u64 % P) % P].map(|x| x as u32)
    }
}
