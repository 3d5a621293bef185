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
use crate::simd::lanes_from;

const P: u32 = PRIME.get();

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Node {
    amounts: [u32; FAN],
    weighted: [u32; FAN],
    /// `Q`, under 2^63 but not reduced, so that a lane costs one multiplication.
    paired: [u64; FAN],
}

pub(super) struct Prefixes(pub(super) Levels<Node>);

/// The sum of two residues, in a form that every CPU has vectors for.
#[inline(always)]
fn add(a: u32, b: u32) -> u32 {
    let less = (a + b).wrapping_sub(P);
    less.wrapping_add((less as i32 >> 31) as u32 & P)
}

impl Prefixes {
    /// Adds `amount` to every value from the position that has this `rank` and this residue.
    #[inline(always)]
    pub(super) fn add_from(&mut self, mut rank: usize, position: u32, amount: u32) {
        const MULTIPLE: u64 = 8 * P as u64 * P as u64;
        let weighted = PRIME.mul(amount, position);
        let (twice, twice_weighted) = (add(amount, amount), add(weighted, weighted));
        // With `2·a·A` of a later lane, this is what its `Q` gains: `a²·p`, and for the additions
        // before this one, `2·a·(p·D - A)`.
        let mut gain = PRIME.mul(amount, weighted);
        for start in &self.0.starts {
            let (node, lane) = (&mut self.0.nodes[start + rank / FAN], rank % FAN);
            let before = u64::from(twice_weighted) * u64::from(node.amounts[lane])
                + u64::from(P - twice) * u64::from(node.weighted[lane]);
            gain = PRIME.reduce(u64::from(gain) + before);
            for (index, &keep) in lanes_from::<FAN>(lane + 1).iter().enumerate() {
                let product = u64::from(twice) * u64::from(node.weighted[index]);
                let paired = node.paired[index] + ((product + u64::from(gain)) & keep as u64);
                node.paired[index] = paired - (MULTIPLE & (paired as i64 >> 63) as u64);
            }
            for index in 0..FAN {
                let keep = u32::from(index as i32 > lane as i32).wrapping_neg();
                node.amounts[index] = add(node.amounts[index], amount & keep);
                node.weighted[index] = add(node.weighted[index], weighted & keep);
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
            paired += u128::from(node.paired[lane])
                + 2 * u128::from(u64::from(node.amounts[lane]) * weighted);
            amounts += u64::from(node.amounts[lane]);
            weighted += u64::from(node.weighted[lane]);
            rank /= FAN;
        }
        let paired = PRIME.mul_add((paired >> 64) as u32, TWO_TO_64, PRIME.reduce(paired as u64));
        let amounts = PRIME.reduce(amounts);
        let product = PRIME.mul(position, amounts);
        [PRIME.sub(product, PRIME.reduce(weighted)), PRIME.mul_add(product, amounts, P - paired)]
    }
}
