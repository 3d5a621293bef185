//! The rows of the sparse tree.

use crate::race::{operations, side, Operation, Pattern, Races};
use crate::{ours, peers};
use ac_library::ModInt998244353 as Residue;
use rangefold::{int::MinMax, SparseTree};
use seg_lib::{DynamicLazySegmentTree, MonoidAction};

const SPARSE_LEN: u64 = 1_000_000_000_000_000_000;

/// The peer is given room for all its nodes, so that it never pays to grow.
fn sparse_peer<A: MonoidAction>(operations: usize) -> DynamicLazySegmentTree<A> {
    DynamicLazySegmentTree::with_capacity(0..SPARSE_LEN as isize, 4 * operations)
        .expect("it is not empty")
}

pub fn min_max(races: &Races, size: &str, count: usize, pattern: Pattern) {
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

pub fn own(races: &Races) {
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

/// The peer has no `get`, `set` or `search`; its nearest calls are a query and an assignment.
pub fn methods(races: &Races) {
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
