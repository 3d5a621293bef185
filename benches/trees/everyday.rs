//! Everyday work beside the simple code that would also do it, as a Markdown table.
//!
//! `cargo bench --bench everyday -- [WORD...]` runs the rows whose names hold every word.

#[allow(dead_code)]
mod race;

use ac_library::{Additive, FenwickTree, Max, Monoid, Segtree};
use race::{operations, side, values, Operation, Pattern, Races};
use rangefold::int::{MinMax, Sum};
use rangefold::load::Load;
use rangefold::{monoid, DenseTree, FillOnly, SparseTree, Summarize};
use rangemap::{RangeMap, RangeSet};
use std::hint::black_box;

fn main() {
    let races = &Races::from_arguments();
    looking_ahead(races);
    for exponent in [3, 6] {
        monoids::<Max<i64>>(races, "max", exponent);
        monoids::<Additive<i64>>(races, "sum", exponent);
    }
    after_a_fill(races, "half", 50_000);
    after_a_fill(races, "all", 100_000);
    collecting(races);
    after_shrinking(races);
    splitting(races);
    loads(races);
    remainders(races);
    point_adds(races, 3);
    point_adds(races, 6);
    short_fills(races, 3000, "600");
    short_fills(races, 30_000, "6,000");
    short_fills(races, 1_000_000_000, "400,000");
    first_fits(races);
}

fn numbers(len: u64) -> impl Iterator<Item = i64> {
    values(len).map(i64::from)
}

fn random(len: u64, count: usize) -> impl Fn() -> Vec<Operation> {
    move || operations(len, count, Pattern::Random)
}

fn looking_ahead(races: &Races) {
    const LEN: u64 = 10_000_000;
    let (work, build) = (random(LEN, 1_000_000), || DenseTree::from_values(MinMax, numbers(LEN)));
    let step = |tree: &mut DenseTree<MinMax>, op: &Operation| {
        op.either(
            tree,
            |tree| tree.update(op.dense(), op.amount()),
            |tree| tree.fold(op.dense()).max().unwrap_or(0),
        )
    };
    let coming = || work().into_iter().skip(8).map(|op| op.dense()).collect::<Vec<_>>().into_iter();
    races.run(
        "Dense MinMax, 10^7, with `prefetch` eight ahead, beside none",
        &work,
        side(
            || (build(), coming()),
            |(tree, coming), op| {
                tree.prefetch(coming.next().unwrap_or_default());
                step(tree, op)
            },
        ),
        side(build, step),
    );
}

fn monoids<M: Monoid<S = i64>>(races: &Races, name: &str, exponent: u32) {
    let len = 10u64.pow(exponent);
    races.run(
        &format!("Dense `monoid` of {name}, `set` and `fold`, 10^{exponent}, beside `Segtree`"),
        random(len, 1_000_000),
        side(
            || DenseTree::from_values(monoid(M::identity(), M::binary_operation), numbers(len)),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.set(op.point(len), op.a.into()),
                    |tree| tree.fold(op.dense()),
                )
            },
        ),
        side(
            || Segtree::<M>::from(numbers(len).collect::<Vec<_>>()),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.set(op.point(len), op.a.into()),
                    |tree| tree.prod(op.dense()),
                )
            },
        ),
    );
}

fn after_a_fill(races: &Races, name: &str, filled: usize) {
    const LEN: u64 = 100_000;
    let step = |tree: &mut DenseTree<Sum>, op: &Operation| {
        op.either(
            tree,
            |tree| tree.update(op.dense(), op.amount()),
            |tree| tree.fold(op.dense()).sum() as i64,
        )
    };
    let fill = || {
        let mut tree = DenseTree::from_values(Sum, numbers(LEN));
        tree.fill(..filled, 7);
        tree
    };
    races.run(
        &format!("Dense Sum, 10^5, after a `fill` of {name}, beside one never filled"),
        random(LEN, 500_000),
        side(fill, step),
        side(|| fill().iter().collect(), step),
    );
}

fn collecting(races: &Races) {
    const LEN: u64 = 1_000_000;
    let pick = |all: Vec<i64>, op: &Operation| black_box(all)[op.point(LEN)];
    races.run(
        "Collecting a dense Sum's `iter()`, 10^6, beside a slice's",
        random(LEN, 20),
        side(
            || DenseTree::from_values(Sum, numbers(LEN)),
            |tree, op| pick(tree.iter().collect(), op),
        ),
        side(
            || numbers(LEN).collect::<Vec<_>>(),
            |slice, op| pick(slice.iter().map(|&value| black_box(value)).collect(), op),
        ),
    );
}

