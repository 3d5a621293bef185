//! Every version of a sequence, each sharing most of its nodes with the one that it came from.
//!
//! Input: `N Q`, N values (version -1), then Q operations, of which the i-th may make version i:
//! `0 k l r b c` (version k, with each a of `l..r` turned into b·a + c), `1 k s l r` (version k, with
//! `l..r` taken from version s) or `2 k l r` (print version k's sum modulo 998244353).

mod common;

use common::{Input, Result};
use rangefold::modular::{Affine, Sum};
use rangefold::SparseTree;
use std::collections::HashMap;
use std::io::{stdout, BufWriter, Write};

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout()));
    let (len, operations): (usize, i64) = (input.next()?, input.next()?);
    let values = (0..len).map(|_| input.next()).collect::<Result<Vec<u32>>>()?;
    let mut versions =
        HashMap::from([(-1, SparseTree::from_values(Sum::new(998_244_353), values))]);
    for number in 0..operations {
        let version = |number| versions.get(&number).ok_or(format!("there is no version {number}"));
        let kind: u8 = input.next()?;
        let mut tree = version(input.next()?)?.snapshot();
        let source = if kind == 1 { Some(version(input.next()?)?) } else { None };
        let range = tree.check_range(input.next::<u64>()?..input.next()?)?;
        match (kind, source) {
            (0, _) => tree.update(range, Affine { mul: input.next()?, add: input.next()? }),
            (_, Some(source)) => tree.copy_from(range.start, source, range),
            _ => writeln!(output, "{}", tree.fold(range).sum())?,
        }
        versions.insert(number, tree);
    }
    Ok(output.flush()?)
}
