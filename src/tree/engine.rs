//! What both public trees do: pick the nodes for an algebra, check arguments, and guard overflow.

use super::error::{check_range, or_panic, Bounds, Cause, Error};
use super::nodes::{Algebraic, Extremes, General, Residues};
use super::runs::{Run, Stored};
use super::walk::{search, Dense, Sparse, Walk, WIDTH};
use crate::algebra::int::{MinMax, MinMaxSummary};
use crate::algebra::tuning::{Same, Tuning};
use crate::algebra::{modular, Algebra};
use crate::simd::Cpu;
use std::ops::Range;

pub(super) trait MinMaxNodes:
    Default + Algebraic<Algebra = MinMax, Value = i64, Summary = MinMaxSummary, Update = i64>
{
}

impl<const LEAF: usize, const FAN: usize> MinMaxNodes for Extremes<LEAF, FAN> {}

/// A walk, with the widths of node that measure fastest on it.
pub(super) trait Layout: 'static {
    type Walk<N: Algebraic>: Walk<N>;
    type General<A: Algebra>: Algebraic<
        Algebra = A,
        Value = A::Value,
        Summary = A::Summary,
        Update = A::Update,
    >;
    type MinMax: MinMaxNodes;
    /// For CPUs without vectors, where every lane costs.
    type PortableMinMax: MinMaxNodes;

    fn general<A: Algebra>(algebra: A) -> Self::General<A>;
}

macro_rules! layout {
    ($name:ident: $walk:ident, general $general:ty, extremes $extremes:ty, portably $portable:ty) => {
        pub(super) enum $name {}

        impl Layout for $name {
            type Walk<N: Algebraic> = $walk<N>;
            type General<A: Algebra> = $general;
            type MinMax = $extremes;
            type PortableMinMax = $portable;

            fn general<A: Algebra>(algebra: A) -> Self::General<A> {
                General(algebra)
            }
        }

        impl<A: Algebra + Clone> Clone for Engine<A, $name> {
            fn clone(&self) -> Self {
                match self {
                    Self::General(walk) => Self::General(walk.clone()),
                    Self::MinMax(walk) => Self::MinMax(walk.clone()),
                    Self::PortableMinMax(walk) => Self::PortableMinMax(walk.clone()),
                    Self::ModularSum(walk) => Self::ModularSum(walk.clone()),
                    Self::ModularMoments(walk) => Self::ModularMoments(walk.clone()),
                }
            }
        }
    };
}

layout!(DenseLayout: Dense, general General<A, 8, 8>, extremes Extremes<16, 16>, portably Extremes<8, 8>);
layout!(SparseLayout: Sparse, general General<A, WIDTH, WIDTH>, extremes Extremes<WIDTH, WIDTH>, portably Self::MinMax);

/// Always a variant that `A::TUNING` allows.
pub(super) enum Engine<A: Algebra, L: Layout> {
    General(L::Walk<L::General<A>>),
    MinMax(L::Walk<L::MinMax>),
    PortableMinMax(L::Walk<L::PortableMinMax>),
    ModularSum(L::Walk<Residues<modular::Sum, 1>>),
    ModularMoments(L::Walk<Residues<modular::Moments, 2>>),
}

/// A function that gives the conversions in `A::TUNING`. Unlike them it has no size, so closures
/// can hold it without turning each conversion into a call through a pointer.
macro_rules! conversions {
    ($variant:ident) => {
        || match A::TUNING {
            Tuning::$variant(same) => same,
            _ => unreachable!("the caller matched this constant"),
        }
    };
}

/// Evaluates `$body` with the engine's walk, and the conversions between its types and `A`'s.
macro_rules! with_walk {
    ($engine:expr, |$walk:ident, $same:pat_param| $body:expr) => {
        with_walk!($engine, |$walk, $same| $body,
            MinMax: MinMax, MinMax: PortableMinMax, ModularSum: ModularSum, ModularMoments: ModularMoments)
    };
    ($engine:expr, |$walk:ident, $same:pat_param| $body:expr, $($tuned:ident: $variant:ident),*) => {
        match (A::TUNING, $engine) {
            (Tuning::General, Engine::General($walk)) => {
                let $same = || Same::<A, A>::TYPE;
                $body
            }
            $((Tuning::$tuned(_), Engine::$variant($walk)) => {
                let $same = conversions!($tuned);
                $body
            })*
            _ => unreachable!("an engine is built as its algebra's tuning says"),
        }
    };
}

/// Makes the engine whose walk is `$body`, given the nodes for `$algebra` and a function that
/// turns one of its values into what they store.
macro_rules! build {
    ($algebra:expr, |$nodes:ident, $admit:ident| $body:expr) => {
        build!($algebra, |$nodes, $admit| $body,
            MinMax if matches!(Cpu::detect(), Cpu::Portable) => PortableMinMax(|_| L::PortableMinMax::default())
            MinMax => MinMax(|_| L::MinMax::default())
            ModularSum => ModularSum(|algebra: &_| Residues(*algebra))
            ModularMoments => ModularMoments(|algebra: &_| Residues(*algebra)))
    };
    ($algebra:expr, |$nodes:ident, $admit:ident| $body:expr,
     $($tuned:ident $(if $guard:expr)? => $variant:ident($make:expr))*) => {
        match A::TUNING {
            Tuning::General => {
                let ($nodes, $admit) = (L::general($algebra), |value: A::Value| value);
                Self::General($body)
            }
            $(Tuning::$tuned(same) $(if $guard)? => {
                let [$nodes, twin] = [(same.algebra_in)(&$algebra); 2].map($make);
                let $admit = move |value| twin.admit((conversions!($tuned)().value_in)(value));
                Self::$variant($body)
            })*
        }
    };
}

