//! A vector that lies on huge pages once it is large.
//!
//! The system clears a huge page in the time that it takes to fault in 25 small ones, but gives one
//! only for aligned memory, which a `Vec` cannot ask for.

use super::memory::{advise_huge_pages, release_pages, HUGE_PAGE};
use std::alloc::{alloc, dealloc, handle_alloc_error, Layout};
use std::fmt;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::slice;

/// From this many bytes on, a vector takes whole huge pages.
const LARGE: usize = 256 << 10;

pub(crate) struct LargeVec<T: Copy> {
    /// An allocation of `layout(capacity)`, whose first `len` items are initialised.
    items: NonNull<T>,
    len: usize,
    capacity: usize,
}

// SAFETY: it owns its items, as a `Vec` does.
unsafe impl<T: Copy + Send> Send for LargeVec<T> {}
// SAFETY: through a shared reference, it gives only shared references.
unsafe impl<T: Copy + Sync> Sync for LargeVec<T> {}

impl<T: Copy> LargeVec<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        const { assert!(size_of::<T>() > 0) };
        let capacity = capacity.max(1);
        let layout = Self::layout(capacity);
        // SAFETY: there is room for an item, so the size is not zero.
        let items = NonNull::new(unsafe { alloc(layout) }.cast());
        let items = items.unwrap_or_else(|| handle_alloc_error(layout));
        let mut empty = Self { items, len: 0, capacity };
        advise_huge_pages(empty.emptied());
        empty
    }

    /// Forgets the items, and returns all of the allocation.
    fn emptied(&mut self) -> &mut [MaybeUninit<u8>] {
        self.clear();
        let size = Self::layout(self.capacity).size();
        // SAFETY: the allocation has that many bytes, and none need now be initialised.
        unsafe { slice::from_raw_parts_mut(self.items.as_ptr().cast(), size) }
    }

    fn layout(capacity: usize) -> Layout {
        let aligned =
            |exact: Layout| exact.align_to(if exact.size() < LARGE { 1 } else { HUGE_PAGE });
        Layout::array::<T>(capacity).and_then(aligned).expect("capacity overflow").pad_to_align()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        if self.len == self.capacity {
            self.grow();
        }
        // SAFETY: the place is inside the allocation, since `len < capacity`.
        unsafe { self.items.add(self.len).write(item) };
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
            unsafe { slice::from_raw_parts_mut(all.items.as_ptr().cast(), capacity) };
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

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T: Copy> Drop for LargeVec<T> {
    fn drop(&mut self) {
        release_pages(self.emptied());
        // SAFETY: `with_capacity` allocated it with this layout.
        unsafe { dealloc(self.items.as_ptr().cast(), Self::layout(self.capacity)) }
    }
}

impl<T: Copy> Deref for LargeVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: that many items are initialised, and borrowed with `self`.
        unsafe { slice::from_raw_parts(self.items.as_ptr(), self.len) }
    }
}

impl<T: Copy> DerefMut for LargeVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: that many items are initialised, and borrowed with `self`.
        unsafe { slice::from_raw_parts_mut(self.items.as_ptr(), self.len) }
    }
}

impl<T: Copy> Clone for LargeVec<T> {
    fn clone(&self) -> Self {
        Self::of(self.iter().copied())
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for LargeVec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(f)
    }
}