fn after_shrinking(races: &Races) {
    let once_as_long_as = |len| {
        let build = move || {
            let mut tree = DenseTree::from_values(Sum, numbers(len));
            tree.truncate(16);
            tree
        };
        side(build, |tree, op| {
            tree.push(op.a.into());
            tree.truncate(16);
            tree.get(op.point(16)).unwrap_or(0)
        })
    };
    races.run(
        "`push` and `truncate` at 16, on a dense Sum that had 2^24, beside one that had 16",
        random(16, 100_000),
        once_as_long_as(1 << 24),
        once_as_long_as(16),
    );
}

fn splitting(races: &Races) {
    const LEN: u64 = 200_000;
    // Each run is ten long, so that most cuts fall inside one, and its halves must merge again.
    for (name, run) in [("between runs", 1), ("inside runs", 10)] {
        let build = || {
            SparseTree::from_values(
                Sum,
                numbers(LEN).flat_map(|value| std::iter::repeat_n(value, run)),
            )
        };
        let between_runs = |op: &Operation| {
            op.sparse().start / run as u64 * run as u64
                ..op.sparse().end.next_multiple_of(run as u64)
        };
        races.run(
            &format!("`split_off` {name} and `append`, 200,000 runs of Sum, beside one `update`"),
            random(LEN * run as u64, 50_000),
            side(build, |tree, op| {
                let tail = tree.split_off(op.point(tree.len()) as u64);
                tree.append(tail);
                tree.len() as i64
            }),
            side(build, |tree, op| {
                tree.update(between_runs(op), op.amount());
                tree.len() as i64
            }),
        );
    }
}

fn loads(races: &Races) {
    const YEAR: i64 = 365 * 86_400;
    let intervals = || {
        let mut rng = fastrand::Rng::with_seed(3);
        let starts: Vec<i64> = (0..1_000_000).map(|_| rng.i64(0..YEAR)).collect();
        starts.into_iter().map(|start| start..start + rng.i64(1..7200)).collect::<Vec<_>>()
    };
    races.run(
        "`Load::new` and its maximum, 10^6 intervals, beside two sorts and a sweep",
        random(1, 3),
        side(intervals, |spans, _| {
            let load = Load::new(0..2 * YEAR, spans.iter().map(|span| (span.clone(), 1)));
            load.ok().and_then(|load| load.fold(0..2 * YEAR).max()).unwrap_or(-1)
        }),
        side(intervals, |spans, _| {
            let (mut starts, mut ends): (Vec<_>, Vec<_>) =
                spans.iter().map(|span| (span.start, span.end)).unzip();
            starts.sort_unstable();
            ends.sort_unstable();
            let (mut ended, mut peak) = (0, 0);
            for (started, &start) in (1..).zip(&starts) {
                while ends[ended] <= start {
                    ended += 1;
                }
                peak = peak.max(started - ended as i64);
            }
            peak
        }),
    );
}

/// A third each of remainders, `set`s and sums.
fn remainders(races: &Races) {
    const LEN: u64 = 200_000;
    macro_rules! row {
        ($name:literal, $Tree:ident, $range:ident) => {
            let with = |remainder: fn(&mut $Tree<Sum>, &Operation, i64)| {
                let build = || $Tree::from_values(Sum, numbers(LEN));
                side(build, move |tree, op| {
                    match op.b % 3 {
                        0 => remainder(tree, op, i64::from(op.a) + 1),
                        1 => tree.set(op.point(LEN) as _, op.a.into()),
                        _ => return tree.fold(op.$range()).sum() as i64,
                    }
                    0
                })
            };
            races.run(
                concat!($name, " remainders by `map_where`, 2·10^5, beside `search` and `set`"),
                random(LEN, LEN as usize),
                with(|tree, op, by| {
                    tree.map_where(op.$range(), |part| part.max() >= Some(by), |value| value % by)
                }),
                with(|tree, op, by| {
                    let mut left = op.$range();
                    while let Some(at) = tree.search(left.clone(), |seen| seen.max() >= Some(by)) {
                        tree.set(at, tree.get(at).unwrap_or(0) % by);
                        left.start = at + 1;
                    }
                }),
            );
        };
    }
    row!("Dense", DenseTree, dense);
    row!("Sparse", SparseTree, sparse);
}

