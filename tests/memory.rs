//! What the heap holds. The allocator counts for the whole process, so this is one test.

use fastrand::Rng;
use peak_alloc::PeakAlloc;
use rangefold::{calendar::Calendar, int::MinMax, DenseTree, SparseTree};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn memory_follows_the_contents() {
    let rng = &mut Rng::with_seed(6);
    dense_elements_are_small();
    sparse_runs_are_small_and_reads_do_not_allocate(rng);
    undone_updates_leave_nothing(rng);
    a_calendar_stays_flat(rng);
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
