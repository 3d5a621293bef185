//! How a worker goes about each operation on a walk. A kernel may know a shorter way.

use super::search::search;
use super::shape::{Summary, Update, Value, Walk};
use crate::algebra::Algebra;
use crate::tree::nodes::{Algebraic, Arithmetic, Change};
use std::ops::Range;

pub(crate) trait Strategy<T: Walk>: Arithmetic<T::Nodes> {
    #[inline(always)]
    fn get(self, walk: &T, index: u64) -> Value<T> {
        walk.get(index)
    }

    #[inline(always)]
    fn fold(self, walk: &T, range: Range<u64>) -> Summary<T> {
        walk.fold(self, range)
    }

    #[inline(always)]
    fn search<const FORWARD: bool>(
        self,
        walk: &T,
        range: Range<u64>,
        reached: &mut dyn FnMut(&Summary<T>) -> bool,
    ) -> Option<u64> {
        search::<FORWARD, _>(walk, range, reached)
    }

    #[inline(always)]
    fn try_update(self, walk: &mut T, range: Range<u64>, update: Update<T>) -> bool {
        let fits = fits(self, walk, &range, &update);
        if fits {
            self.update(walk, range, update);
        }
        fits
    }

    #[inline(always)]
    fn update(self, walk: &mut T, range: Range<u64>, update: Update<T>) {
        walk.apply(self, range, &walk.nodes().change(Change::Update(update)));
    }

    #[inline(always)]
    fn fill(self, walk: &mut T, range: Range<u64>, value: Value<T>) {
        walk.fill(self, range, value);
    }
}

#[inline(always)]
fn fits<T: Walk>(
    worker: impl Strategy<T>,
    walk: &T,
    range: &Range<u64>,
    update: &Update<T>,
) -> bool {
    let algebra = walk.nodes().algebra();
    // What fits the whole tree fits the range, and costs no walk to find out.
    algebra.fits(update, &walk.root().1.summary)
        || algebra.fits(update, &worker.fold(walk, range.clone()))
}
