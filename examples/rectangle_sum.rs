//! The weight of the points in a rectangle. In order of x, its sides are a range, and y is the value.
//!
//! Input: `N Q`, N of `x y weight`, then Q of `left bottom right top`, of which the last two are outside.

mod common;

use common::{Input, Result};
use rangefold::RankTree;
use std::io::{stdout, BufWriter, Write};

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout()));
    let (len, queries): (usize, usize) = (input.next()?, input.next()?);
    let points = (0..len).map(|_| Ok((input.next()?, input.next()?, input.next()?)));
    let mut points = points.collect::<Result<Vec<(i64, i64, u64)>>>()?;
    points.sort_unstable_by_key(|&(x, ..)| x);
    let tree = RankTree::from_weighted(points.iter().map(|&(_, y, weight)| (y, weight)))?;
    let before = |side: i64| points.partition_point(|&(x, ..)| x < side);
    for _ in 0..queries {
        let [left, bottom, right, top] =
            [input.next()?, input.next()?, input.next()?, input.next()?];
        writeln!(output, "{}", tree.weight(before(left)..before(right.max(left)), bottom..top))?;
    }
    Ok(output.flush()?)
}
