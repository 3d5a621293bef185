//! The rows of the dense tree.

use crate::peers;
use crate::race::{operations, side, values, Operation, Pattern, Races, MODULUS};
use ac_library::{LazySegtree, Max, ModInt998244353 as Residue, Segtree};
use rangefold::int::{self, MinMax};
use rangefold::modular::{self, Affine};
use rangefold::{Algebra, DenseTree};
use std::hint::black_box;

fn our_max(len: u64) -> DenseTree<MinMax> {
    DenseTree::from_values(MinMax, values(len).map(i64::from))
}

fn peer_max(len: u64) -> LazySegtree<peers::AddMax> {
    values(len).map(i64::from).collect::<Vec<_>>().into()
}

pub fn min_max(races: &Races, size: &str, len: u64, pattern: Pattern) {
    races.run(
        &format!("Dense MinMax, {size}"),
        || operations(len, 1_000_000, pattern),
        side(
            || our_max(len),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.update(op.dense(), op.amount()),
                    |tree| tree.fold(op.dense()).max().unwrap_or(0),
                )
            },
        ),
        side(
            || peer_max(len),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.apply_range(op.dense(), op.amount()),
                    |tree| tree.prod(op.dense()),
                )
            },
        ),
    );
}

pub fn sums(races: &Races) {
    races.run(
        "Dense modular Sum, 5·10^5",
        || operations(500_000, 500_000, Pattern::Random),
        side(
            || DenseTree::from_values(modular::Sum::new(MODULUS), values(500_000)),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.update(op.dense(), Affine { mul: op.a, add: op.b }),
                    |tree| tree.fold(op.dense()).sum().into(),
                )
            },
        ),
        side(
            || {
                let pairs = values(500_000).map(|value| (Residue::raw(value), Residue::raw(1)));
                LazySegtree::<peers::AffineSum>::from(pairs.collect::<Vec<_>>())
            },
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.apply_range(op.dense(), (Residue::raw(op.a), Residue::raw(op.b))),
                    |tree| tree.prod(op.dense()).0.val().into(),
                )
            },
        ),
    );
    add_and_sum(races, "int::Sum", int::Sum, |all| all.sum() as i64);
    add_and_sum(races, "int::Moments", int::Moments, |all| black_box(all).sum() as i64);
}

pub fn methods(races: &Races) {
    const LEN: u64 = 100_000;
    let work = || operations(LEN, 500_000, Pattern::Random);
    races.run(
        "Dense get, 10^5",
        work,
        side(|| our_max(LEN), |tree, op| tree.get(op.dense().start).unwrap_or(0)),
        side(|| peer_max(LEN), |tree, op| tree.get(op.dense().start)),
    );
    let our_set = side(
        || our_max(LEN),
        |tree, op| {
            op.either(
                tree,
                |tree| tree.set(op.dense().start, op.a.into()),
                |tree| tree.fold(op.dense()).max().unwrap_or(0),
            )
        },
    );
    races.run(
        "Dense set and max, 10^5",
        work,
        &our_set,
        side(
            || peer_max(LEN),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.set(op.dense().start, op.a.into()),
                    |tree| tree.prod(op.dense()),
                )
            },
        ),
    );
    races.run(
        "Dense set and max, 10^5, beside `Segtree`",
        work,
        &our_set,
        side(
            || Segtree::<Max<i64>>::from(values(LEN).map(i64::from).collect::<Vec<_>>()),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.set(op.dense().start, op.a.into()),
                    |tree| tree.prod(op.dense()),
                )
            },
        ),
    );
    races.run(
        "Dense fill and max, 10^5",
        work,
        side(
            || our_max(LEN),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.fill(op.dense(), op.a.into()),
                    |tree| tree.fold(op.dense()).max().unwrap_or(0),
                )
            },
        ),
        side(
            || {
                LazySegtree::<peers::AssignMax>::from(
                    values(LEN).map(i64::from).collect::<Vec<_>>(),
                )
            },
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.apply_range(op.dense(), Some(op.a.into())),
                    |tree| tree.prod(op.dense()),
                )
            },
        ),
    );
    // Goals near the greatest value, so that searches run for every length.
    let goal = |op: &Operation| i64::from(MODULUS - (op.a >> (op.b % 20)));
    races.run(
        "Dense search, 10^5",
        work,
        side(
            || our_max(LEN),
            |tree, op| {
                tree.search(op.dense().start.., |seen| seen.max() > Some(goal(op)))
                    .unwrap_or(tree.len()) as i64
            },
        ),
        side(
            || peer_max(LEN),
            |tree, op| tree.max_right(op.dense().start, |max| max <= goal(op)) as i64,
        ),
    );
    let source = || values(LEN).map(i64::from).collect::<Vec<_>>();
    races.run(
        "Dense construction, 10^5",
        || operations(LEN, 200, Pattern::Random),
        side(source, |values, op| {
            DenseTree::from_values(MinMax, values.iter().copied())
                .fold(op.dense())
                .max()
                .unwrap_or(0)
        }),
        side(source, |values, op| {
            LazySegtree::<peers::AddMax>::from(values.clone()).prod(op.dense())
        }),
    );
}

fn add_and_sum<A>(races: &Races, name: &str, algebra: A, sum: impl Fn(A::Summary) -> i64)
where
    A: Algebra<Value = i64, Update = i64> + Copy,
{
    let pairs = || values(100_000).map(|value| (value.into(), 1)).collect::<Vec<_>>();
    races.run(
        &format!("Dense {name}, 10^5"),
        || operations(100_000, 500_000, Pattern::Random),
        side(
            || DenseTree::from_values(algebra, values(100_000).map(i64::from)),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.update(op.dense(), op.amount()),
                    |tree| sum(tree.fold(op.dense())),
                )
            },
        ),
        side(
            || LazySegtree::<peers::AddSum>::from(pairs()),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.apply_range(op.dense(), op.amount()),
                    |tree| tree.prod(op.dense()).0,
                )
            },
        ),
    );
}
