//! A ready-made algebra on a dense tree.
//!
//! Input: `N Q`, N values, then Q of `0 l r x` (add x to `l..r`) or `1 l r` (print the minimum).

mod common;

use common::{Input, Result};
use rangefold::{int::MinMax, DenseTree};
use std::io::{stdout, BufWriter, Write};

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout()));
    let (len, operations): (usize, usize) = (input.next()?, input.next()?);
    let values = (0..len).map(|_| input.next()).collect::<Result<Vec<i64>>>()?;
    let mut tree = DenseTree::from_values(MinMax, values);
    for _ in 0..operations {
        let kind: u8 = input.next()?;
        let range = tree.check_range(input.next::<usize>()?..input.next()?)?;
        match kind {
            0 => tree.try_update(range, input.next()?)?,
            _ => writeln!(output, "{}", tree.fold(range).min().ok_or("the range is empty")?)?,
        }
    }
    Ok(output.flush()?)
}
