//! A store that is compiled in this crate, held by a tree that is generic over its algebra.

use super::store::{DenseStore, SparseStore};
use std::any::Any;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Has every auto trait, so that holding one takes none from a tree.
pub trait Opaque: Any + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Any + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Opaque for T {}

/// A boxed `K`, which is one of the two kinds of `dyn` store.
///
/// A `Box<K>` would name the caller's types, and so make what they borrow outlive the tree.
pub struct Kernel<K: ?Sized> {
    store: Box<dyn Opaque>,
    cast: fn(&dyn Any) -> &K,
    cast_mut: fn(&mut dyn Any) -> &mut K,
    copy: fn(&dyn Any) -> Box<dyn Opaque>,
}

const ITS_OWN_TYPE: &str = "one algebra makes one type of kernel";

#[inline(always)]
pub(crate) fn known<T: Any>(store: &dyn Any) -> &T {
    store.downcast_ref().expect(ITS_OWN_TYPE)
}

#[inline(always)]
pub(crate) fn known_mut<T: Any>(store: &mut dyn Any) -> &mut T {
    store.downcast_mut().expect(ITS_OWN_TYPE)
}

fn copy<T: Opaque + Clone>(store: &dyn Any) -> Box<dyn Opaque> {
    Box::new(known::<T>(store).clone())
}

impl<V, S, U> Kernel<dyn DenseStore<V, S, U>> {
    pub(crate) fn dense<T: DenseStore<V, S, U> + Opaque + Clone>(store: T) -> Self {
        Self {
            store: Box::new(store),
            cast: |store| known::<T>(store),
            cast_mut: |store| known_mut::<T>(store),
            copy: copy::<T>,
        }
    }
}

impl<V, S, U> Kernel<dyn BoxedSparse<V, S, U>> {
    pub(crate) fn sparse<T: BoxedSparse<V, S, U> + Opaque + Clone>(store: T) -> Self {
        Self {
            store: Box::new(store),
            cast: |store| known::<T>(store),
            cast_mut: |store| known_mut::<T>(store),
            copy: copy::<T>,
        }
    }
}

/// The methods of a sparse store that take a second one, for when neither's type is known.
pub trait BoxedSparse<V, S, U>: SparseStore<V, S, U> {
    fn share_any(&mut self, source: &dyn Any);
    fn take_tail_any(&mut self, source: &mut dyn Any, at: u64);
    fn overwrite_any(&mut self, at: u64, source: &dyn Any, range: Range<u64>);
}

impl<K: ?Sized> Kernel<K> {
    pub(crate) fn any(&self) -> &dyn Any {
        &*self.store
    }

    pub(crate) fn any_mut(&mut self) -> &mut dyn Any {
        &mut *self.store
    }

    #[inline(always)]
    pub(crate) fn store(&self) -> &K {
        (self.cast)(&*self.store)
    }

    #[inline(always)]
    pub(crate) fn store_mut(&mut self) -> &mut K {
        (self.cast_mut)(&mut *self.store)
    }
}

impl<K: ?Sized> Clone for Kernel<K> {
    fn clone(&self) -> Self {
        Self { store: (self.copy)(&*self.store), ..*self }
    }
}
