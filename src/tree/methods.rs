//! What the two public trees have in common, written once.

/// Gives `$Tree`, a wrapper of an engine on `$Core` whose positions are `$Index`, the common methods,
/// and makes `$Iter`, a wrapper of its `Values`, an iterator.
macro_rules! common_methods {
    ($Tree:ident, $Core:ident, $Index:ty, $Iter:ident) => {
        impl<A: Algebra> $Tree<A> {
            #[inline(always)]
            #[track_caller]
            fn try_span(&self, range: impl RangeBounds<$Index>) -> Result<Range<u64>, Error> {
                let wide = |&position| position as u64;
                span_within(range.start_bound().map(wide), range.end_bound().map(wide), self.0.len())
            }

            #[inline(always)]
            #[track_caller]
            fn span(&self, range: impl RangeBounds<$Index>) -> Range<u64> {
                or_panic(self.try_span(range))
            }

            #[inline(always)]
            fn narrow(range: Range<u64>) -> Range<$Index> {
                range.start as $Index..range.end as $Index
            }

            /// Returns the number of elements. Takes O(1).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" assert_eq!(", stringify!($Tree), "::new(MinMax, 5, 0).len(), 5);")]
            /// ```
            #[inline]
            #[track_caller]
            pub fn len(&self) -> $Index {
                self.0.len() as $Index
            }

            /// Tells whether there are no elements. Takes O(1).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" assert!(", stringify!($Tree), "::new(MinMax, 0, 0).is_empty());")]
            /// ```
            #[inline]
            #[track_caller]
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// Returns the algebra that the tree was made with. Takes O(1).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let tree = ", stringify!($Tree), "::from_values(Sum, [4, 5, 6]);")]
            /// assert_eq!(tree.algebra().combine(&tree.fold(..1), &tree.fold(2..)).sum(), 10);
            /// ```
            #[inline]
            #[track_caller]
            pub fn algebra(&self) -> &A {
                self.0.assert_whole();
                self.0.algebra()
            }

            /// Returns the element at `index`, or `None` past the end. Takes O(log n).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let tree = ", stringify!($Tree), "::from_values(MinMax, [4, 5]);")]
            /// assert_eq!((tree.get(1), tree.get(2)), (Some(5), None));
            /// ```
            #[inline]
            #[track_caller]
            pub fn get(&self, index: $Index) -> Option<A::Value> {
                self.0.get(index as u64)
            }

            /// Replaces the element at `index`. Takes O(log n).
            ///
            /// # Panics
            ///
            /// If `index` is not less than [`len`](Self::len).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let mut tree = ", stringify!($Tree), "::new(MinMax, 10, 0);")]
            /// tree.set(3, -4);
            /// assert_eq!(tree.fold(..).min(), Some(-4));
            /// ```
            #[inline]
            #[track_caller]
            pub fn set(&mut self, index: $Index, value: A::Value) {
                self.0.set(index as u64, value);
            }

            /// Replaces every element of `range` with `value`. Takes O(log n), amortised over the
            /// runs that a sparse tree frees.
            ///
            /// # Panics
            ///
            /// If `range` is reversed or ends past [`len`](Self::len).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let mut tree = ", stringify!($Tree), "::new(Sum, 10, 1);")]
            /// tree.fill(5.., 100);
            /// assert_eq!(tree.fold(..).sum(), 505);
            /// ```
            #[inline]
            #[track_caller]
            pub fn fill(&mut self, range: impl RangeBounds<$Index>, value: A::Value) {
                self.0.fill(self.span(range), value);
            }

            /// Applies `update` to every element of `range`. Takes O(log n).
            ///
            /// # Panics
            ///
            /// Where [`try_update`](Self::try_update) returns an error.
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let mut load = ", stringify!($Tree), "::new(MinMax, 24, 0);")]
            /// load.update(9..17, 3);
            /// load.update(12..=13, 2);
            /// assert_eq!(load.fold(..).max(), Some(5));
            /// ```
            #[inline]
            #[track_caller]
            pub fn update(&mut self, range: impl RangeBounds<$Index>, update: A::Update) {
                or_panic(self.try_update(range, update));
            }

            /// Applies `update` to every element of `range`, or changes nothing. Takes O(log n).
            ///
            /// # Errors
            ///
            /// Those of [`check_range`](Self::check_range), and [`Overflow`](crate::ErrorKind::Overflow) if
            /// the update does not [fit](Algebra::fits) the range.
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let mut tree = ", stringify!($Tree), "::from_values(MinMax, [0, i64::MAX]);")]
            /// assert_eq!(tree.try_update(.., 1).unwrap_err().kind(), ErrorKind::Overflow);
            /// assert_eq!(tree.try_update(..1, 1), Ok(()));
            /// ```
            #[inline]
            #[track_caller]
            pub fn try_update(
                &mut self,
                range: impl RangeBounds<$Index>,
                update: A::Update,
            ) -> Result<(), Error> {
                self.0.try_update(self.try_span(range)?, update)
            }

            /// Replaces each value `v` in `range` for which `wanted(&single(v))` holds by `change(v)`.
            ///
            /// `wanted` must hold of a summary whenever it holds of one of its elements, and is also asked
            /// about summaries that reach outside `range`. If it holds only then, this takes O(log n),
            /// and that again for each element that it changes, or in a sparse tree each run.
            ///
            /// It changes each element once, from left to right, with one call of `change` for an element
            /// or for a run of equal ones.
            ///
            /// # Panics
            ///
            /// If `range` is reversed or ends past [`len`](Self::len). A panic in either closure poisons
            /// the tree.
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let mut tree = ", stringify!($Tree), "::from_values(Sum, [25, 3, 17, 40]);")]
            /// tree.map_where(..3, |part| part.max() >= Some(10), |value| value % 10);
            /// assert!(tree.iter().eq([5, 3, 7, 40]));
            /// ```
            #[track_caller]
            pub fn map_where<R: RangeBounds<$Index>>(
                &mut self,
                range: R,
                wanted: impl FnMut(&A::Summary) -> bool,
                change: impl FnMut(&A::Value) -> A::Value,
            ) {
                self.0.map_runs(self.span(range), wanted, change);
            }

            /// Returns the summary of the elements of `range`. Takes O(log n).
            ///
            /// # Panics
            ///
            /// If `range` is reversed or ends past [`len`](Self::len).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let tree = ", stringify!($Tree), "::from_values(MinMax, [9, 2, 5]);")]
            /// assert_eq!(tree.fold(1..).max(), Some(5));
            /// assert_eq!(tree.fold(1..1).max(), None);
            /// ```
            #[inline]
            #[track_caller]
            pub fn fold(&self, range: impl RangeBounds<$Index>) -> A::Summary {
                self.0.fold(self.span(range))
            }

            /// Returns `range` as `start..end` if the other methods would accept it. Takes O(1).
            ///
            /// # Errors
            ///
            /// [`ReversedRange`](crate::ErrorKind::ReversedRange) if it ends before it starts, and otherwise
            /// [`OutOfBounds`](crate::ErrorKind::OutOfBounds) if it reaches past [`len`](Self::len).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let tree = ", stringify!($Tree), "::new(MinMax, 10, 0);")]
            /// assert_eq!(tree.check_range(4..), Ok(4..10));
            /// assert!(tree.check_range(4..=10).is_err());
            /// ```
            #[inline]
            #[track_caller]
            pub fn check_range(&self, range: impl RangeBounds<$Index>) -> Result<Range<$Index>, Error> {
                self.try_span(range).map(Self::narrow)
            }

            /// Returns the first position in `range` at which `reached` holds for everything up to it: the
            /// least `p` with `reached(&fold(start..=p))`.
            ///
            /// `reached` must stay true once it is true. Takes O(log n) calls of it, and in a sparse
            /// tree the bisection of one run. Where `combine` rounds, as a sum of floats does, the
            /// position is right to within that rounding.
            ///
            /// # Panics
            ///
            /// If `range` is reversed or ends past [`len`](Self::len).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let sales = ", stringify!($Tree), "::from_values(Sum, [3, 0, 4, 5]);")]
            /// assert_eq!(sales.search(.., |seen| seen.sum() >= 7), Some(2));
            /// assert_eq!(sales.search(.., |seen| seen.sum() >= 13), None);
            /// ```
            #[inline]
            #[track_caller]
            pub fn search(
                &self,
                range: impl RangeBounds<$Index>,
                reached: impl FnMut(&A::Summary) -> bool,
            ) -> Option<$Index> {
                Some(self.0.seek::<FORWARD>(self.span(range), reached)? as $Index)
            }

            /// Returns the last position in `range` at which `reached` holds for everything from it on: the
            /// greatest `p` with `reached(&fold(p..end))`.
            ///
            /// `reached` must stay true once it is true. Costs what [`search`](Self::search) does.
            ///
            /// # Panics
            ///
            /// If `range` is reversed or ends past [`len`](Self::len).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let stock = ", stringify!($Tree), "::from_values(MinMax, [3, 0, 4, 0, 5]);")]
            /// assert_eq!(stock.rsearch(.., |seen| seen.min() == Some(0)), Some(3));
            /// ```
            #[inline]
            #[track_caller]
            pub fn rsearch(
                &self,
                range: impl RangeBounds<$Index>,
                reached: impl FnMut(&A::Summary) -> bool,
            ) -> Option<$Index> {
                Some(self.0.seek::<BACKWARD>(self.span(range), reached)? as $Index)
            }

            /// Iterates over the maximal runs of equal values in `range`, clipped to it, from either
            /// end. Takes O(log n) for each leaf that it reads, of up to 16 elements or runs.
            ///
            /// # Panics
            ///
            /// If `range` is reversed or ends past [`len`](Self::len).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let tree = ", stringify!($Tree), "::from_values(MinMax, [7, 7, 7, 2]);")]
            /// assert!(tree.runs(1..).eq([Run { range: 1..3, value: 7 }, Run { range: 3..4, value: 2 }]));
            /// ```
            #[track_caller]
            pub fn runs<R: RangeBounds<$Index>>(
                &self,
                range: R,
            ) -> impl DoubleEndedIterator<Item = Run<$Index, A::Value>> + use<'_, A, R> {
                let runs = Stored::new(&self.0, self.span(range));
                runs.map(|Run { range, value }| Run { range: Self::narrow(range), value })
            }

            /// Iterates over the elements, from either end. Takes O(log n) for each leaf that it
            /// reads, and skips any distance in O(log n).
            ///
            /// # Examples
            ///
            /// ```
            /// # use rangefold::{int::*, *};
            #[doc = concat!(" let mut tree = ", stringify!($Tree), "::new(MinMax, 3, 0);")]
            /// tree.update(1.., 5);
            /// assert!(tree.iter().rev().eq([5, 5, 0]));
            /// ```
            #[track_caller]
            pub fn iter(&self) -> $Iter<'_, A> {
                $Iter(Values::new(&self.0, 0..self.0.len()))
            }
        }

        #[cfg(test)]
        impl<A: Algebra<Summary: PartialEq + fmt::Debug>> $Tree<A> {
            pub(crate) fn check_invariants(&self) {
                use crate::algebra::store::Store;
                super::engine::with_store!($Core<A>, self.0, |store| store
                    .check_invariants(&|stored, actual| assert_eq!(stored, actual)));
            }
        }

        impl<A: Algebra + Clone> Clone for $Tree<A> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }

        /// Trees are equal if their elements are, whatever updates led there.
        impl<A: Algebra> PartialEq for $Tree<A> {
            fn eq(&self, other: &Self) -> bool {
                self.len() == other.len() && self.runs(..).eq(other.runs(..))
            }
        }

        impl<A: Algebra<Value: Eq>> Eq for $Tree<A> {}

        /// An empty tree.
        impl<A: Algebra + Default> Default for $Tree<A> {
            fn default() -> Self {
                Self(Engine::empty(A::default()))
            }
        }

        impl<A: Algebra + Default> FromIterator<A::Value> for $Tree<A> {
            fn from_iter<I: IntoIterator<Item = A::Value>>(values: I) -> Self {
                Self::from_values(A::default(), values)
            }
        }

        impl<'a, A: Algebra> IntoIterator for &'a $Tree<A> {
            type Item = A::Value;
            type IntoIter = $Iter<'a, A>;

            fn into_iter(self) -> $Iter<'a, A> {
                self.iter()
            }
        }

        impl<A: Algebra> Iterator for $Iter<'_, A> {
            type Item = A::Value;

            #[inline]
            fn next(&mut self) -> Option<A::Value> {
                self.0.take(FRONT)
            }

            fn nth(&mut self, skipped: usize) -> Option<A::Value> {
                self.0.take_after(FRONT, skipped)
            }

            fn last(mut self) -> Option<A::Value> {
                self.0.take(BACK)
            }

            fn count(self) -> usize {
                self.size_hint().1.expect("there are more elements than a usize can count")
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.left.size_hint()
            }
        }

        impl<A: Algebra> DoubleEndedIterator for $Iter<'_, A> {
            #[inline]
            fn next_back(&mut self) -> Option<A::Value> {
                self.0.take(BACK)
            }

            fn nth_back(&mut self, skipped: usize) -> Option<A::Value> {
                self.0.take_after(BACK, skipped)
            }
        }

        impl<A: Algebra> std::iter::FusedIterator for $Iter<'_, A> {}

        impl<A: Algebra> fmt::Debug for $Iter<'_, A> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let left = self.0.left.end - self.0.left.start;
                f.debug_struct(stringify!($Iter)).field("left", &left).finish()
            }
        }
    };
}
pub(super) use common_methods;
