//! The same algebras, as `ac-library-rs` and `seg_lib` want them.

use ac_library::{MapMonoid, Max, ModInt998244353 as Residue};
use seg_lib::MonoidAction;

pub struct AddMax;
pub struct AssignMax;
pub struct AddSum;
pub struct AffineSum;
pub struct FillOrAddMax;
pub struct FillOrAddSum;

/// A monoid for both peers.
macro_rules! monoid {
    ($name:ident: $set:ty = $identity:expr, commutes: $commutes:literal, |$a:ident, $b:ident| $combined:expr) => {
        pub struct $name;

        impl ac_library::Monoid for $name {
            type S = $set;
            fn identity() -> $set {
                $identity
            }
            fn binary_operation(&$a: &$set, &$b: &$set) -> $set {
                $combined
            }
        }

        impl seg_lib::Monoid for $name {
            type Set = $set;
            const IS_COMMUTATIVE: bool = $commutes;
            fn identity() -> $set {
                $identity
            }
            fn combine(&$a: &$set, &$b: &$set) -> $set {
                $combined
            }
        }
    };
}

monoid!(Add: i64 = 0, commutes: true, |a, b| a.wrapping_add(b));
monoid!(Assign: Option<i64> = None, commutes: false, |a, b| b.or(a));
monoid!(Maps: (Residue, Residue) = (Residue::raw(1), Residue::raw(0)), commutes: false, |a, b| (a.0 * b.0, a.1 * b.0 + b.1));
// How much of the old value is kept, 0 or 1, and what is added.
monoid!(FillOrAdd: (i64, i64) = (1, 0), commutes: false, |a, b| (a.0 * b.0, a.1 * b.0 + b.1));
monoid!(SumAndLen: (i64, i64) = (0, 0), commutes: true, |a, b| (a.0.wrapping_add(b.0), a.1 + b.1));
monoid!(ResidueSum: Residue = Residue::raw(0), commutes: true, |a, b| a + b);
monoid!(ResidueSumAndLen: (Residue, Residue) = (Residue::raw(0), Residue::raw(0)), commutes: true, |a, b| (a.0 + b.0, a.1 + b.1));
// `seg_lib` starts every element at the identity, so its maximum is given no negative values.
monoid!(SparseMax: i64 = 0, commutes: true, |a, b| a.max(b));

macro_rules! dense_action {
    ($name:ident: $maps:ident on $set:ty, |$map:ident, $summary:ident| $mapped:expr) => {
        impl MapMonoid for $name {
            type M = $set;
            type F = <$maps as ac_library::Monoid>::S;
            fn identity_map() -> Self::F {
                <$maps as ac_library::Monoid>::identity()
            }
            fn mapping(
                &$map: &Self::F,
                &$summary: &<$set as ac_library::Monoid>::S,
            ) -> <$set as ac_library::Monoid>::S {
                $mapped
            }
            fn composition(later: &Self::F, earlier: &Self::F) -> Self::F {
                <$maps as ac_library::Monoid>::binary_operation(earlier, later)
            }
        }
    };
}

dense_action!(AddMax: Add on Max<i64>, |amount, max| max + amount);
dense_action!(AssignMax: Assign on Max<i64>, |value, max| value.unwrap_or(max));
dense_action!(AddSum: Add on SumAndLen, |amount, part| (part.0.wrapping_add(amount.wrapping_mul(part.1)), part.1));
dense_action!(FillOrAddMax: FillOrAdd on Max<i64>, |map, max| map.0 * max + map.1);
dense_action!(FillOrAddSum: FillOrAdd on SumAndLen, |map, part| (map.0 * part.0 + map.1 * part.1, part.1));
dense_action!(AffineSum: Maps on ResidueSumAndLen, |map, part| (map.0 * part.0 + map.1 * part.1, part.1));

macro_rules! sparse_action {
    ($name:ident: $maps:ident on $set:ident, sized: $sized:literal, |$map:ident, $summary:ident, $len:pat_param| $mapped:expr) => {
        impl MonoidAction for $name {
            type Map = $maps;
            type Set = $set;
            const USE_SEGMENT_SIZE: bool = $sized;
            fn act(
                &$map: &<$maps as seg_lib::Monoid>::Set,
                &$summary: &<$set as seg_lib::Monoid>::Set,
                len: Option<usize>,
            ) -> <$set as seg_lib::Monoid>::Set {
                let $len = len.unwrap_or(0);
                $mapped
            }
        }
    };
}

sparse_action!(AddMax: Add on SparseMax, sized: false, |amount, max, _| max + amount);
sparse_action!(AssignMax: Assign on SparseMax, sized: false, |value, max, _| value.unwrap_or(max));
sparse_action!(AddSum: Add on Add, sized: true, |amount, sum, len| sum.wrapping_add(amount.wrapping_mul(len as i64)));
sparse_action!(AffineSum: Maps on ResidueSum, sized: true, |map, sum, len| map.0 * sum + map.1 * Residue::new(len));
