//! Nodes for the `modular` algebras: sixteen residues to a row, with sums and maps in rows apart.

use super::{
    accumulate, fill_residues, lanes_of, seal_sums, Algebraic, Aligned, Change, End, Nodes, Spans,
    Subtree, Visit,
};
use crate::algebra::modular::{Affine, Moments, MomentsSummary, Sum, SumSummary};
use crate::algebra::Algebra;
use crate::simd::{Cpu, Isa, Mask, Modulus, U32s};
use std::array::from_fn;
use std::borrow::Borrow;

/// An algebra whose summary is the sums of the first `N` powers, for `N` of 1 or 2.
pub(crate) trait Powers<const N: usize>: Algebra<Value = u32, Update = Affine> {
    fn modulus(&self) -> &Modulus;
    fn summary(sums: [u32; N]) -> Self::Summary;
    fn sums(summary: &Self::Summary) -> [u32; N];
}

impl Powers<1> for Sum {
    #[inline(always)]
    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    #[inline(always)]
    fn summary([sum]: [u32; 1]) -> SumSummary {
        SumSummary { sum }
    }

    #[inline(always)]
    fn sums(summary: &SumSummary) -> [u32; 1] {
        [summary.sum]
    }
}

impl Powers<2> for Moments {
    #[inline(always)]
    fn modulus(&self) -> &Modulus {
        &self.modulus
    }

    #[inline(always)]
    fn summary([sum, squares]: [u32; 2]) -> MomentsSummary {
        MomentsSummary { sum, squares }
    }

    #[inline(always)]
    fn sums(summary: &MomentsSummary) -> [u32; 2] {
        [summary.sum, summary.squares]
    }
}

#[derive(Clone)]
pub(crate) struct Residues<A, const N: usize>(pub(crate) A);

#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Branch<const N: usize> {
    sums: [[u32; 16]; N],
    /// The map that each child has yet to see. Its sums here have seen it.
    mul: [u32; 16],
    add: [u32; 16],
}

/// An affine map for each lane.
#[derive(Clone, Copy)]
struct Maps<V> {
    mul: V,
    add: V,
}

impl<V: U32s> Maps<V> {
    #[inline(always)]
    fn splat(isa: impl Isa<U32s = V>, map: Affine) -> Self {
        Self { mul: isa.splat_u32(map.mul), add: isa.splat_u32(map.add) }
    }

    #[inline(always)]
    fn replace(self, mask: Mask, other: Self) -> Self {
        Self { mul: self.mul.replace(mask, other.mul), add: self.add.replace(mask, other.add) }
    }

    #[inline(always)]
    fn apply(self, values: V, modulus: &Modulus) -> V {
        values.mul_add(self.mul, self.add, modulus)
    }
}

impl<A: Powers<N>, const N: usize> Residues<A, N> {
    #[inline(always)]
    fn identity(&self) -> Affine {
        Affine { mul: self.0.modulus().get().min(2) - 1, add: 0 }
    }

    /// The carry, followed by `change` in the visited lanes.
    #[inline(always)]
    fn maps<I: Isa>(&self, at: &Visit<I, impl Spans, Self>, change: Affine) -> Maps<I::U32s> {
        let both = at.carry.then(change, self.0.modulus());
        Maps::splat(at.isa, *at.carry).replace(at.lanes.mask(), Maps::splat(at.isa, both))
    }

    /// The sums of each lane of a branch after its map, as in `Moments::update_summary`.
    #[inline(always)]
    fn mapped_sums<I: Isa>(
        &self,
        isa: I,
        branch: &Branch<N>,
        spans: impl Spans,
        maps: Maps<I::U32s>,
    ) -> [I::U32s; N] {
        let modulus = self.0.modulus();
        let old = isa.load_u32(&branch.sums[0]);
        let mut sums = [maps.mul.dot(old, maps.add, spans.residues(isa, modulus), modulus); N];
        if N == 2 {
            let mixed = maps.mul.dot(isa.load_u32(&branch.sums[N - 1]), maps.add, old, modulus);
            sums[N - 1] = maps.mul.dot(mixed, maps.add, sums[0], modulus);
        }
        sums
    }

    /// The sums of each lane of a leaf.
    #[inline(always)]
    fn leaf_sums<I: Isa, S: Spans>(&self, isa: I, values: I::U32s, spans: S) -> [I::U32s; N] {
        let modulus = self.0.modulus();
        let mut sums = [values; N];
        if !S::SINGLE {
            sums[0] = values.mul(spans.residues(isa, modulus), modulus);
        }
        if N == 2 {
            sums[N - 1] = sums[0].mul(values, modulus);
        }
        sums
    }

    #[inline(always)]
    fn total<I: Isa>(&self, isa: I, mask: Mask, sums: [I::U32s; N]) -> A::Summary {
        let mut totals = [0; N];
        for (total, sums) in totals.iter_mut().zip(sums) {
            *total = self.0.modulus().reduce(isa.splat_u32(0).replace(mask, sums).total());
        }
        A::summary(totals)
    }
}

impl<A: Powers<N>, const N: usize> Nodes for Residues<A, N> {
    const LEAF: usize = 16;
    const FAN: usize = 16;

    type Value = u32;
    type Summary = A::Summary;
    type Change = Affine;
    type Carry = Affine;
    type Leaf = Aligned<[u32; 16]>;
    type Branch = Branch<N>;
    type Partial<I: Isa> = [I::U32s; N];

