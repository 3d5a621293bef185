//! A vector that lies on huge pages once it is large.

use super::pages::Pages;
use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::ops::{Deref, DerefMut};
use std::slice;

pub(crate) struct LargeVec<T: Copy> {
    /// It has room for `capacity` items, of which the first `len` are initialised.
    pages: ManuallyDrop<Pages>,
    len: usize,
    capacity: usize,
    items: PhantomData<T>,
}

impl<T: Copy> LargeVec<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        let pages = ManuallyDrop::new(Pages::new::<T>(capacity));
        Self { pages, len: 0, capacity: capacity.max(1), items: PhantomData }
    }

    #[inline(always)]
    fn first_place(&self) -> *mut T {
        self.pages.start.as_ptr().cast()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        if self.len == self.capacity {
            self.grow();
        }
        // SAFETY: the place is inside the allocation, since `len < capacity`.
        unsafe { self.first_place().add(self.len).write(item) };
        self.len += 1;
    }

    #[cold]
    fn grow(&mut self) {
        *self = Self::gather(2 * self.capacity, self.iter().copied());
    }

    /// Takes at most `capacity` of `items`.
    #[inline(always)]
    fn gather(capacity: usize, items: impl Iterator<Item = T>) -> Self {
        let mut all = Self::with_capacity(capacity);
        // SAFETY: the allocation has that many places, which need not be initialised.
        let places: &mut [MaybeUninit<T>] =
            unsafe { slice::from_raw_parts_mut(all.first_place().cast(), capacity) };
        all.len = places.iter_mut().zip(items).fold(0, |len, (place, item)| {
            place.write(item);
            len + 1
        });
        all
    }

    #[inline(always)]
    pub(crate) fn of(items: impl ExactSizeIterator<Item = T>) -> Self {
        Self::gather(items.len(), items)
    }

    pub(crate) fn filled(item: T, len: usize) -> Self {
        Self::of((0..len).map(|_| item))
    }
}

impl<T: Copy> Drop for LargeVec<T> {
    fn drop(&mut self) {
        // SAFETY: nothing uses the field after this.
        unsafe { ManuallyDrop::take(&mut self.pages) }.give_back();
    }
}

impl<T: Copy> Deref for LargeVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: that many items are initialised, and borrowed with `self`.
        unsafe { slice::from_raw_parts(self.first_place(), self.len) }
    }
}

impl<T: Copy> DerefMut for LargeVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: that many items are initialised, and borrowed with `self`.
        unsafe { slice::from_raw_parts_mut(self.first_place(), self.len) }
    }
}
