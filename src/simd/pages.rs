//! Memory that lies on huge pages once it is large.
//!
//! The system clears a huge page in the time that it takes to fault in 25 small ones, but gives one
//! only for aligned memory, which a `Vec` cannot ask for.

use super::memory::{advise_huge_pages, release_pages, HUGE_PAGE};
use std::alloc::{alloc, dealloc, handle_alloc_error, Layout};
use std::cell::RefCell;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

/// From this many bytes on, an allocation takes whole huge pages.
const LARGE: usize = 256 << 10;

/// An allocation, which may hold anything.
pub(super) struct Pages {
    pub(super) start: NonNull<u8>,
    layout: Layout,
}

thread_local!(static SPARE: RefCell<Option<Vec<Pages>>> = const { RefCell::new(None) });

/// While it lives, its thread uses single huge pages again, and so saves the system from clearing others.
pub(crate) struct Reuse(());

/// A thread that is ending has none.
fn with_spare<T>(work: impl FnOnce(&mut Option<Vec<Pages>>) -> Option<T>) -> Option<T> {
    SPARE.try_with(|spare| work(&mut spare.borrow_mut())).ok()?
}

impl Reuse {
    pub(crate) fn begin() -> Self {
        with_spare(|spare| spare.replace(Vec::new()));
        Self(())
    }
}

impl Drop for Reuse {
    fn drop(&mut self) {
        with_spare(Option::take);
    }
}

impl Pages {
    /// Has room for `capacity` items, and for one at least.
    pub(super) fn new<T>(capacity: usize) -> Self {
        const { assert!(size_of::<T>() > 0 && align_of::<T>() <= HUGE_PAGE) };
        let aligned =
            |exact: Layout| exact.align_to(if exact.size() < LARGE { 1 } else { HUGE_PAGE });
        let layout = Layout::array::<T>(capacity.max(1)).and_then(aligned);
        let layout = layout.expect("capacity overflow").pad_to_align();
        let spare = with_spare(|spare| spare.as_mut()?.pop_if(|last| last.layout == layout));
        spare.unwrap_or_else(|| {
            // SAFETY: there is room for an item, so the size is not zero.
            let start = NonNull::new(unsafe { alloc(layout) });
            let mut pages =
                Self { start: start.unwrap_or_else(|| handle_alloc_error(layout)), layout };
            advise_huge_pages(pages.bytes());
            pages
        })
    }

    /// Drops it, or keeps it for the next to ask.
    pub(super) fn give_back(self) {
        if self.layout.size() == HUGE_PAGE {
            with_spare(|spare| spare.as_mut().map(|spare| spare.push(self)));
        }
    }

    fn bytes(&mut self) -> &mut [MaybeUninit<u8>] {
        // SAFETY: the allocation has that many bytes, and none need be initialised.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr().cast(), self.layout.size()) }
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        release_pages(self.bytes());
        // SAFETY: `new` allocated it with this layout.
        unsafe { dealloc(self.start.as_ptr(), self.layout) }
    }
}
