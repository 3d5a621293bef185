//! The Rust loop that `package.py` sets beside Python's batches.
//!
//! Its input is the tree's length, and then a start, a stop and an amount for each operation. It
//! prints the seconds that the adds and the maxima took, and the sum of the maxima.

use rangefold::{int::MinMax, DenseTree};
use std::error::Error;
use std::io;
use std::ops::Range;
use std::time::Instant;

type Tree = DenseTree<MinMax>;
type Operation = (Range<usize>, i64);

fn timed(tree: &mut Tree, all: &[Operation], mut step: impl FnMut(&mut Tree, &Operation)) -> f64 {
    let start = Instant::now();
    for (number, operation) in all.iter().enumerate() {
        if let Some((coming, _)) = all.get(number + 8) {
            tree.prefetch(coming.clone());
        }
        step(tree, operation);
    }
    start.elapsed().as_secs_f64()
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = io::read_to_string(io::stdin())?;
    let numbers: Vec<i64> = text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let (&len, rest) = numbers.split_first().ok_or("expected a length")?;
    let operation = |three: &[i64]| (three[0] as usize..three[1] as usize, three[2]);
    let all: Vec<_> = rest.chunks_exact(3).map(operation).collect();

    let (mut tree, mut sum) = (Tree::new(MinMax, len as usize, 0), 0);
    let adds = timed(&mut tree, &all, |tree, (range, amount)| tree.update(range.clone(), *amount));
    let maxima = timed(&mut tree, &all, |tree, (range, _)| {
        sum += tree.fold(range.clone()).max().unwrap_or(0);
    });
    println!("{adds} {maxima} {sum}");
    Ok(())
}
