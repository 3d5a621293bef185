//! `range_affine_range_sum` on a billion zeros: only the tree changes.
//!
//! Input: `N Q`, then the same Q operations.

mod common;

use common::{Input, Result};
use rangefold::modular::{Affine, Sum};
use rangefold::SparseTree;
use std::io::{stdout, BufWriter, Write};

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout()));
    let mut tree = SparseTree::new(Sum::new(998_244_353), input.next()?, 0);
    for _ in 0..input.next::<usize>()? {
        let kind: u8 = input.next()?;
        let range = tree.check_range(input.next::<u64>()?..input.next()?)?;
        match kind {
            0 => tree.update(range, Affine { mul: input.next()?, add: input.next()? }),
            _ => writeln!(output, "{}", tree.fold(range).sum())?,
        }
    }
    Ok(output.flush()?)
}
