//! Nodes for the `modular` algebras: sixteen residues to a row, with sums and maps in rows apart.

use super::affine::Affine;
use super::rows::{accumulate, fill_residues, seal_sums};
use crate::algebra::kernel::Opaque;
use crate::algebra::Algebra;
use crate::modulus::Modulus;
use crate::simd::{lanes_of, mask, Isa, Mask, Portable, U32s};
use crate::tree::nodes::{split_entry, Arithmetic, Change, End, Nodes, Spans, Subtree, Visit};
use crate::tuned::{sealable, CacheLine};
use std::array::from_fn;
use std::borrow::Borrow;

/// An algebra whose summary is the sums of the first `N` powers, for `N` of 1 or 2.
pub(super) trait Powers<const N: usize>:
    Algebra<Value = u32, Update = Affine> + Copy + Opaque
{
    fn modulus(&self) -> &Modulus;
    fn summary(sums: [u32; N]) -> Self::Summary;
    fn sums(summary: &Self::Summary) -> [u32; N];
}

#[derive(Clone)]
pub(super) struct Residues<A, const N: usize>(pub(super) A);

#[derive(Clone)]
pub(super) struct Branch<const N: usize> {
    sums: [[u32; 16]; N],
    /// The map that each child has yet to see. Its sums here have seen it.
    mul: [u32; 16],
    add: [u32; 16],
}

impl<const N: usize> Branch<N> {
    #[inline(always)]
    fn set(&mut self, lane: usize, sums: [u32; N], pending: Affine) {
        for (row, sum) in self.sums.iter_mut().zip(sums) {
            row[lane] = sum;
        }
        (self.mul[lane], self.add[lane]) = (pending.mul, pending.add);
    }
}

#[derive(Clone)]
pub(super) struct Leaf([u32; 16]);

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

#[inline(always)]
fn lens<I: Isa, S: Spans>(isa: I, spans: S, modulus: &Modulus) -> I::U32s {
    if S::EVEN {
        isa.splat_u32(modulus.reduce(spans.len(0)))
    } else {
        isa.load_u32(&from_fn(|lane| modulus.reduce(spans.len(lane))))
    }
}

impl<A: Powers<N>, const N: usize> Residues<A, N> {
    #[inline(always)]
    fn identity(&self) -> Affine {
        Affine { mul: self.0.modulus().get().min(2) - 1, add: 0 }
    }

    /// The carry, followed by any `change` in the visited lanes.
    #[inline(always)]
    fn maps<I: Isa>(
        &self,
        isa: I,
        at: &Visit<Self, impl Spans>,
        change: Option<&Affine>,
    ) -> Maps<I::U32s> {
        let Some(&change) = change else { return Maps::splat(isa, *at.carry) };
        let both = at.carry.then(change, self.0.modulus());
        Maps::splat(isa, *at.carry).replace(mask(&at.lanes), Maps::splat(isa, both))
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
        let mut sums = [maps.mul.dot(old, maps.add, lens(isa, spans, modulus), modulus); N];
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
            sums[0] = values.mul(lens(isa, spans, modulus), modulus);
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
    const LIFTS: bool = false;

    type Algebra = A;
    type Value = u32;
    type Summary = A::Summary;
    type Update = Affine;
    type Change = Affine;
    type Carry = Affine;
    type Leaf = Leaf;
    type Branch = Branch<N>;
    type Alignment = CacheLine;

    #[inline(always)]
    fn algebra(&self) -> &A {
        &self.0
    }

    #[inline(always)]
    fn change(&self, change: Change<Affine, u32>) -> Affine {
        match change {
            Change::Update(Affine { mul, add }) => {
                let modulus = self.0.modulus();
                Affine { mul: modulus.reduce(mul.into()), add: modulus.reduce(add.into()) }
            }
            Change::Fill(value) => Affine { mul: 0, add: value },
        }
    }

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<u32>]) -> Leaf {
        Leaf(from_fn(|lane| values.get(lane).map_or(0, |value| *value.borrow())))
    }

    fn branch(&self, children: &[impl Borrow<Subtree<Self>>], _spans: impl Spans) -> Branch<N> {
        let mut branch = Branch { sums: [[0; 16]; N], mul: [0; 16], add: [0; 16] };
        for (lane, child) in children.iter().map(Borrow::borrow).enumerate() {
            branch.set(lane, A::sums(&child.summary), child.carry);
        }
        branch
    }

    #[inline(always)]
    fn settled(&self, _summary: &A::Summary) -> Affine {
        self.identity()
    }

    #[inline(always)]
    fn pushed(&self) -> Affine {
        self.identity()
    }

    #[inline(always)]
    fn descend(&self, branch: &Branch<N>, carry: &Affine, lane: usize) -> Affine {
        Affine { mul: branch.mul[lane], add: branch.add[lane] }.then(*carry, self.0.modulus())
    }

    #[inline(always)]
    fn value(&self, leaf: &Leaf, carry: &Affine, lane: usize) -> u32 {
        carry.apply(leaf.0[lane], self.0.modulus())
    }

    #[inline(always)]
    fn summary(&self, branch: &Branch<N>, carry: &Affine, lane: usize, len: u64) -> A::Summary {
        self.0.update_summary(carry, &A::summary(from_fn(|power| branch.sums[power][lane])), len)
    }

    #[inline(always)]
    fn values(leaf: &mut Leaf) -> &mut [u32] {
        &mut leaf.0
    }

    #[inline(always)]
    fn set_lane(&self, branch: &mut Branch<N>, lane: usize, _len: u64, summary: A::Summary) {
        branch.set(lane, A::sums(&summary), self.identity());
    }

    fn split_lane(
        &self,
        branch: &mut Branch<N>,
        _carry: &Affine,
        lane: usize,
        halves: [A::Summary; 2],
    ) {
        for (power, row) in branch.sums.iter_mut().enumerate() {
            split_entry(row, lane, halves.each_ref().map(|half| A::sums(half)[power]));
        }
        split_entry(&mut branch.mul, lane, [self.identity().mul; 2]);
        split_entry(&mut branch.add, lane, [0; 2]);
    }
}

