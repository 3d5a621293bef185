/// The update of [`Clamp`](super::Clamp): an addition, or a bound from one side.
///
/// # Examples
///
/// ```
/// # use rangefold::{int::{Adjust, Clamp}, DenseTree};
/// let mut tree = DenseTree::from_values(Clamp, [1, 5, 9]);
/// tree.update(.., Adjust::at_least(3));
/// tree.update(.., Adjust::at_most(7));
/// tree.update(.., Adjust::add(10));
/// assert!(tree.iter().eq([13, 15, 17]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Adjust {
    // A value is clamped to `floor..=ceiling`, and then shifted. The bounds are kept so close that
    // every result is in `i64`, and so the shift may wrap and stay exact.
    floor: i64,
    ceiling: i64,
    shift: i64,
}

impl Adjust {
    /// Adds `amount` to each element. A tree refuses it if one would leave `i64`.
    #[inline]
    pub const fn add(amount: i64) -> Self {
        let (floor, ceiling) = (i64::MIN.saturating_sub(amount), i64::MAX.saturating_sub(amount));
        Self { floor, ceiling, shift: amount }
    }

    /// Lowers each element that is over `bound` to it.
    #[inline]
    pub const fn at_most(bound: i64) -> Self {
        Self { floor: i64::MIN, ceiling: bound, shift: 0 }
    }

    /// Raises each element that is under `bound` to it.
    #[inline]
    pub const fn at_least(bound: i64) -> Self {
        Self { floor: bound, ceiling: i64::MAX, shift: 0 }
    }

    #[inline(always)]
    fn bound(&self, value: i64) -> i64 {
        value.max(self.floor).min(self.ceiling)
    }

    #[inline(always)]
    pub(super) fn apply(&self, value: i64) -> i64 {
        self.bound(value).wrapping_add(self.shift)
    }

    /// What it adds to a value between its bounds.
    #[inline(always)]
    pub(super) fn shift(&self) -> i64 {
        self.shift
    }

    #[inline(always)]
    pub(super) fn then(&self, later: &Self) -> Self {
        // What `later` leaves of the least and greatest results, moved back to before the shift.
        let narrowed =
            |bound: i64| later.bound(bound.wrapping_add(self.shift)).wrapping_sub(self.shift);
        let shift = self.shift.wrapping_add(later.shift);
        Self { floor: narrowed(self.floor), ceiling: narrowed(self.ceiling), shift }
    }

    /// Whether it is the end of `i64` that would stop one of `min..=max`.
    #[inline(always)]
    pub(super) fn overflows(&self, min: i64, max: i64) -> bool {
        (min < self.floor && self.apply(min) == i64::MIN)
            || (max > self.ceiling && self.apply(max) == i64::MAX)
    }
}
