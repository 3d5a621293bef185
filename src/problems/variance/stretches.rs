//! Nodes whose elements are stretches of equal values, each with a length of its own.
//!
//! They only add, so unlike the library's modular nodes they have no factors to store or multiply.

use super::PRIME;
use crate::simd::{Isa, U32s};
use crate::tree::nodes::{
    accumulate, fill_residues, lanes_of, seal_sums, End, Nodes, Spans, Subtree, Visit,
};
use std::array::from_fn;
use std::borrow::Borrow;

pub(super) struct Stretches;

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Leaf {
    lens: [u32; 16],
    values: [u32; 16],
}

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Branch {
    /// What each child has yet to add stands where a leaf has its values.
    pending: Leaf,
    sums: [u32; 16],
    squares: [u32; 16],
}

/// The sum of the values, and of their squares.
type Moments<T> = [T; 2];

#[inline(always)]
fn leaf_moments<I: Isa>(isa: I, leaf: &Leaf, amounts: I::U32s) -> Moments<I::U32s> {
    let values = isa.load_u32(&leaf.values).add(amounts, &PRIME);
    let sums = values.mul(isa.load_u32(&leaf.lens), &PRIME);
    [sums, sums.mul(values, &PRIME)]
}

#[inline(always)]
fn branch_moments<I: Isa>(isa: I, branch: &Branch, amounts: I::U32s) -> Moments<I::U32s> {
    let old = isa.load_u32(&branch.sums);
    let sums = amounts.mul_add(isa.load_u32(&branch.pending.lens), old, &PRIME);
    [sums, amounts.mul_add(old.add(sums, &PRIME), isa.load_u32(&branch.squares), &PRIME)]
}

/// The carry, and with it `amount` in the visited lanes.
#[inline(always)]
fn amounts<I: Isa>(at: &Visit<I, impl Spans, Stretches>, amount: u32) -> I::U32s {
    at.isa
        .splat_u32(*at.carry)
        .replace(at.lanes.mask(), at.isa.splat_u32(PRIME.add(*at.carry, amount)))
}

impl Stretches {
    /// A subtree's length is fixed, so only building needs it: it rides with the summary there.
    fn len(lens: &[u32; 16]) -> u32 {
        PRIME.reduce(lens.iter().map(|&len| u64::from(len)).sum())
    }
}

impl Nodes for Stretches {
    const LEAF: usize = 16;
    const FAN: usize = 16;

    /// A length and a value.
    type Value = (u32, u32);
    /// A length, which a fold leaves out, and the moments.
    type Summary = (u32, Moments<u32>);
    type Change = u32;
    type Carry = u32;
    type Leaf = Leaf;
    type Branch = Branch;
    type Partial<I: Isa> = Moments<I::U32s>;

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<(u32, u32)>]) -> Leaf {
        let stretch =
            |lane| values.get(lane).map_or((0, 0), |stretch: &_| *Borrow::borrow(stretch));
        Leaf { lens: from_fn(|lane| stretch(lane).0), values: from_fn(|lane| stretch(lane).1) }
    }

    fn branch(&self, children: &[impl Borrow<Subtree<Self>>]) -> Branch {
        let child =
            |lane: usize| children.get(lane).map_or((0, [0; 2]), |child| child.borrow().summary);
        Branch {
            pending: Leaf { lens: from_fn(|lane| child(lane).0), values: [0; 16] },
            sums: from_fn(|lane| child(lane).1[0]),
            squares: from_fn(|lane| child(lane).1[1]),
        }
    }

    #[inline(always)]
    fn settled(&self, _summary: &Self::Summary) -> u32 {
        0
    }

    #[inline(always)]
    fn descend(&self, branch: &Branch, carry: &u32, lane: usize) -> u32 {
        self.value(&branch.pending, carry, lane).1
    }

    #[inline(always)]
    fn value(&self, leaf: &Leaf, carry: &u32, lane: usize) -> (u32, u32) {
        (leaf.lens[lane], PRIME.add(leaf.values[lane], *carry))
    }

    #[inline(always)]
    fn push_leaf<I: Isa>(&self, at: Visit<I, impl Spans, Self>, leaf: &mut Leaf, amount: &u32) {
        leaf.values = at.isa.load_u32(&leaf.values).add(amounts(&at, *amount), &PRIME).to_array();
    }

    #[inline(always)]
    fn push_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &mut Branch,
        amount: &u32,
    ) {
        let [sums, squares] = branch_moments(at.isa, branch, amounts(&at, *amount));
        (branch.sums, branch.squares) = (sums.to_array(), squares.to_array());
        self.push_leaf(at, &mut branch.pending, amount);
    }

    #[inline(always)]
    fn seal_leaf<I: Isa>(&self, isa: I, leaf: &mut Leaf, _spans: impl Spans) -> Self::Summary {
        (Self::len(&leaf.lens), self.finish_fold(isa, leaf_moments(isa, leaf, isa.splat_u32(0))).1)
    }

    #[inline(always)]
    fn seal_branch<I: Isa, const K: usize>(
        &self,
        isa: I,
        branch: &mut Branch,
        spans: impl Spans,
        fresh: [(usize, Self::Summary); K],
    ) -> Self::Summary {
        fill_residues(isa, &mut branch.pending.values, lanes_of(&fresh), 0);
        let moment = |power: usize| fresh.map(|(lane, (_, moments))| (lane, moments[power]));
        let sum = seal_sums(isa, &mut branch.sums, spans.sealable(), moment(0), &PRIME);
        let squares = seal_sums(isa, &mut branch.squares, spans.sealable(), moment(1), &PRIME);
        (Self::len(&branch.pending.lens), [sum, squares])
    }

    #[inline(always)]
    fn begin_fold<I: Isa>(&self, isa: I) -> Self::Partial<I> {
        [isa.splat_u32(0); 2]
    }

    #[inline(always)]
    fn fold_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &Leaf,
        _end: End,
        fold: &mut Self::Partial<I>,
    ) {
        accumulate(
            fold,
            at.lanes.mask(),
            leaf_moments(at.isa, leaf, at.isa.splat_u32(*at.carry)),
            &PRIME,
        );
    }

    #[inline(always)]
    fn fold_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &Branch,
        _end: End,
        fold: &mut Self::Partial<I>,
    ) {
        accumulate(
            fold,
            at.lanes.mask(),
            branch_moments(at.isa, branch, at.isa.splat_u32(*at.carry)),
            &PRIME,
        );
    }

    #[inline(always)]
    fn finish_fold<I: Isa>(&self, _isa: I, [sums, squares]: Self::Partial<I>) -> Self::Summary {
        (0, [PRIME.reduce(sums.total()), PRIME.reduce(squares.total())])
    }
}
