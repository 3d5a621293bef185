//! The methods of a sparse tree that change its length, or share its nodes.

use super::engine::{Engine, GeneralStore};
use super::error::or_panic;
use super::sparse::{SparseCore, SparseTree};
use crate::algebra::Algebra;
use std::ops::RangeBounds;

/// Each of these takes O(log n), and the time to free the nodes that it drops. Equal runs that come
/// to meet merge. A call that panics at its arguments has changed nothing.
impl<A: Algebra> SparseTree<A> {
    /// Adds `value` at the end.
    ///
    /// # Panics
    ///
    /// If the length is `u64::MAX`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let mut tree = SparseTree::from_values(Sum, [1, 2]);
    /// tree.push(3);
    /// assert_eq!(tree.fold(1..).sum(), 5);
    /// ```
    #[track_caller]
    pub fn push(&mut self, value: A::Value) {
        self.insert(self.len(), 1, value);
    }

    /// Keeps the first `len` elements. A longer `len` does nothing.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let mut tree = SparseTree::new(Sum, 1 << 60, 2);
    /// tree.truncate(10);
    /// assert_eq!(tree.fold(..).sum(), 20);
    /// ```
    #[track_caller]
    pub fn truncate(&mut self, len: u64) {
        self.remove(len.min(self.len())..);
    }

    /// Truncates the tree to `len`, or brings it to `len` with copies of `value`, however many.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let mut tree = SparseTree::from_values(Sum, [5]);
    /// tree.resize(1 << 60, 1);
    /// assert_eq!(tree.fold(..).sum(), (1 << 60) + 4);
    /// ```
    #[track_caller]
    pub fn resize(&mut self, len: u64, value: A::Value) {
        self.truncate(len);
        self.insert(self.len(), len - self.len(), value);
    }

    /// Puts `len` copies of `value` at `at`. The elements from there on move up.
    ///
    /// # Panics
    ///
    /// If `at` is past [`len`](Self::len), or the length would pass `u64::MAX`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let mut tree = SparseTree::from_values(Sum, [1, 2]);
    /// tree.insert(1, 2, 0);
    /// assert!(tree.iter().eq([1, 0, 0, 2]));
    /// ```
    #[track_caller]
    pub fn insert(&mut self, at: u64, len: u64, value: A::Value) {
        self.assert_position(at);
        if len > 0 {
            self.splice(at..at, &mut [(len, value)]);
        }
    }

    /// Removes the elements of `range`. The later ones move down.
    ///
    /// # Panics
    ///
    /// If `range` is reversed or ends past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let mut tree = SparseTree::from_values(Sum, [1, 2, 3, 4]);
    /// tree.remove(1..3);
    /// assert!(tree.iter().eq([1, 4]));
    /// ```
    #[track_caller]
    pub fn remove(&mut self, range: impl RangeBounds<u64>) {
        let range = or_panic(self.check_range(range));
        if !range.is_empty() {
            self.splice(range, &mut []);
        }
    }

    /// Removes the elements from `at` on, and returns a tree of them.
    ///
    /// # Panics
    ///
    /// If `at` is past [`len`](Self::len).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let mut tree = SparseTree::from_values(Sum, [1, 2, 3]);
    /// let tail = tree.split_off(1);
    /// assert_eq!((tree.fold(..).sum(), tail.fold(..).sum()), (1, 5));
    /// ```
    #[must_use = "`truncate` drops the elements"]
    #[track_caller]
    pub fn split_off(&mut self, at: u64) -> Self
    where
        A: Clone,
    {
        self.assert_position(at);
        let mut tail = Self(Engine::empty(self.algebra().clone()));
        tail.take_tail(self, at);
        tail
    }

    /// Moves the elements of `other` to the end. The tree keeps its own algebra, and takes over the
    /// summaries that `other`'s has made, so the two must agree.
    ///
    /// Appending a [`snapshot`](Self::snapshot) of itself doubles a tree in O(log n). `clone`, `==`,
    /// `compact`, saving and a clamp then cost all the runs that it stands for.
    ///
    /// # Panics
    ///
    /// If the length would pass `u64::MAX`, or two `modular` algebras differ in their moduli.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let mut tree = SparseTree::from_values(Sum, [1, 2, 3]);
    /// let mut rotated = tree.split_off(1);
    /// rotated.append(tree);
    /// assert!(rotated.iter().eq([2, 3, 1]));
    /// ```
    #[track_caller]
    pub fn append(&mut self, mut other: Self) {
        self.algebra().__rangefold_assert_joins(other.algebra());
        self.take_tail(&mut other, 0);
    }

