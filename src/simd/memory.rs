//! Hints to the memory system. None of them changes a result.

use std::ffi::c_int;
use std::mem::MaybeUninit;

/// Starts loading `item` into the cache. Any address will do, so its index needs no check.
#[inline(always)]
pub(crate) fn prefetch<T>(item: *const T) {
    // An item that does not start a line, and is larger than its alignment, can reach into one more.
    let last = (align_of::<T>() < size_of::<T>().min(64)).then(|| size_of::<T>() - 1);
    for offset in (0..size_of::<T>()).step_by(64).chain(last) {
        let _line = item.cast::<i8>().wrapping_add(offset);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch cannot fault.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_line);
        }
    }
}

pub(super) const HUGE_PAGE: usize = 2 << 20;

/// Random access to a large array otherwise waits on address translation as long as on the data.
pub(crate) fn advise_huge_pages<T>(memory: &mut [MaybeUninit<T>]) {
    const MADV_HUGEPAGE: c_int = 14;
    advise(memory, MADV_HUGEPAGE);
}

/// Gives the pages back to the system, where an allocator might keep them once they are freed.
pub(super) fn release_pages<T>(memory: &mut [MaybeUninit<T>]) {
    const MADV_DONTNEED: c_int = 4;
    advise(memory, MADV_DONTNEED);
}

/// Applies to the whole huge pages in `memory`. A kernel that refuses does no harm.
#[cfg(target_os = "linux")]
fn advise<T>(memory: &mut [MaybeUninit<T>], advice: c_int) {
    unsafe extern "C" {
        fn madvise(start: *mut std::ffi::c_void, len: usize, advice: c_int) -> c_int;
    }

    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the pages lie inside `memory`, which may hold anything. Either advice leaves them
        // mapped, and at most clears them.
        unsafe { madvise(start.add(skipped).cast(), len, advice) };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_memory: &mut [MaybeUninit<T>], _advice: c_int) {}
