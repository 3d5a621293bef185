//! Clamps and additions, with exact sums.
//!
//! Input: `N Q`, N values, then Q of `0 l r b` (lower each value of `l..r` to at most b), `1 l r b`
//! (raise each to at least b), `2 l r b` (add b) or `3 l r` (print the sum).

mod common;

use common::{Input, Result};
use rangefold::int::{Adjust, Clamp};
use rangefold::DenseTree;
use std::io::{stdout, BufWriter, Write};

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout()));
    let (len, operations): (usize, usize) = (input.next()?, input.next()?);
    let values = (0..len).map(|_| input.next()).collect::<Result<Vec<i64>>>()?;
    let mut tree = DenseTree::from_values(Clamp, values);
    for _ in 0..operations {
        let kind: u8 = input.next()?;
        let range = tree.check_range(input.next::<usize>()?..input.next()?)?;
        match kind {
            0 => tree.update(range, Adjust::at_most(input.next()?)),
            1 => tree.update(range, Adjust::at_least(input.next()?)),
            2 => tree.try_update(range, Adjust::add(input.next()?))?,
            _ => writeln!(output, "{}", tree.fold(range).sum())?,
        }
    }
    Ok(output.flush()?)
}
