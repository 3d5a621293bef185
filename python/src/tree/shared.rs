//! The sequence that a tree and its iterators share.

use super::sequence::Sequence;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// No Python code runs while it is locked.
#[derive(Clone)]
pub struct Shared(Arc<Mutex<Box<dyn Sequence>>>);

impl Shared {
    pub fn new(sequence: Box<dyn Sequence>) -> Self {
        Self(Arc::new(Mutex::new(sequence)))
    }

    #[inline]
    pub fn lock(&self, py: Python) -> MutexGuard<'_, Box<dyn Sequence>> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// Other threads run meanwhile, and those that want this sequence wait.
    pub fn detached<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut dyn Sequence) -> T + Send,
    ) -> T {
        py.detach(|| work(&mut **self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}