impl<I: Isa, A: Powers<N>, const N: usize> Arithmetic<Residues<A, N>> for I {
    type Partial = [I::U32s; N];
    type Rare = Portable;

    #[inline(always)]
    fn push_leaf(
        self,
        at: Visit<Residues<A, N>, impl Spans>,
        leaf: &mut Leaf,
        change: Option<&Affine>,
    ) {
        leaf.0 = at
            .nodes
            .maps(self, &at, change)
            .apply(self.load_u32(&leaf.0), at.nodes.0.modulus())
            .to_array();
    }

    #[inline(always)]
    fn push_branch(
        self,
        at: Visit<Residues<A, N>, impl Spans>,
        branch: &mut Branch<N>,
        change: Option<&Affine>,
    ) {
        let maps = at.nodes.maps(self, &at, change);
        let sums = at.nodes.mapped_sums(self, branch, at.spans, maps);
        for (row, sums) in branch.sums.iter_mut().zip(sums) {
            *row = sums.to_array();
        }
        branch.mul = self.load_u32(&branch.mul).mul(maps.mul, at.nodes.0.modulus()).to_array();
        branch.add = maps.apply(self.load_u32(&branch.add), at.nodes.0.modulus()).to_array();
    }

    #[inline(always)]
    fn seal_leaf(self, nodes: &Residues<A, N>, leaf: &mut Leaf, spans: impl Spans) -> A::Summary {
        nodes.total(self, sealable(spans), nodes.leaf_sums(self, self.load_u32(&leaf.0), spans))
    }

    #[inline(always)]
    fn seal_branch<const K: usize>(
        self,
        nodes: &Residues<A, N>,
        branch: &mut Branch<N>,
        spans: impl Spans,
        fresh: [(usize, A::Summary); K],
    ) -> A::Summary {
        let fresh = fresh.map(|(lane, child)| (lane, A::sums(&child)));
        fill_residues(self, &mut branch.mul, lanes_of(&fresh), nodes.identity().mul);
        fill_residues(self, &mut branch.add, lanes_of(&fresh), 0);
        let mut sums = [0; N];
        for (power, row) in branch.sums.iter_mut().enumerate() {
            let fresh = fresh.map(|(lane, child)| (lane, child[power]));
            sums[power] = seal_sums(self, row, sealable(spans), fresh, nodes.0.modulus());
        }
        A::summary(sums)
    }

    #[inline(always)]
    fn begin_fold(self, _nodes: &Residues<A, N>) -> Self::Partial {
        [self.splat_u32(0); N]
    }

    #[inline(always)]
    fn fold_leaf(
        self,
        at: Visit<Residues<A, N>, impl Spans>,
        leaf: &Leaf,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        let values =
            Maps::splat(self, *at.carry).apply(self.load_u32(&leaf.0), at.nodes.0.modulus());
        accumulate(
            fold,
            mask(&at.lanes),
            at.nodes.leaf_sums(self, values, at.spans),
            at.nodes.0.modulus(),
        );
    }

    #[inline(always)]
    fn fold_branch(
        self,
        at: Visit<Residues<A, N>, impl Spans>,
        branch: &Branch<N>,
        _end: End,
        fold: &mut Self::Partial,
    ) {
        let sums = at.nodes.mapped_sums(self, branch, at.spans, Maps::splat(self, *at.carry));
        accumulate(fold, mask(&at.lanes), sums, at.nodes.0.modulus());
    }

    #[inline(always)]
    fn finish_fold(self, nodes: &Residues<A, N>, fold: Self::Partial) -> A::Summary {
        nodes.total(self, Mask::MAX, fold)
    }
}
