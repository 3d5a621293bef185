//! The trees beside their peers, as a Markdown table.
//!
//! `cargo bench --bench trees -- [WORD...] [--huge]` runs the rows whose names hold every word.
//! `--huge` adds the row in which the peer takes several gigabytes.

mod ours;
mod peers;
mod race;

use ac_library::{LazySegtree, ModInt998244353 as Residue};
use race::{operations, side, Operation, Pattern, Races};
use rangefold::modular::{self, Affine};
use rangefold::{int::MinMax, DenseTree, SparseTree};
use seg_lib::{DynamicLazySegmentTree, MonoidAction};

const MODULUS: u32 = 998_244_353;
const SPARSE_LEN: u64 = 1_000_000_000_000_000_000;

fn main() {
    let races = Races::from_arguments();
    for exponent in [3, 5, 7] {
        dense_min_max(&races, &format!("10^{exponent}"), 10u64.pow(exponent), Pattern::Random);
    }
    dense_sums(&races);
    sparse_min_max(&races, "10^5 operations", 100_000, Pattern::Random);
    if races.huge {
        sparse_min_max(&races, "10^6 operations", 1_000_000, Pattern::Random);
    }
    sparse_own(&races);
    for (name, pattern) in [("short ranges", Pattern::Short), ("ascending", Pattern::Ascending)] {
        dense_min_max(&races, &format!("10^5, {name}"), 100_000, pattern);
        sparse_min_max(&races, name, 100_000, pattern);
    }
    dense_methods(&races);
    sparse_methods(&races);
}

fn values(len: u64) -> impl Iterator<Item = u32> {
    let mut rng = fastrand::Rng::with_seed(2);
    (0..len as usize).map(move |_| rng.u32(..MODULUS))
}

fn our_max(len: u64) -> DenseTree<MinMax> {
    DenseTree::from_values(MinMax, values(len).map(i64::from))
}

fn peer_max(len: u64) -> LazySegtree<peers::AddMax> {
    values(len).map(i64::from).collect::<Vec<_>>().into()
}

/// The peer is given room for all its nodes, so that it never pays to grow.
fn sparse_peer<A: MonoidAction>(operations: usize) -> DynamicLazySegmentTree<A> {
    DynamicLazySegmentTree::with_capacity(0..SPARSE_LEN as isize, 4 * operations)
        .expect("it is not empty")
}

fn dense_min_max(races: &Races, size: &str, len: u64, pattern: Pattern) {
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

fn dense_sums(races: &Races) {
    let affine_peer = |len| {
        side(
            move || {
                LazySegtree::<peers::AffineSum>::from(
                    values(len)
                        .map(|value| (Residue::raw(value), Residue::raw(1)))
                        .collect::<Vec<_>>(),
                )
            },
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.apply_range(op.dense(), (Residue::raw(op.a), Residue::raw(op.b))),
                    |tree| tree.prod(op.dense()).0.val().into(),
                )
            },
        )
    };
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
        affine_peer(500_000),
    );
    let work = || operations(100_000, 500_000, Pattern::Random);
    races.run(
        "Dense own add and sum, 10^5",
        work,
        side(
            || DenseTree::from_values(ours::AddSum, values(100_000).map(i64::from)),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.update(op.dense(), op.amount()),
                    |tree| tree.fold(op.dense()),
                )
            },
        ),
        side(
            || {
                LazySegtree::<peers::AddSum>::from(
                    values(100_000).map(|value| (value.into(), 1)).collect::<Vec<_>>(),
                )
            },
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.apply_range(op.dense(), op.amount()),
                    |tree| tree.prod(op.dense()).0,
                )
            },
        ),
    );
    races.run(
        "Dense own affine and sum, 10^5",
        work,
        side(
            || DenseTree::from_values(ours::AffineSum, values(100_000)),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.update(op.dense(), (op.a, op.b)),
                    |tree| tree.fold(op.dense()).into(),
                )
            },
        ),
        affine_peer(100_000),
    );
}