fn point_adds(races: &Races, exponent: u32) {
    let len = 10u64.pow(exponent);
    races.run(
        &format!("Dense Sum, point add and range sum, 10^{exponent}, beside `FenwickTree`"),
        random(len, 1_000_000),
        side(
            || DenseTree::new(Sum, len as usize, 0),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.update(op.point(len)..=op.point(len), op.amount()),
                    |tree| tree.fold(op.dense()).sum() as i64,
                )
            },
        ),
        side(
            || FenwickTree::new(len as usize, 0),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.add(op.point(len), op.amount()),
                    |tree| tree.sum(op.dense()),
                )
            },
        ),
    );
}

/// Values with no summary, which is all that a map of ranges keeps.
struct Labels;

impl Summarize for Labels {
    type Value = u32;
    type Summary = ();

    fn empty(&self) {}
    fn single(&self, _: &u32) {}
    fn combine(&self, (): &(), (): &()) {}
    fn repeat(&self, _: &u32, _: u64) {}
}

/// They come to about so many `runs` among `len` positions.
fn short_fills(races: &Races, len: u64, runs: &str) {
    races.run(
        &format!("A map of {runs} ranges: short fills, each with a `get`, beside `rangemap`"),
        || operations(len, 200_000, Pattern::Short),
        side(
            || SparseTree::new(FillOnly(Labels), len, 0),
            |tree, op| {
                tree.fill(op.sparse(), op.a);
                tree.get(op.point(len) as u64).unwrap_or(0).into()
            },
        ),
        side(RangeMap::new, |map, op| {
            map.insert(op.sparse(), op.a);
            map.get(&(op.point(len) as u64)).copied().unwrap_or(0).into()
        }),
    );
}

/// Positions that are taken or not.
struct Extents;

/// How many are free: in a row, and at each end.
#[derive(Clone, Default)]
struct Free {
    len: u64,
    front: u64,
    back: u64,
    longest: u64,
}

impl Summarize for Extents {
    type Value = bool;
    type Summary = Free;

    fn empty(&self) -> Free {
        Free::default()
    }

    fn single(&self, taken: &bool) -> Free {
        self.repeat(taken, 1)
    }

    fn combine(&self, left: &Free, right: &Free) -> Free {
        Free {
            len: left.len + right.len,
            front: left.front + if left.front == left.len { right.front } else { 0 },
            back: right.back + if right.back == right.len { left.back } else { 0 },
            longest: left.longest.max(right.longest).max(left.back + right.front),
        }
    }

    fn repeat(&self, &taken: &bool, len: u64) -> Free {
        let free = if taken { 0 } else { len };
        Free { len, front: free, back: free, longest: free }
    }
}

/// Each operation frees one of the extents, and puts another of up to 1000 in the first gap that fits.
fn first_fits(races: &Races) {
    const LEN: u64 = 1 << 40;
    const EXTENTS: u64 = 20_000;
    let size = |number: u32| u64::from(number % 1000) + 1;
    let extents = || {
        let mut end = 0;
        Vec::from_iter(values(EXTENTS).map(|number| {
            end += size(number);
            end - size(number)..end
        }))
    };
    races.run(
        "First fit among 20,000 extents, beside `rangemap`'s `gaps`",
        random(EXTENTS, 50_000),
        side(
            || {
                let (mut tree, extents) =
                    (SparseTree::new(FillOnly(Extents), LEN, false), extents());
                extents.iter().for_each(|extent| tree.fill(extent.clone(), true));
                (tree, extents)
            },
            |(tree, extents), op| {
                let (extent, size) = (&mut extents[op.point(EXTENTS)], size(op.a));
                tree.fill(extent.clone(), false);
                let end = tree.search(.., |seen| seen.longest >= size).map_or(0, |last| last + 1);
                *extent = end - size..end;
                tree.fill(extent.clone(), true);
                extent.start as i64
            },
        ),
        side(
            || (RangeSet::from_iter(extents()), extents()),
            |(taken, extents), op| {
                let (extent, size) = (&mut extents[op.point(EXTENTS)], size(op.a));
                taken.remove(extent.clone());
                let gap = taken.gaps(&(0..LEN)).find(|gap| gap.end - gap.start >= size);
                *extent = gap.map_or(0..0, |gap| gap.start..gap.start + size);
                taken.insert(extent.clone());
                extent.start as i64
            },
        ),
    );
}
