//! A small program with one ready-made tree and one of its own algebra. `peer.rs` is its twin.

use rangefold::{int::MinMax, Algebra, DenseTree, Summarize};

struct AddSum;

impl Summarize for AddSum {
    type Value = i64;
    type Summary = i64;
    fn empty(&self) -> i64 {
        0
    }
    fn single(&self, value: &i64) -> i64 {
        *value
    }
    fn combine(&self, left: &i64, right: &i64) -> i64 {
        left + right
    }
}

impl Algebra for AddSum {
    type Update = i64;
    fn update_value(&self, amount: &i64, value: &i64) -> i64 {
        value + amount
    }
    fn update_summary(&self, amount: &i64, sum: &i64, len: u64) -> i64 {
        sum + amount * len as i64
    }
    fn compose(&self, earlier: &i64, later: &i64) -> i64 {
        earlier + later
    }
}

fn main() {
    let steps: usize = std::env::args().nth(1).map_or(0, |steps| steps.parse().unwrap());
    let range = |step: usize| step * 7919 % 50_000..50_000 + step * 104_729 % 50_000;
    let (mut peaks, mut sums) = (DenseTree::new(MinMax, 100_000, 0), DenseTree::new(AddSum, 99, 0));
    let mut total = 0;
    for step in 0..steps {
        peaks.update(range(2 * step), step as i64 % 9 - 4);
        total += peaks.fold(range(2 * step + 1)).max().unwrap_or(0);
    }
    sums.update(steps % 50..99, total);
    println!("{}", sums.fold(steps % 60..70));
}