fn sparse_min_max(races: &Races, size: &str, count: usize, pattern: Pattern) {
    races.run(
        &format!("Sparse MinMax, {size}"),
        || operations(SPARSE_LEN, count, pattern),
        side(
            || SparseTree::new(MinMax, SPARSE_LEN, 0),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.update(op.sparse(), op.a.into()),
                    |tree| tree.fold(op.sparse()).max().unwrap_or(0),
                )
            },
        ),
        side(
            || sparse_peer::<peers::AddMax>(count),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.range_update(op.signed(), &op.a.into()),
                    |tree| tree.range_query(op.signed()),
                )
            },
        ),
    );
}

fn sparse_own(races: &Races) {
    let work = || operations(SPARSE_LEN, 100_000, Pattern::Random);
    races.run(
        "Sparse own add and sum, 10^5 operations",
        work,
        side(
            || SparseTree::new(ours::AddSum, SPARSE_LEN, 0),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.update(op.sparse(), op.amount()),
                    |tree| tree.fold(op.sparse()),
                )
            },
        ),
        side(
            || sparse_peer::<peers::AddSum>(100_000),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.range_update(op.signed(), &op.amount()),
                    |tree| tree.range_query(op.signed()),
                )
            },
        ),
    );
    races.run(
        "Sparse own affine and sum, 10^5 operations",
        work,
        side(
            || SparseTree::new(ours::AffineSum, SPARSE_LEN, 0),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.update(op.sparse(), (op.a, op.b)),
                    |tree| tree.fold(op.sparse()).into(),
                )
            },
        ),
        side(
            || sparse_peer::<peers::AffineSum>(100_000),
            |tree, op| {
                op.either(
                    tree,
                    |tree| {
                        tree.range_update(op.signed(), &(Residue::raw(op.a), Residue::raw(op.b)))
                    },
                    |tree| tree.range_query(op.signed()).val().into(),
                )
            },
        ),
    );
}

fn dense_methods(races: &Races) {
    const LEN: u64 = 100_000;
    let work = || operations(LEN, 500_000, Pattern::Random);
    races.run(
        "Dense get, 10^5",
        work,
        side(|| our_max(LEN), |tree, op| tree.get(op.dense().start).unwrap_or(0)),
        side(|| peer_max(LEN), |tree, op| tree.get(op.dense().start)),
    );
    races.run(
        "Dense set and max, 10^5",
        work,
        side(
            || our_max(LEN),
            |tree, op| {
                op.either(
                    tree,
                    |tree| tree.set(op.dense().start, op.a.into()),
                    |tree| tree.fold(op.dense()).max().unwrap_or(0),
                )
            },
        ),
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

/// The peer has no `get`, `set` or `search`; its nearest calls are a query and an assignment.
fn sparse_methods(races: &Races) {
    let work = || operations(SPARSE_LEN, 100_000, Pattern::Random);
    let (ours, peer) =
        (|| SparseTree::new(MinMax, SPARSE_LEN, 0), || sparse_peer::<peers::AssignMax>(100_000));
    let point = |op: &Operation| op.signed().start..op.signed().start + 1;
    races.run(
        "Sparse set and get, 10^5 operations",
        work,
        side(ours, |tree, op| {
            op.either(
                tree,
                |tree| tree.set(op.sparse().start, op.a.into()),
                |tree| tree.get(op.sparse().start).unwrap_or(0),
            )
        }),
        side(peer, |tree, op| {
            op.either(
                tree,
                |tree| tree.range_update(point(op), &Some(op.a.into())),
                |tree| tree.range_query(point(op)),
            )
        }),
    );
    races.run(
        "Sparse fill and max, 10^5 operations",
        work,
        side(ours, |tree, op| {
            op.either(
                tree,
                |tree| tree.fill(op.sparse(), op.a.into()),
                |tree| tree.fold(op.sparse()).max().unwrap_or(0),
            )
        }),
        side(peer, |tree, op| {
            op.either(
                tree,
                |tree| tree.range_update(op.signed(), &Some(op.a.into())),
                |tree| tree.range_query(op.signed()),
            )
        }),
    );
}
