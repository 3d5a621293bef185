//! Generates operations, and times two structures on them in turn.

use fastrand::Rng;
use peak_alloc::PeakAlloc;
use std::ops::Range;
use std::time::Instant;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

pub const MODULUS: u32 = 998_244_353;
const ROUNDS: usize = 5;

#[derive(Clone, Copy)]
pub enum Pattern {
    Random,
    /// Random, with amounts under 1000.
    Gentle,
    /// Under 20 elements.
    Short,
    /// Short, and each further on than the last.
    Ascending,
}

pub struct Operation {
    is_update: bool,
    range: Range<u64>,
    /// Two residues.
    pub a: u32,
    pub b: u32,
}

impl Operation {
    pub fn dense(&self) -> Range<usize> {
        self.range.start as usize..self.range.end as usize
    }

    pub fn sparse(&self) -> Range<u64> {
        self.range.clone()
    }

    pub fn signed(&self) -> Range<isize> {
        self.range.start as isize..self.range.end as isize
    }

    /// A position under `len`, as likely as any other.
    #[allow(dead_code)]
    pub fn point(&self, len: u64) -> usize {
        ((u64::from(self.b.wrapping_mul(0x9e37_79b9)) * len) >> 32) as usize
    }

    pub fn amount(&self) -> i64 {
        i64::from(self.a) - i64::from(self.b)
    }

    /// Updates or queries `tree`, and returns the answer.
    #[inline(always)]
    pub fn either<T>(
        &self,
        tree: &mut T,
        update: impl FnOnce(&mut T),
        query: impl FnOnce(&mut T) -> i64,
    ) -> i64 {
        if self.is_update {
            update(tree);
            return 0;
        }
        query(tree)
    }
}

pub fn values(len: u64) -> impl Iterator<Item = u32> {
    let mut rng = Rng::with_seed(2);
    (0..len as usize).map(move |_| rng.u32(..MODULUS))
}

/// Half are updates. No range is empty.
pub fn operations(len: u64, count: usize, pattern: Pattern) -> Vec<Operation> {
    let mut rng = Rng::with_seed(1);
    let limit = if matches!(pattern, Pattern::Gentle) { 1000 } else { MODULUS };
    let operation = |index: usize| {
        let start = match pattern {
            Pattern::Ascending => (u128::from(len) * index as u128 / count as u128) as u64,
            _ => rng.u64(..len),
        };
        let other = match pattern {
            Pattern::Random | Pattern::Gentle => rng.u64(..len),
            _ => (start + rng.u64(..19)).min(len - 1),
        };
        let range = start.min(other)..start.max(other) + 1;
        Operation { is_update: rng.bool(), range, a: rng.u32(..limit), b: rng.u32(..limit) }
    };
    (0..count).map(operation).collect()
}

pub struct Lap {
    nanoseconds: f64,
    peak_bytes: usize,
    answers: i64,
}

/// One competitor. Building is not timed.
pub fn side<T>(
    build: impl Fn() -> T,
    step: impl Fn(&mut T, &Operation) -> i64,
) -> impl Fn(&[Operation]) -> Lap {
    move |operations| {
        let before = HEAP.current_usage();
        let mut tree = build();
        HEAP.reset_peak_usage();
        let start = Instant::now();
        let answers = operations.iter().fold(0i64, |hash, operation| {
            hash.wrapping_mul(31).wrapping_add(step(&mut tree, operation))
        });
        let nanoseconds = start.elapsed().as_secs_f64() * 1e9 / operations.len() as f64;
        Lap { nanoseconds, peak_bytes: HEAP.peak_usage() - before, answers }
    }
}

pub struct Races {
    words: Vec<String>,
    pub huge: bool,
}

impl Races {
    pub fn from_arguments() -> Self {
        println!("| Work | Ours, ns | Peer, ns | Times faster | Our heap, MB | Peer's heap, MB |\n|---|---|---|---|---|---|");
        let (flags, words): (Vec<_>, _) =
            std::env::args().skip(1).partition(|word| word.starts_with("--"));
        Self { words, huge: flags.iter().any(|flag| flag == "--huge") }
    }

    pub fn run(
        &self,
        name: &str,
        work: impl Fn() -> Vec<Operation>,
        ours: impl Fn(&[Operation]) -> Lap,
        peer: impl Fn(&[Operation]) -> Lap,
    ) {
        if !self.words.iter().all(|word| name.contains(word)) {
            return;
        }
        let operations = work();
        let laps: [_; ROUNDS] = std::array::from_fn(|_| [ours(&operations), peer(&operations)]);
        assert!(
            laps.iter().all(|[ours, peer]| ours.answers == peer.answers),
            "{name}: the answers differ"
        );
        let median = |figure: fn(&[Lap; 2]) -> f64| {
            let mut figures = laps.each_ref().map(figure);
            figures.sort_by(f64::total_cmp);
            figures[ROUNDS / 2]
        };
        let [our_heap, peer_heap] = laps[0].each_ref().map(|lap| lap.peak_bytes as f64 / 1e6);
        println!(
            "| {name} | {:.0} | {:.0} | {:.2} | {our_heap:.2} | {peer_heap:.2} |",
            median(|[ours, _]| ours.nanoseconds),
            median(|[_, peer]| peer.nanoseconds),
            median(|[ours, peer]| peer.nanoseconds / ours.nanoseconds),
        );
    }
}
