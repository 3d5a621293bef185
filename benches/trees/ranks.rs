//! `RankTree` beside the wavelet matrices of two crates, as a Markdown table. Those choose no
//! instructions at run time, so build all for one CPU:
//!
//! `RUSTFLAGS="-C target-cpu=x86-64-v3" cargo bench --bench ranks -- [WORD...]`
//!
//! The values are a shuffle of `0..len`. The peers need such ranks, and are not charged for sorting.

#[allow(dead_code)]
mod race;

use race::{operations, side, Operation, Pattern, Races};
use rangefold::RankTree;
use sucds::bit_vectors::Rank9Sel;
use sucds::int_vectors::CompactVector;

type Sucds = sucds::char_sequences::WaveletMatrix<Rank9Sel>;
type Vers = vers_vecs::WaveletMatrix;

fn main() {
    let races = &Races::from_arguments();
    for (len, size) in [(200_000, "2·10^5"), (5_000_000, "5·10^6")] {
        let mut values = Vec::from_iter(0..len);
        fastrand::Rng::with_seed(3).shuffle(&mut values);
        queries(races, size, &values);
        building(races, size, &values);
    }
}

fn ours(values: &[u64]) -> RankTree<i64> {
    values.iter().map(|&value| value as i64).collect()
}

fn sucds(values: &[u64]) -> Sucds {
    Sucds::new(CompactVector::from_slice(values), Rank9Sel::new).expect("there are values")
}

fn bits(values: &[u64]) -> u16 {
    (values.len() - 1).ilog2() as u16 + 1
}

fn vers(values: &[u64]) -> Vers {
    Vers::from_slice_pc(values, bits(values))
}

fn k(op: &Operation) -> usize {
    op.point(op.dense().len() as u64)
}

fn our_kth(tree: &RankTree<i64>, op: &Operation) -> i64 {
    tree.kth(op.dense(), k(op)).copied().unwrap_or(-1)
}

fn sucds_kth(matrix: &Sucds, op: &Operation) -> i64 {
    matrix.quantile(op.dense(), k(op)).map_or(-1, |value| value as i64)
}

fn vers_kth(matrix: &Vers, op: &Operation) -> i64 {
    matrix.quantile_u64(op.dense(), k(op)).map_or(-1, |value| value as i64)
}

fn queries(races: &Races, size: &str, values: &[u64]) {
    let len = values.len() as u64;
    let work = || operations(len, 500_000, Pattern::Random);
    let kth = side(|| ours(values), |tree, op| our_kth(tree, op));
    let name = |peer| format!("`kth`, {size}, beside `{peer}`");
    races.run(&name("sucds"), work, &kth, side(|| sucds(values), |peer, op| sucds_kth(peer, op)));
    races.run(&name("vers-vecs"), work, &kth, side(|| vers(values), |peer, op| vers_kth(peer, op)));

    // Among distinct values, exactly k lie below the k-th. So each side has the other's answers.
    let (tree, found) =
        (ours(values), |tree| Vec::from_iter(work().iter().map(|op| our_kth(tree, op))));
    let found = found(&tree);
    races.run(
        &format!("`count` below a value, {size}, beside `kth`"),
        work,
        side(
            || found.iter(),
            |found, op| {
                found.next().map_or(-1, |&value| value + tree.count(op.dense(), ..value) as i64)
            },
        ),
        side(|| (), |(), op| our_kth(&tree, op) + k(op) as i64),
    );
}

fn building(races: &Races, size: &str, values: &[u64]) {
    let work = || operations(values.len() as u64, 1, Pattern::Random);
    let build = side(|| (), |(), op| our_kth(&ours(values), op));
    let name = |peer| format!("Building, {size}, beside `{peer}`");
    races.run(&name("sucds"), work, &build, side(|| (), |(), op| sucds_kth(&sucds(values), op)));
    races.run(&name("vers-vecs"), work, &build, side(|| (), |(), op| vers_kth(&vers(values), op)));
}
