//! Reverses ranges, by keeping a mirrored copy of the sequence and trading parts with it.
//!
//! Input: `N Q`, N values, then Q of `0 l r` (reverse `l..r`) or `1 l r` (print its sum).

mod common;

use common::{Input, Result};
use rangefold::{int::Sum, SparseTree};
use std::io::{stdout, BufWriter, Write};

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout()));
    let (len, operations): (u64, usize) = (input.next()?, input.next()?);
    let values = (0..len).map(|_| input.next()).collect::<Result<Vec<i64>>>()?;
    let mut mirror = SparseTree::from_values(Sum, values.iter().rev().copied());
    let mut tree = SparseTree::from_values(Sum, values);
    for _ in 0..operations {
        let kind: u8 = input.next()?;
        let range = tree.check_range(input.next::<u64>()?..input.next()?)?;
        if kind == 0 {
            let (before, mirrored) = (tree.snapshot(), len - range.end..len - range.start);
            tree.copy_from(range.start, &mirror, mirrored.clone());
            mirror.copy_from(mirrored.start, &before, range);
        } else {
            writeln!(output, "{}", tree.fold(range).sum())?;
        }
    }
    Ok(output.flush()?)
}
