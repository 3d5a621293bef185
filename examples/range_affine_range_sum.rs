//! Modular arithmetic on a dense tree.
//!
//! Input: `N Q`, N values, then Q of `0 l r b c` (turn each a of `l..r` into b·a + c) or `1 l r`
//! (print the sum modulo 998244353).

mod common;

use common::{Input, Result};
use rangefold::modular::{Affine, Sum};
use rangefold::DenseTree;
use std::io::{stdout, BufWriter, Write};

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout()));
    let (len, operations): (usize, usize) = (input.next()?, input.next()?);
    let values = (0..len).map(|_| input.next()).collect::<Result<Vec<u32>>>()?;
    let mut tree = DenseTree::from_values(Sum::new(998_244_353), values);
    for _ in 0..operations {
        let kind: u8 = input.next()?;
        let range = tree.check_range(input.next::<usize>()?..input.next()?)?;
        match kind {
            0 => tree.update(range, Affine { mul: input.next()?, add: input.next()? }),
            _ => writeln!(output, "{}", tree.fold(range).sum())?,
        }
    }
    Ok(output.flush()?)
}
