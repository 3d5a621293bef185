//! What edits and versions cost, each beside a plainer call, as a Markdown table.

use fastrand::Rng;
use peak_alloc::PeakAlloc;
use rangefold::int::{MinMax, Sum};
use rangefold::{Algebra, DenseTree, SparseTree};
use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Nanoseconds for each of `count` calls, and the bytes that each left on the heap.
fn time<T>(mut state: T, count: u64, mut call: impl FnMut(&mut T, &mut Rng)) -> (f64, f64) {
    let (rng, heap, start) = (&mut Rng::with_seed(1), HEAP.current_usage(), Instant::now());
    (0..count).for_each(|_| call(black_box(&mut state), rng));
    let seconds = start.elapsed().as_secs_f64();
    let bytes = HEAP.current_usage().saturating_sub(heap);
    (seconds * 1e9 / count as f64, bytes as f64 / count as f64)
}

fn row(name: &str, ours: impl Fn() -> (f64, f64), beside: &str, other: impl Fn() -> (f64, f64)) {
    let mut rounds: [_; 5] = std::array::from_fn(|_| (ours(), other().0));
    rounds.sort_by(|a, b| (a.0 .0 / a.1).total_cmp(&(b.0 .0 / b.1)));
    let ((ours, bytes), other) = rounds[2];
    println!("| {name} | {ours:.0} | {bytes:.0} | {beside} | {other:.0} | {:.3} |", ours / other);
}

fn runs<A: Algebra<Value = i64>>(algebra: A, count: u64) -> SparseTree<A> {
    SparseTree::from_values(algebra, (0..count as i64).map(|index| index * 7919 % 1000))
}

fn range(rng: &mut Rng, len: u64) -> Range<u64> {
    let (a, b) = (rng.u64(..len), rng.u64(..len));
    a.min(b)..a.max(b) + 1
}

fn updates<A: Algebra<Value = i64, Update = i64>>(algebra: A, len: u64) -> (f64, f64) {
    time(runs(algebra, len), 50_000, |tree, rng| tree.update(range(rng, len), 1001))
}

fn versions(len: u64) {
    let ours = || {
        time((runs(Sum, len), Vec::new()), 5000, |(tree, versions), rng| {
            versions.push(tree.snapshot());
            tree.update(range(rng, len), 1001);
        })
    };
    row(&format!("`snapshot` and `update`, {len} runs"), ours, "`update`", || updates(Sum, len));
}

fn edits(len: u64) {
    let middle = |rng: &mut Rng| rng.u64(len / 4..len * 3 / 4);
    let insert = || time(runs(Sum, len), 50_000, |tree, rng| tree.insert(middle(rng), 1, -1));
    let remove = || {
        time(runs(Sum, len), 50_000, |tree, rng| {
            let at = middle(rng);
            tree.remove(at..at + 1);
        })
    };
    let vec = || time(vec![1i64; len as usize], 50, |vec, rng| vec.insert(middle(rng) as usize, 2));
    row(&format!("`insert`, {len} runs"), insert, "`update`", || updates(Sum, len));
    row(&format!("`remove`, {len} runs"), remove, "`update`", || updates(Sum, len));
    row(&format!("`insert`, {len} runs"), insert, "`Vec::insert`", vec);
}

fn pushes<A: Algebra<Value = i64> + Default>(name: &str, len: u64) {
    let dense = || DenseTree::new(A::default(), len as usize, 0);
    row(
        &format!("Dense {name} `push`, {len} times"),
        || time(DenseTree::<A>::default(), len, |tree, rng| tree.push(rng.i64(0..1000))),
        "`set`",
        || time(dense(), 500_000, |tree, rng| tree.set(rng.usize(..tree.len()), rng.i64(0..1000))),
    );
    row(
        &format!("Sparse {name} `push`, {len} times"),
        || time(SparseTree::<A>::default(), len, |tree, rng| tree.push(rng.i64(0..1000))),
        "`set`",
        || {
            time(runs(A::default(), len), 200_000, |tree, rng| {
                tree.set(rng.u64(..len), rng.i64(0..1000))
            })
        },
    );
}

fn main() {
    println!(
        "| Work | ns | Bytes kept | Beside | ns | Times the cost |\n|---|---|---|---|---|---|"
    );
    for scale in [1, 10] {
        versions(200_000 * scale);
        edits(1_000_000 * scale);
        pushes::<MinMax>("MinMax", 1_000_000 * scale);
        pushes::<Sum>("Sum", 1_000_000 * scale);
    }
}