impl<A: Algebra, L: Layout> Engine<A, L> {
    pub(super) fn from_values(algebra: A, values: impl Iterator<Item = A::Value>) -> Self {
        build!(algebra, |nodes, admit| Walk::from_values(nodes, values.map(admit)))
    }

    /// Takes non-empty runs, as lengths and values.
    pub(super) fn from_runs(algebra: A, runs: impl Iterator<Item = (u64, A::Value)>) -> Self {
        build!(algebra, |nodes, admit| Walk::from_runs(
            nodes,
            runs.map(|(len, value)| (len, admit(value)))
        ))
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u64 {
        with_walk!(self, |walk, _| walk.len())
    }

    #[inline(always)]
    pub(super) fn algebra(&self) -> &A {
        with_walk!(self, |walk, same| (same().algebra_out)(walk.nodes().algebra()))
    }

    #[inline(always)]
    pub(super) fn check_range(&self, range: Bounds) -> Result<Range<u64>, Error> {
        check_range(range, self.len())
    }

    #[inline(always)]
    pub(super) fn get(&self, index: u64) -> Option<A::Value> {
        (index < self.len())
            .then(|| with_walk!(self, |walk, same| (same().value_out)(walk.get(index))))
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn set(&mut self, index: u64, value: A::Value) {
        let len = self.len();
        assert!(index < len, "index {index} is out of bounds for a tree of length {len}");
        with_walk!(self, |walk, same| walk.fill(index..index + 1, (same().value_in)(value)));
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn fill(&mut self, range: Bounds, value: A::Value) {
        let range = or_panic(self.check_range(range));
        if !range.is_empty() {
            with_walk!(self, |walk, same| walk.fill(range, (same().value_in)(value)));
        }
    }

    #[inline(always)]
    pub(super) fn try_update(&mut self, range: Bounds, update: A::Update) -> Result<(), Error> {
        let range = self.check_range(range)?;
        if range.is_empty() {
            return Ok(());
        }
        with_walk!(self, |walk, same| {
            let update = (same().update_in)(update);
            let fits = |summary| walk.nodes().algebra().fits(&update, summary);
            // What fits the whole tree fits the range, and costs no walk to find out.
            if !(walk.root().is_some_and(|(_, root)| fits(&root.summary))
                || fits(&walk.fold(range.clone())))
            {
                return Err(Error(Cause::Overflow(range)));
            }
            walk.update(range, update);
        });
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn fold(&self, range: Bounds) -> A::Summary {
        let range = or_panic(self.check_range(range));
        if range.is_empty() {
            return self.algebra().empty();
        }
        with_walk!(self, |walk, same| (same().into_summary)(walk.fold(range)))
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn search<const FORWARD: bool>(
        &self,
        range: Bounds,
        mut reached: impl FnMut(&A::Summary) -> bool,
    ) -> Option<u64> {
        let range = Some(or_panic(self.check_range(range))).filter(|range| !range.is_empty())?;
        with_walk!(self, |walk, same| {
            let reached = |seen: &_| reached((same().summary_out)(seen));
            search::<FORWARD, _>(walk, range, reached)
        })
    }

    #[track_caller]
    pub(super) fn runs(
        &self,
        range: Bounds,
    ) -> impl Iterator<Item = Run<u64, A::Value>> + use<'_, A, L> {
        Stored::new(self, or_panic(self.check_range(range))).maximal()
    }

    pub(super) fn all_runs(&self) -> impl Iterator<Item = Run<u64, A::Value>> + use<'_, A, L> {
        Stored::new(self, 0..self.len()).maximal()
    }

    #[inline]
    pub(super) fn visit_leaf(&self, range: Range<u64>, mut visit: impl FnMut(u64, A::Value)) {
        with_walk!(self, |walk, same| walk
            .visit_leaf(range, |end, value| visit(end, (same().value_out)(value))));
    }

    #[cfg(test)]
    pub(super) fn check_invariants(&self)
    where
        A::Summary: PartialEq + std::fmt::Debug,
    {
        with_walk!(self, |walk, same| {
            walk.check_shape();
            super::walk::check_summaries(walk, |stored, actual| {
                assert_eq!((same().summary_out)(stored), (same().summary_out)(actual));
            });
        });
    }
}

impl<A: Algebra> Engine<A, SparseLayout> {
    pub(super) fn stored_runs(&self) -> usize {
        with_walk!(self, |walk, _| walk.stored_runs())
    }

    pub(super) fn compact(&mut self) {
        with_walk!(self, |walk, _| walk.compact());
    }
}

impl<A: Algebra, L: Layout> PartialEq for Engine<A, L> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.all_runs().eq(other.all_runs())
    }
}
