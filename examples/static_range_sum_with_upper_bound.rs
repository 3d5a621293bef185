//! The count and the sum of a range's small values. Each value is its own weight.
//!
//! Input: `N Q`, N values, then Q of `l r x` (print both, of the values of `l..r` that are at most x).

mod common;

use common::{Input, Result};
use rangefold::RankTree;
use std::io::{stdout, BufWriter, Write};

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout()));
    let (len, queries): (usize, usize) = (input.next()?, input.next()?);
    let values = (0..len).map(|_| input.next()).collect::<Result<Vec<u64>>>()?;
    let tree = RankTree::from_weighted(values.into_iter().map(|value| (value, value)))?;
    for _ in 0..queries {
        let (range, most) = (input.next::<usize>()?..input.next()?, input.next::<u64>()?);
        if range.start > range.end || range.end > len {
            return Err("expected 0 <= l <= r <= N".into());
        }
        writeln!(output, "{} {}", tree.count(range.clone(), ..=most), tree.weight(range, ..=most))?;
    }
    Ok(output.flush()?)
}