    #[track_caller]
    fn take_tail(&mut self, source: &mut Self, at: u64) {
        let len = self.longer_by(source.len() - at);
        source.0.write(|source| {
            self.0.write(|engine| {
                if SparseCore::<A>::TUNED {
                    engine
                        .kernel_mut()
                        .store_mut()
                        .take_tail_any(source.kernel_mut().any_mut(), at);
                } else {
                    engine.general_mut().take_tail(source.general_mut(), at);
                }
            });
        });
        (self.0.len, source.0.len) = (len, at);
    }

    #[track_caller]
    fn assert_position(&self, at: u64) {
        let len = self.len();
        assert!(at <= len, "position {at} is out of bounds for a tree of length {len}");
    }
}

/// Trees that share nodes may go to different threads, so these ask for `Send + Sync`. A write to
/// either tree copies only the nodes on its paths, and never shows in the other.
impl<A> SparseTree<A>
where
    A: Algebra<Value: Send + Sync, Summary: Send + Sync, Update: Send + Sync> + Clone,
{
    /// Returns an equal tree that shares this one's nodes. Takes O(1), where `clone` copies them all.
    /// A version that is then changed copies the nodes on its paths, which keeps about 10 KB in a large tree.
    ///
    /// A tree joined to its own snapshot, or given a copy from one, holds nodes in several places, and
    /// can soon stand for more runs than memory would hold. `clone`, `==`, [`compact`](Self::compact),
    /// saving and an update of [`Clamp`](crate::int::Clamp) cost all the runs that it stands for.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let mut tree = SparseTree::from_values(Sum, [1, 2, 3]);
    /// let before = tree.snapshot();
    /// tree.update(.., 10);
    /// assert_eq!((before.fold(..).sum(), tree.fold(..).sum()), (6, 36));
    /// ```
    ///
    /// A tree of `Cell`s may be sent to another thread, so it has no snapshots:
    ///
    /// ```compile_fail,E0599
    /// # use rangefold::{monoid, SparseTree};
    /// # use std::cell::Cell;
    /// let tree = SparseTree::new(monoid(Cell::new(0), |a, _| a.clone()), 9, Cell::new(1));
    /// let twin = tree.snapshot();
    /// ```
    #[must_use]
    #[track_caller]
    pub fn snapshot(&self) -> Self {
        let mut twin = Engine::<A, SparseCore<A>>::empty(self.algebra().clone());
        if SparseCore::<A>::TUNED {
            twin.kernel_mut().store_mut().share_any(self.0.kernel().any());
        } else {
            twin.general_mut().share_nodes(self.0.general());
        }
        twin.len = self.len();
        Self(twin)
    }

    /// Overwrites the elements from `at` with `range` of `source`, whose nodes it shares. Takes
    /// O(log n). The two algebras must agree, as for [`append`](Self::append).
    ///
    /// # Panics
    ///
    /// If `range` is reversed or ends past the end of `source`, if the copy would end past
    /// [`len`](Self::len), or if two `modular` algebras differ in their moduli.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::{int::Sum, SparseTree};
    /// let mut tree = SparseTree::from_values(Sum, [1, 2, 3, 4]);
    /// tree.copy_from(2, &tree.snapshot(), ..2);
    /// assert!(tree.iter().eq([1, 2, 1, 2]));
    /// ```
    ///
    /// Like [`snapshot`](Self::snapshot), it is not for a tree of `Cell`s:
    ///
    /// ```compile_fail,E0599
    /// # use rangefold::{monoid, SparseTree};
    /// # use std::cell::Cell;
    /// let mut tree = SparseTree::new(monoid(Cell::new(0), |a, _| a.clone()), 9, Cell::new(1));
    /// tree.copy_from(0, &tree.clone(), ..);
    /// ```
    #[track_caller]
    pub fn copy_from(&mut self, at: u64, source: &Self, range: impl RangeBounds<u64>) {
        self.algebra().__rangefold_assert_joins(source.algebra());
        let range = or_panic(source.check_range(range));
        let (end, len) = (u128::from(at) + u128::from(range.end - range.start), self.len());
        assert!(end <= len.into(), "range {at}..{end} is out of bounds for a tree of length {len}");
        if range.is_empty() {
            return;
        }
        self.0.write(|engine| {
            if SparseCore::<A>::TUNED {
                engine.kernel_mut().store_mut().overwrite_any(at, source.0.kernel().any(), range);
            } else {
                engine.general_mut().overwrite(at, source.0.general(), range);
            }
        });
    }
}
