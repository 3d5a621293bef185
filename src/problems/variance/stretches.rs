//! Nodes whose elements are stretches of equal values, each with a length of its own.
//!
//! They only add, so unlike the library's modular nodes they have no factors to store or multiply.

use super::PRIME;
use crate::simd::residues::{accumulate, fill_residues, seal_sums};
use crate::simd::{lanes_of, mask, Isa, U32s};
use crate::tree::nodes::{Arithmetic, End, Nodes, Spans, Subtree, Visit};
use crate::tuned::{sealable, CacheLine};
use std::array::from_fn;
use std::borrow::Borrow;

pub(super) struct Stretches;

#[derive(Clone)]
pub(super) struct Leaf {
    lens: [u32; 16],
    values: [u32; 16],
}

#[derive(Clone)]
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
fn amounts<I: Isa>(isa: I, at: &Visit<Stretches, impl Spans>, amount: u32) -> I::U32s {
    isa.splat_u32(*at.carry).replace(mask(&at.lanes), isa.splat_u32(PRIME.add(*at.carry, amount)))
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
    type Alignment = CacheLine;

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

    fn summary(&self, branch: &Branch, &amount: &u32, lane: usize, _len: u64) -> Self::Summary {
        let (len, old) = (branch.pending.lens[lane], branch.sums[lane]);
        let sum = PRIME.mul_add(amount, len, old);
        (len, [sum, PRIME.mul_add(amount, PRIME.add(old, sum), branch.squares[lane])])
    }
}

impl<I: Isa> Arithmetic<Stretches> for I {
    type Partial = Moments<I::U32s>;

    #[inline(always)]
    fn push_leaf(self, at: Visit<Stretches, impl Spans>, leaf: &mut Leaf, amount: &u32) {
        leaf.values =
            self.load_u32(&leaf.values).add(amounts(self, &at, *amount), &PRIME).to_array();
    }

    #[inline(always)]
    fn push_branch(self, at: Visit<Stretches, impl Spans>, branch: &mut Branch, amount: &u32) {
        let [sums, squares] = branch_moments(self, branch, amounts(self, &at, *amount));
        (branch.sums, branch.squares) = (sums.to_array(), squares.to_array());
        self.push_leaf(at, &mut branch.pending, amount);
    }

    #[inline(always)]
    fn seal_leaf(
        self,
        nodes: &Stretches,
        leaf: &mut Leaf,
        _spans: impl Spans,
    ) -> (u32, Moments<u32>) {
        (
            Stretches::len(&leaf.lens),
            self.finish_fold(nodes, leaf_moments(self, leaf, self.splat_u32(0))).1,
        )
    }

    #[inline(always)]
    fn seal_branch<const K: usize>(
        self,
        _nodes: &Stretches,
        branch: &mut Branch,
        spans: impl Spans,
        fresh: [(usize, (u32, Moments<u32>)); K],
    ) -> (u32, Moments<u32>) {
        fill_residues(self, &mut branch.pending.values, lanes_of(&fresh), 0);
        let moment = |power: usize| fresh.map(|(lane, (_, moments))| (lane, moments[power]));
        let sum = seal_sums(self, &mut branch.sums, sealable(spans), moment(0), &PRIME);
        let squares = seal_sums(self, &mut branch.squares, sealable(spans), moment(1), &PRIME);
        (Stretches::len(&branch.pending.lens), [sum, squares])
    }

    #[inline(always)]
    fn begin_fold(self, _nodes: &Stretches) -> Self::Partial {
        [self.splat_u32(0); 2]
    }

    #[inline(always)]
    fn fold_leaf(
        self,
        at: Visit<Stretches, impl Spans>,
        leaf: &Leaf,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        accumulate(
            fold,
            mask(&at.lanes),
            leaf_moments(self, leaf, self.splat_u32(*at.carry)),
            &PRIME,
        );
    }

    #[inline(always)]
    fn fold_branch(
        self,
        at: Visit<Stretches, impl Spans>,
        branch: &Branch,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        accumulate(
            fold,
            mask(&at.lanes),
            branch_moments(self, branch, self.splat_u32(*at.carry)),
            &PRIME,
        );
    }

    #[inline(always)]
    fn finish_fold(
        self,
        _nodes: &Stretches,
        [sums, squares]: Self::Partial,
    ) -> (u32, Moments<u32>) {
        (0, [PRIME.reduce(sums.total()), PRIME.reduce(squares.total())])
    }
}
