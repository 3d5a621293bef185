//! The rows of a dense tree of a caller's own algebra.

use crate::race::{operations, side, values, Operation, Pattern, Races};
use crate::{ours, peers};
use ac_library::{LazySegtree, MapMonoid, ModInt998244353 as Residue, Monoid};
use rangefold::{Algebra, DenseTree};

const LEN: u64 = 100_000;

type Element<F> = <<F as MapMonoid>::M as Monoid>::S;

/// How the peer makes an element of a value, a map of an operation, and an answer of a product.
struct Peer<F: MapMonoid>(fn(u32) -> Element<F>, fn(&Operation) -> F::F, fn(Element<F>) -> i64);

pub fn rows(races: &Races) {
    let (amount, affine) = (Operation::amount, |op: &Operation| (op.a, op.b));
    let max = || Peer::<peers::AddMax>(i64::from, amount, |max| max);
    let sum = || Peer::<peers::AddSum>(|value| (value.into(), 1), amount, |sum| sum.0);
    let residues = |map| {
        Peer::<peers::AffineSum>(
            |value| (Residue::raw(value), Residue::raw(1)),
            map,
            |sum| sum.0.val().into(),
        )
    };
    let maps = |op: &Operation| (Residue::raw(op.a), Residue::raw(op.b));
    for (name, pattern) in [("", Pattern::Random), (", short ranges", Pattern::Short)] {
        let work = Work { races, name, pattern, fills: false };
        work.row("add and max", ours::AddMax::<true>, amount, max());
        work.row("add and max, no identity", ours::AddMax::<false>, amount, max());
        work.row("add and sum", ours::AddSum, amount, sum());
        work.row("affine and sum", ours::AffineSum, affine, residues(maps));
    }

    let work =
        Work { races, name: ", half the writes fills", pattern: Pattern::Random, fills: true };
    let fill_or_add =
        |op: &Operation| if is_fill(op) { (0, op.a.into()) } else { (1, op.amount()) };
    let peer = Peer::<peers::FillOrAddMax>(i64::from, fill_or_add, |max| max);
    work.row("add and max", ours::AddMax::<true>, amount, peer);
    let peer = Peer::<peers::FillOrAddSum>(|value| (value.into(), 1), fill_or_add, |sum| sum.0);
    work.row("add and sum", ours::AddSum, amount, peer);
    let fill_or_map = |op: &Operation| match is_fill(op) {
        true => (Residue::raw(0), Residue::raw(op.a)),
        false => (Residue::raw(op.a), Residue::raw(op.b)),
    };
    work.row("affine and sum", ours::AffineSum, affine, residues(fill_or_map));
}

fn is_fill(op: &Operation) -> bool {
    op.b.is_multiple_of(2)
}

struct Work<'a> {
    races: &'a Races,
    name: &'a str,
    pattern: Pattern,
    fills: bool,
}

impl Work<'_> {
    #[inline(always)]
    fn row<A: Algebra<Value: From<u32>, Summary: Into<i64>> + Copy, F: MapMonoid>(
        &self,
        name: &str,
        algebra: A,
        update: impl Fn(&Operation) -> A::Update,
        Peer(element, map, answer): Peer<F>,
    ) {
        let write = |tree: &mut DenseTree<A>, op: &Operation| match self.fills && is_fill(op) {
            true => tree.fill(op.dense(), op.a.into()),
            false => tree.update(op.dense(), update(op)),
        };
        self.races.run(
            &format!("Dense own {name}, 10^5{}", self.name),
            || operations(LEN, 500_000, self.pattern),
            side(
                || DenseTree::from_values(algebra, values(LEN).map(A::Value::from)),
                |tree, op| {
                    op.either(tree, |tree| write(tree, op), |tree| tree.fold(op.dense()).into())
                },
            ),
            side(
                || LazySegtree::<F>::from(Vec::from_iter(values(LEN).map(element))),
                |tree, op| {
                    op.either(
                        tree,
                        |tree| tree.apply_range(op.dense(), map(op)),
                        |tree| answer(tree.prod(op.dense())),
                    )
                },
            ),
        );
    }
}
