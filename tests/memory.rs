//! What the heap holds. The allocator counts for the whole process, so this is one test.

use fastrand::Rng;
use peak_alloc::PeakAlloc;
use rangefold::problems::{planting, street, variance};
use rangefold::{calendar::Calendar, int::MinMax, load::Load, DenseTree, RankTree, SparseTree};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn memory_follows_the_contents() {
    let rng = &mut Rng::with_seed(6);
    dense_elements_are_small();
    sparse_runs_are_small_and_reads_do_not_allocate(rng);
    undone_updates_leave_nothing(rng);
    a_calendar_stays_flat(rng);
    a_tree_that_shrank_grows_in_the_memory_that_it_kept();
    a_load_takes_under_20_bytes_a_step();
    ranked_elements_take_under_15_bytes();
    street_takes_under_150_bytes_an_event(rng);
    the_other_solvers_take_under_150_bytes_and_keep_none();
    a_header_reserves_little();
}

fn peak_of(work: impl FnOnce()) -> usize {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    work();
    HEAP.peak_usage() - before
}

fn a_tree_that_shrank_grows_in_the_memory_that_it_kept() {
    let mut tree = DenseTree::new(MinMax, 1 << 20, 0);
    tree.truncate(16);
    assert!(peak_of(|| tree.push(1)) < 2000);
}

fn a_load_takes_under_20_bytes_a_step() {
    let intervals = (0..100_000).map(|at| (2 * at..2 * at + 1, 1));
    assert!(peak_of(|| assert!(Load::new(0..200_000, intervals).is_ok())) < 20 * 200_000);
}

fn ranked_elements_take_under_15_bytes() {
    let before = HEAP.current_usage();
    let tree = RankTree::from_values((0..300_000i64).rev());
    assert!(HEAP.current_usage() - before < 15 * tree.len());
}

fn street_takes_under_150_bytes_an_event(rng: &mut Rng) {
    // Just past a power of two, where a vector that doubles has the most to spare.
    let count = (1 << 18) + 9;
    for size in [2 * count, 16 * count] {
        let mut range = || {
            let (a, b) = (rng.usize(1..=size), rng.usize(1..=size));
            format!("2 {} {}\n", a.min(b), a.max(b))
        };
        let queries: String = (2..count).map(|_| range()).collect();
        for (first, last) in [(1, 1i64 << 59), (1i64 << 59, 1)] {
            let input = format!("{size} {count}\n1 1 {first}\n{queries}1 2 {last}");
            let peak = peak_of(|| assert!(street::solve(input.as_bytes()).is_ok()));
            assert!(peak < 150 * count, "{} bytes with n = {size}", peak / count);
        }
    }
}

fn the_other_solvers_take_under_150_bytes_and_keep_none() {
    let count = (1 << 18) + 9;
    let chain: String = (2..count).map(|node| format!("1 {} 1 1\n", node - 1)).collect();
    let pruned = format!("{count}\n{chain}2 2\n3");
    let [adds, queries] = [("1", "7"), ("2", "")].map(|(kind, amount)| {
        let line = |at: usize| format!("{kind} {} {} {amount}\n", at << 9, (at << 9) + at);
        format!("1000000000 {count}\n{}", (1..=count).map(line).collect::<String>())
    });
    let before = HEAP.current_usage();
    assert!(peak_of(|| assert!(planting::solve(pruned.as_bytes()).is_ok())) < 150 * count);
    for input in [&adds, &queries] {
        assert!(peak_of(|| assert!(variance::solve(input.as_bytes()).is_ok())) < 150 * count);
    }
    assert_eq!(HEAP.current_usage(), before);
}

fn a_header_reserves_little() {
    let street = format!("200000000 100000000\n{}", "2 1 200000000\n".repeat(5000));
    assert!(peak_of(|| assert!(street::solve(street.as_bytes()).is_err())) < 16 << 20);
    assert!(peak_of(|| assert!(variance::solve(&b"9 100000000"[..]).is_err())) < 16 << 20);
    assert!(peak_of(|| assert!(planting::solve(&b"100000000"[..]).is_err())) < 32 << 20);
}

fn random_range(rng: &mut Rng) -> std::ops::Range<u64> {
    let (a, b) = (rng.u64(..), rng.u64(..));
    a.min(b)..a.max(b)
}

fn dense_elements_are_small() {
    for len in [1000, 65_537, 1_000_000] {
        let before = HEAP.current_usage();
        let tree = DenseTree::new(MinMax, len, 0);
        assert!(HEAP.current_usage() - before <= 12 * tree.len());
    }
}

fn sparse_runs_are_small_and_reads_do_not_allocate(rng: &mut Rng) {
    for ascending in [false, true] {
        let before = HEAP.current_usage();
        let mut tree = SparseTree::new(MinMax, u64::MAX, 0);
        for step in 1..=50_000 {
            tree.update(if ascending { 2 * step..2 * step + 1 } else { random_range(rng) }, 1);
            assert!(
                step < 500 || HEAP.current_usage() - before <= 64 * tree.stored_runs(),
                "at step {step}"
            );
        }

        HEAP.reset_peak_usage();
        let peak = tree.fold(..).max();
        assert!(tree.search(.., |seen| seen.max() == peak).is_some());
        assert_eq!(tree.runs(..).count(), tree.stored_runs());
        assert_eq!(HEAP.peak_usage(), HEAP.current_usage());

        tree.fill(.., 0);
        tree.compact();
        assert!(HEAP.current_usage() - before < 1000);
    }
}

fn undone_updates_leave_nothing(rng: &mut Rng) {
    let mut tree = SparseTree::new(MinMax, u64::MAX, 0);
    let mut after_rounds = |rounds| {
        for _ in 0..rounds {
            let range = random_range(rng);
            tree.update(range.clone(), 5);
            tree.update(range, -5);
        }
        (tree.stored_runs(), HEAP.current_usage())
    };
    assert_eq!(after_rounds(1000), after_rounds(1_000_000));
}

fn a_calendar_stays_flat(rng: &mut Rng) {
    let mut calendar = Calendar::new(0..u64::MAX, 1000);
    let (before, mut now) = (HEAP.current_usage(), 0);
    let mut peak_over = |rounds| {
        HEAP.reset_peak_usage();
        for _ in 0..rounds {
            now += 10;
            let [id, _] = [(); 2].map(|()| {
                calendar.reserve(now + rng.u64(..1000)..now + rng.u64(1000..9000), 1).unwrap()
            });
            calendar.cancel(id);
            calendar.forget_before(now);
        }
        HEAP.peak_usage() - before
    };
    let early = peak_over(10_000);
    assert!(peak_over(1_000_000) < early + early / 2);
    calendar.forget_before(u64::MAX);
    assert!(HEAP.current_usage() < before + early / 10);
}
