//! The sparse walk as the public tree uses it.

use super::tree::Sparse;
use crate::algebra::store::{Batch, SparseStore};
use crate::algebra::Algebra;
use crate::tree::nodes::Algebraic;
use crate::tree::walk::driver::Driver;
use crate::tree::walk::shape::Walk;
use crate::tree::walk::strategy::Strategy;
use std::ops::Range;

impl<N: Algebraic, W: Strategy<Sparse<N>>> SparseStore<N::Value, N::Summary, N::Update>
    for Driver<Sparse<N>, W>
{
    fn splice(&mut self, range: Range<u64>, runs: &mut [(u64, N::Value)]) {
        for (_, value) in &mut *runs {
            self.0.nodes.algebra().admit(value);
        }
        self.0.replace(self.1, range, runs);
    }

    fn stored_runs(&self) -> u64 {
        self.0.root.as_ref().map_or(0, |root| root.link.runs)
    }

    fn compact(&mut self) {
        self.0.compact();
    }

    fn share_nodes(&mut self, source: &Self) {
        self.0.root = source.0.shared_root();
    }

    fn take_tail(&mut self, source: &mut Self, at: u64) {
        self.0.take_tail(&mut source.0, at);
    }

    fn overwrite(&mut self, at: u64, source: &Self, range: Range<u64>) {
        self.0.overwrite(at, &source.0, range);
    }
}

impl<N: Algebraic> Sparse<N> {
    #[inline(never)]
    fn compact(&mut self) {
        let (mut runs, mut start, len) = (Vec::new(), 0, self.length());
        while start < len {
            let mut leaf = Batch::default();
            self.read_leaf(start, start..len, &mut leaf);
            for (range, value) in leaf.into_iter().flatten() {
                runs.push((range.end - range.start, value));
                start = range.end;
            }
        }
        self.root = None;
        self.splice(0..0, &runs);
    }
}
