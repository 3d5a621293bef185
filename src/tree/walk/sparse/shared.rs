//! The pointer to a node that several trees may hold.
#![allow(unsafe_code)]

use std::ops::Deref;
use std::panic::UnwindSafe;
use std::sync::atomic::{fence, Ordering};
use std::sync::Arc;

/// An `Arc` with the auto traits of a `Box`, so that a tree of `Cell`s can still be sent.
///
/// It gets a second owner only if `T` is `Send + Sync`. For any other `T` there is one, as with a `Box`.
pub(super) struct Shared<T>(Arc<T>);

/// Proof that the node at hand has had two owners. So it is `Send + Sync`, as is all that it holds.
#[derive(Clone, Copy)]
pub(super) struct HeldTwice(());

// SAFETY: either `T` is also `Sync`, as `Arc` asks, or this is its only owner.
unsafe impl<T: Send> Send for Shared<T> {}
// SAFETY: either `T` is also `Send`, as `Arc` asks, or a reference to this gives only a `&T`.
unsafe impl<T: Sync> Sync for Shared<T> {}
impl<T: UnwindSafe> UnwindSafe for Shared<T> {}

impl<T> Shared<T> {
    pub(super) fn new(node: T) -> Self {
        Self(Arc::new(node))
    }

    pub(super) fn share(&self) -> Self
    where
        T: Send + Sync,
    {
        Self(Arc::clone(&self.0))
    }

    /// `share`, for a pointer that its `_parent` holds. Any write may do this, and has no bound.
    pub(super) fn share_within(&self, _parent: HeldTwice) -> Self {
        Self(Arc::clone(&self.0))
    }

    /// The node, which is first replaced by its `copy` if it has another owner.
    ///
    /// `Arc::make_mut` would pay for a locked instruction on every node of every write.
    #[inline(always)]
    pub(super) fn make_mut(&mut self, copy: fn(&T, HeldTwice) -> T) -> &mut T {
        if Arc::strong_count(&self.0) > 1 {
            self.detach(copy);
        }
        // The last other owner let go with `Release`, so its reads come before our writes.
        fence(Ordering::Acquire);
        // SAFETY: there is no other owner, no `Weak` is ever made, and `self` is borrowed mutably.
        // `as_ptr` keeps the allocation's right to write.
        unsafe { &mut *Arc::as_ptr(&self.0).cast_mut() }
    }

    #[cold]
    #[inline(never)]
    fn detach(&mut self, copy: fn(&T, HeldTwice) -> T) {
        *self = Self::new(copy(self, HeldTwice(())));
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}
