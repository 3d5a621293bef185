//! The k-th smallest value of a range.
//!
//! Input: `N Q`, N values, then Q of `l r k` (print the value that a sort of `l..r` would put at k).

mod common;

use common::{Input, Result};
use rangefold::RankTree;
use std::io::{stdout, BufWriter, Write};

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout()));
    let (len, queries): (usize, usize) = (input.next()?, input.next()?);
    let tree = (0..len).map(|_| input.next()).collect::<Result<RankTree<i64>>>()?;
    for _ in 0..queries {
        let (range, k) = (input.next::<usize>()?..input.next()?, input.next()?);
        let is_inside = range.start <= range.end && range.end <= len;
        let value = is_inside.then(|| tree.kth(range, k)).flatten();
        writeln!(output, "{}", value.ok_or("expected 0 <= l <= l + k < r <= N")?)?;
    }
    Ok(output.flush()?)
}
