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
use crate::simd::{lanes_before, I64s, Mask, Short, ShortI64s, U32s};

const P: u32 = PRIME.get();

#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Node {
    /// `A` and then `D`, for each lane.
    linear: [u32; 2 * FAN],
    /// `Q`, under `MULTIPLE` but not reduced, so that a lane costs one multiplication.
    paired: [i64; FAN],
}

const MULTIPLE: i64 = 2 * P as i64 * P as i64;

impl Node {
    /// `D` and `A`.
    #[inline(always)]
    fn linear(&self, lane: usize) -> (u64, u64) {
        (self.linear[2 * lane + 1].into(), self.linear[2 * lane].into())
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
        let both = isa.splat_u32(amount).replace(0x5555, isa.splat_u32(weighted));
        // With `2·a·A` of a later lane, this is what its `Q` gains: `a²·p`, and for the additions
        // before this one, `2·a·(p·D - A)`.
        let mut gain = PRIME.mul(amount, weighted);
        for start in &self.0.starts {
            let (node, lane) = (&mut self.0.nodes[start + rank / FAN], rank % FAN);
            let (d, a) = node.linear(lane);
            gain = PRIME
                .reduce(u64::from(gain) + u64::from(twice_weighted) * d + u64::from(P - twice) * a);
            if I::VECTORS {
                let (linear, multiple) = (isa.load_u32(&node.linear), isa.splat_i64(MULTIPLE));
                let gains = isa.even_products(linear, twice) + isa.splat_i64(gain.into());
                let paired = isa.load_i64(&node.paired)
                    + gains.without(isa.load_i64(lanes_before(lane + 1)));
                node.paired = (paired - multiple).if_negative(paired).to_array();
                node.linear = linear
                    .replace(Mask::MAX << (2 * lane + 2), linear.add(both, &PRIME))
                    .to_array();
            } else {
                for later in lane + 1..FAN {
                    let [a, d] = &mut node.linear.as_chunks_mut().0[later];
                    let paired =
                        node.paired[later] + i64::from(twice) * i64::from(*a) + i64::from(gain);
                    node.paired[later] = (paired as u64).min((paired - MULTIPLE) as u64) as i64;
                    (*a, *d) = (PRIME.add(*a, weighted), PRIME.add(*d, amount));
                }
            }
            rank /= FAN;
        }
    }

    /// The sum of the values before the position that has this `rank` and this residue, and the sum
    /// of their squares.
    #[inline(always)]
    pub(super) fn before(&self, mut rank: usize, position: u32) -> [u32; 2] {
        const TWO_TO_64: u32 = ((1u128 << 64) % P as u128) as u32;
        // 2·10^8 ranks make ten levels, and `u64` holds 18 products of residues.
        let (mut amounts, mut weighted, mut paired) = (0u64, 0u64, 0u128);
        for start in &self.0.starts {
            let (node, lane) = (&self.0.nodes[start + rank / FAN], rank % FAN);
            let (d, a) = node.linear(lane);
            paired += u128::from(node.paired[lane] as u64) + 2 * u128::from(d * weighted);
            (amounts, weighted) = (amounts + d, weighted + a);
            rank /= FAN;
        }
        let paired = PRIME.mul_add((paired >> 64) as u32, TWO_TO_64, PRIME.reduce(paired as u64));
        let amounts = PRIME.reduce(amounts);
        let product = PRIME.mul(position, amounts);
        [PRIME.sub(product, PRIME.reduce(weighted)), PRIME.mul_add(product, amounts, P - paired)]
    }
}
