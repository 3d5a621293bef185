//! What a node keeps of its elements beyond their extremes.

use crate::algebra::kernel::Opaque;
use crate::algebra::Algebra;
use crate::int::min_max_summary::MinMaxSummary;
use crate::int::u256::U256;
use crate::simd::Row;

/// The lanes of a dense branch, the only kind that is tallied.
pub(super) const FAN: usize = 8;

/// Sums over some elements of their *depth*, how far each lies under a reference, and of its square.
#[derive(Clone, Copy, Default)]
pub(in crate::int) struct Tally {
    pub(in crate::int) depths: u128,
    pub(in crate::int) squares: U256,
}

impl Tally {
    /// Takes in the `len` elements of `other`, whose reference is `rise` under this one's.
    #[inline(always)]
    pub(super) fn add<A: Tallied>(&mut self, other: Self, len: u64, rise: u64) {
        let depths = other.depths + u128::from(len) * u128::from(rise);
        self.depths += depths;
        if A::Squares::KEPT {
            let change = (U256::unsigned(other.depths) + U256::unsigned(depths)).times(rise);
            self.squares = self.squares + other.squares + change;
        }
    }
}

/// The depths under each lane. While they are small, only the low halves are in use.
#[derive(Clone, Copy)]
#[repr(C)]
pub(in crate::int) struct Depths {
    pub(super) low: Row<FAN>,
    high: [u64; FAN],
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(in crate::int) struct Squares {
    pub(super) low: [u128; FAN],
    high: [u128; FAN],
}

/// An array of one `T` or none: an `Option` that is settled by its type, and takes no room.
pub(in crate::int) trait Perhaps<T>:
    AsRef<[T]> + AsMut<[T]> + Copy + Opaque
{
    const KEPT: bool;
    fn of(row: T) -> Self;
}

impl<T: Copy + Opaque, const N: usize> Perhaps<T> for [T; N] {
    const KEPT: bool = N > 0;

    #[inline(always)]
    fn of(row: T) -> Self {
        [row; N]
    }
}

/// An algebra whose summary follows from the extremes and a tally.
pub(in crate::int) trait Tallied:
    Algebra<Value = i64, Update = i64, Summary: Opaque + Copy> + Default + Copy + Opaque
{
    type Depths: Perhaps<Depths>;
    type Squares: Perhaps<Squares>;
    const TALLIES: bool = Self::Depths::KEPT;

    fn extremes(summary: &Self::Summary) -> MinMaxSummary;

    /// The tally of the `len` elements of `summary`, from their maximum.
    fn tally(summary: &Self::Summary, len: u64) -> Tally;

    fn summary(extremes: MinMaxSummary, len: u64, tally: Tally, reference: i64) -> Self::Summary;
}

/// A tally for each lane, from the maximum of its child.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Tallies<A: Tallied> {
    pub(super) depths: A::Depths,
    pub(super) squares: A::Squares,
}

impl<A: Tallied> Tallies<A> {
    #[inline(always)]
    pub(super) fn zeros() -> Self {
        Self {
            depths: Perhaps::of(Depths { low: Row([0; FAN]), high: [0; FAN] }),
            squares: Perhaps::of(Squares { low: [0; FAN], high: [0; FAN] }),
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Tally {
        let mut tally = Tally::default();
        if let [Depths { low, high }] = self.depths.as_ref() {
            tally.depths = u128::from(high[lane]) << 64 | u128::from(low.0[lane] as u64);
        }
        if let [Squares { low, high }] = self.squares.as_ref() {
            tally.squares = U256::from_halves(low[lane], high[lane]);
        }
        tally
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, tally: Tally) {
        if let [Depths { low, high }] = self.depths.as_mut() {
            (low.0[lane], high[lane]) = (tally.depths as i64, (tally.depths >> 64) as u64);
        }
        if let [Squares { low, high }] = self.squares.as_mut() {
            (low[lane], high[lane]) = tally.squares.halves();
        }
    }
}