    fn cpu(&self) -> Cpu {
        Cpu::for_modulus(self.0.modulus())
    }

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<u32>]) -> Self::Leaf {
        Aligned(from_fn(|lane| values.get(lane).map_or(0, |value| *value.borrow())))
    }

    fn branch(&self, children: &[impl Borrow<Subtree<Self>>]) -> Branch<N> {
        let mut branch = Branch { sums: [[0; 16]; N], mul: [0; 16], add: [0; 16] };
        for (lane, child) in children.iter().map(Borrow::borrow).enumerate() {
            for (row, sum) in branch.sums.iter_mut().zip(A::sums(&child.summary)) {
                row[lane] = sum;
            }
            (branch.mul[lane], branch.add[lane]) = (child.carry.mul, child.carry.add);
        }
        branch
    }

    #[inline(always)]
    fn settled(&self, _summary: &A::Summary) -> Affine {
        self.identity()
    }

    #[inline(always)]
    fn descend(&self, branch: &Branch<N>, carry: &Affine, lane: usize) -> Affine {
        Affine { mul: branch.mul[lane], add: branch.add[lane] }.then(*carry, self.0.modulus())
    }

    #[inline(always)]
    fn value(&self, leaf: &Self::Leaf, carry: &Affine, lane: usize) -> u32 {
        carry.apply(leaf.0[lane], self.0.modulus())
    }

    #[inline(always)]
    fn push_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &mut Self::Leaf,
        change: &Affine,
    ) {
        leaf.0 =
            self.maps(&at, *change).apply(at.isa.load_u32(&leaf.0), self.0.modulus()).to_array();
    }

    #[inline(always)]
    fn push_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &mut Branch<N>,
        change: &Affine,
    ) {
        let (isa, maps) = (at.isa, self.maps(&at, *change));
        let sums = self.mapped_sums(isa, branch, at.spans, maps);
        for (row, sums) in branch.sums.iter_mut().zip(sums) {
            *row = sums.to_array();
        }
        branch.mul = isa.load_u32(&branch.mul).mul(maps.mul, self.0.modulus()).to_array();
        branch.add = maps.apply(isa.load_u32(&branch.add), self.0.modulus()).to_array();
    }

    #[inline(always)]
    fn seal_leaf<I: Isa>(&self, isa: I, leaf: &mut Self::Leaf, spans: impl Spans) -> A::Summary {
        self.total(isa, spans.sealable(), self.leaf_sums(isa, isa.load_u32(&leaf.0), spans))
    }

    #[inline(always)]
    fn seal_branch<I: Isa, const K: usize>(
        &self,
        isa: I,
        branch: &mut Branch<N>,
        spans: impl Spans,
        fresh: [(usize, A::Summary); K],
    ) -> A::Summary {
        let fresh = fresh.map(|(lane, child)| (lane, A::sums(&child)));
        fill_residues(isa, &mut branch.mul, lanes_of(&fresh), self.identity().mul);
        fill_residues(isa, &mut branch.add, lanes_of(&fresh), 0);
        let mut sums = [0; N];
        for (power, row) in branch.sums.iter_mut().enumerate() {
            let fresh = fresh.map(|(lane, child)| (lane, child[power]));
            sums[power] = seal_sums(isa, row, spans.sealable(), fresh, self.0.modulus());
        }
        A::summary(sums)
    }

    #[inline(always)]
    fn begin_fold<I: Isa>(&self, isa: I) -> Self::Partial<I> {
        [isa.splat_u32(0); N]
    }

    #[inline(always)]
    fn fold_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &Self::Leaf,
        _end: End,
        fold: &mut Self::Partial<I>,
    ) {
        let values =
            Maps::splat(at.isa, *at.carry).apply(at.isa.load_u32(&leaf.0), self.0.modulus());
        accumulate(
            fold,
            at.lanes.mask(),
            self.leaf_sums(at.isa, values, at.spans),
            self.0.modulus(),
        );
    }

    #[inline(always)]
    fn fold_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &Branch<N>,
        _end: End,
        fold: &mut Self::Partial<I>,
    ) {
        let sums = self.mapped_sums(at.isa, branch, at.spans, Maps::splat(at.isa, *at.carry));
        accumulate(fold, at.lanes.mask(), sums, self.0.modulus());
    }

    #[inline(always)]
    fn finish_fold<I: Isa>(&self, isa: I, fold: Self::Partial<I>) -> A::Summary {
        self.total(isa, Mask::MAX, fold)
    }
}

impl<A: Powers<N>, const N: usize> Algebraic for Residues<A, N> {
    type Update = Affine;
    type Algebra = A;

    #[inline(always)]
    fn algebra(&self) -> &A {
        &self.0
    }

    #[inline(always)]
    fn admit(&self, value: u32) -> u32 {
        self.0.modulus().reduce(value.into())
    }

    #[inline(always)]
    fn change(&self, change: Change<Affine, u32>) -> Affine {
        match change {
            Change::Update(Affine { mul, add }) => {
                Affine { mul: self.admit(mul), add: self.admit(add) }
            }
            Change::Fill(value) => Affine { mul: 0, add: self.admit(value) },
        }
    }

    #[inline(always)]
    fn summary(&self, branch: &Branch<N>, carry: &Affine, lane: usize, len: u64) -> A::Summary {
        self.0.update_summary(carry, &A::summary(from_fn(|power| branch.sums[power][lane])), len)
    }

    #[inline(always)]
    fn stored(leaf: &mut Self::Leaf) -> &mut [u32] {
        &mut leaf.0
    }
}
