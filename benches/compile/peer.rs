//! `ours.rs`, on `ac-library-rs`.

use ac_library::{LazySegtree, MapMonoid, Max, Monoid};

struct AddMax;

impl MapMonoid for AddMax {
    type M = Max<i64>;
    type F = i64;
    fn identity_map() -> i64 {
        0
    }
    fn mapping(amount: &i64, max: &i64) -> i64 {
        max.saturating_add(*amount)
    }
    fn composition(later: &i64, earlier: &i64) -> i64 {
        earlier + later
    }
}

struct AddSum;

impl Monoid for AddSum {
    type S = (i64, i64);
    fn identity() -> (i64, i64) {
        (0, 0)
    }
    fn binary_operation(left: &(i64, i64), right: &(i64, i64)) -> (i64, i64) {
        (left.0 + right.0, left.1 + right.1)
    }
}

impl MapMonoid for AddSum {
    type M = Self;
    type F = i64;
    fn identity_map() -> i64 {
        0
    }
    fn mapping(amount: &i64, &(sum, len): &(i64, i64)) -> (i64, i64) {
        (sum + amount * len, len)
    }
    fn composition(later: &i64, earlier: &i64) -> i64 {
        earlier + later
    }
}

fn main() {
    let steps: usize = std::env::args().nth(1).map_or(0, |steps| steps.parse().unwrap());
    let range = |step: usize| step * 7919 % 50_000..50_000 + step * 104_729 % 50_000;
    let mut peaks = LazySegtree::<AddMax>::from(vec![0; 100_000]);
    let mut sums = LazySegtree::<AddSum>::from(vec![(0, 1); 99]);
    let mut total = 0;
    for step in 0..steps {
        peaks.apply_range(range(2 * step), step as i64 % 9 - 4);
        total += peaks.prod(range(2 * step + 1));
    }
    sums.apply_range(steps % 50..99, total);
    println!("{}", sums.prod(steps % 60..70).0);
}
