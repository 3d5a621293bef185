//! What both public trees do: pick a store, check arguments, and notice a write that panicked.

use super::error::{Cause, Error};
use super::nodes::Nodes;
use super::walk::{search, wanted_runs, Walk};
use crate::algebra::kernel::Kernel;
use crate::algebra::store::{Batch, Store};
use crate::algebra::Algebra;
use std::ops::Range;

type MakeKernel<A, K> = fn(&A) -> Kernel<K>;

/// The core's store for one of the two trees, which a kernel may stand in for.
pub(super) trait GeneralStore<A: Algebra>: Walk<Self::Nodes> {
    type Nodes: Nodes<Algebra = A, Value = A::Value, Summary = A::Summary, Update = A::Update>;
    type Dyn: Store<A::Value, A::Summary, A::Update> + ?Sized;
    const KERNEL: Option<MakeKernel<A, Self::Dyn>>;
    /// Branching on a constant keeps the other side from being compiled.
    const TUNED: bool = !cfg!(rangefold_plain) && Self::KERNEL.is_some();

    fn new(algebra: A) -> Self;
}

pub(super) struct Engine<A: Algebra, G: GeneralStore<A>> {
    holder: Holder<A, G>,
    pub(super) len: u64,
    /// Set during a write, and so for good after one that panicked.
    torn: bool,
}

enum Holder<A: Algebra, G: GeneralStore<A>> {
    General(G),
    Tuned(A, Kernel<G::Dyn>),
}

/// Evaluates `$body` with the store of `$engine`, whose general store is `$G`.
macro_rules! with_store {
    ($G:ty, $engine:expr, |$store:ident| $body:expr) => {
        if <$G>::TUNED {
            let $store = $engine.kernel().store();
            $body
        } else {
            let $store = $engine.general();
            $body
        }
    };
}
pub(super) use with_store;

/// `with_store`, for a write.
macro_rules! write_store {
    ($G:ty, $engine:expr, |$store:ident| $body:expr) => {
        $engine.write(|engine| {
            if <$G>::TUNED {
                let $store = engine.kernel_mut().store_mut();
                $body
            } else {
                let $store = engine.general_mut();
                $body
            }
        })
    };
}
pub(super) use write_store;

impl<A: Algebra, G: GeneralStore<A>> Engine<A, G> {
    pub(super) fn empty(algebra: A) -> Self {
        let holder = if G::TUNED {
            let kernel = G::KERNEL.expect("that is what tuned means")(&algebra);
            Holder::Tuned(algebra, kernel)
        } else {
            Holder::General(G::new(algebra))
        };
        Self { holder, len: 0, torn: false }
    }

    #[inline(always)]
    pub(super) fn general(&self) -> &G {
        let Holder::General(store) = &self.holder else { unreachable!() };
        store
    }

    #[inline(always)]
    pub(super) fn general_mut(&mut self) -> &mut G {
        let Holder::General(store) = &mut self.holder else { unreachable!() };
        store
    }

    #[inline(always)]
    pub(super) fn kernel(&self) -> &Kernel<G::Dyn> {
        let Holder::Tuned(_, kernel) = &self.holder else { unreachable!() };
        kernel
    }

    #[inline(always)]
    pub(super) fn kernel_mut(&mut self) -> &mut Kernel<G::Dyn> {
        let Holder::Tuned(_, kernel) = &mut self.holder else { unreachable!() };
        kernel
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn assert_whole(&self) {
        assert!(
            !self.torn,
            "this tree is poisoned: a panic interrupted an earlier write, and left it half changed"
        );
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn write<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.assert_whole();
        self.torn = true;
        let outcome = write(self);
        self.torn = false;
        outcome
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn len(&self) -> u64 {
        self.assert_whole();
        self.len
    }

    #[inline(always)]
    pub(super) fn algebra(&self) -> &A {
        match &self.holder {
            Holder::General(store) => store.nodes().algebra(),
            Holder::Tuned(algebra, _) => algebra,
        }
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn get(&self, index: u64) -> Option<A::Value> {
        if index >= self.len() {
            return None;
        }
        Some(with_store!(G, self, |store| store.get(index)))
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn set(&mut self, index: u64, value: A::Value) {
        let len = self.len();
        assert!(index < len, "index {index} is out of bounds for a tree of length {len}");
        self.fill(index..index + 1, value);
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, range: Range<u64>, value: A::Value) {
        if range.start < range.end {
            write_store!(G, self, |store| store.fill(range, value));
        }
    }

    #[inline(always)]
    pub(super) fn try_update(&mut self, range: Range<u64>, update: A::Update) -> Result<(), Error> {
        let Range { start, end } = range;
        if start < end && !write_store!(G, self, |store| store.try_update(start..end, update)) {
            return Err(Error(Cause::Overflow(range)));
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn fold(&self, range: Range<u64>) -> A::Summary {
        if range.start == range.end {
            return self.algebra().empty();
        }
        with_store!(G, self, |store| store.fold(range))
    }

    #[inline(always)]
    pub(super) fn seek<const FORWARD: bool>(
        &self,
        range: Range<u64>,
        mut reached: impl FnMut(&A::Summary) -> bool,
    ) -> Option<u64> {
        if range.start == range.end {
            return None;
        }
        if G::TUNED {
            match FORWARD {
                true => self.kernel().store().find_first(range, &mut reached),
                false => self.kernel().store().find_last(range, &mut reached),
            }
        } else {
            search::<FORWARD, _>(self.general(), range, reached)
        }
    }

    /// Finds a batch of runs, changes them, and looks on from there.
    pub(super) fn map_runs(
        &mut self,
        mut range: Range<u64>,
        mut wanted: impl FnMut(&A::Summary) -> bool,
        mut change: impl FnMut(&A::Value) -> A::Value,
    ) {
        while range.start < range.end {
            let mut runs = Batch::default();
            self.write(|engine| match G::TUNED {
                true => engine.kernel().store().find_runs(range.clone(), &mut wanted, &mut runs),
                false => wanted_runs(engine.general(), range.clone(), &mut wanted, &mut runs),
            });
            range.start =
                runs.last().and_then(Option::as_ref).map_or(range.end, |(run, _)| run.end);
            for (run, value) in runs.into_iter().map_while(|found| found) {
                write_store!(G, self, |store| store.fill(run, change(&value)));
            }
        }
    }

    pub(super) fn read_leaf(
        &self,
        position: u64,
        range: Range<u64>,
        runs: &mut Batch<A::Value>,
    ) -> usize {
        with_store!(G, self, |store| store.read_leaf(position, range, runs))
    }
}

impl<A: Algebra + Clone, G: GeneralStore<A> + Clone> Clone for Engine<A, G> {
    fn clone(&self) -> Self {
        let len = self.len();
        let holder = if G::TUNED {
            Holder::Tuned(self.algebra().clone(), self.kernel().clone())
        } else {
            Holder::General(self.general().clone())
        };
        Self { holder, len, torn: false }
    }
}
