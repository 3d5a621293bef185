//! Energy Collection on Yae Street: range addition, and a maximum that prefers flagged positions.
//!
//! Input: `n q`, then q of `1 x val` (hit), `2 l r` (query) or `3 l r val` (add).

mod common;
#[path = "common/peak.rs"]
mod peak;
#[path = "common/ranks.rs"]
mod ranks;

use common::{Input, Result};
use peak::Peak;
use rangefold::DenseTree;
use std::io::{stdout, BufWriter, Write};

/// Added to a flagged energy, which is then above every other. Its low 64 bits are still the energy.
const FLAG: i128 = 1 << 64;

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout().lock()));
    let (_len, count): (u64, u32) = (input.next()?, input.next()?);
    let (mut events, mut ends) = (Vec::new(), Vec::new());
    for _ in 0..count {
        let (kind, first): (u8, u64) = (input.next()?, input.next()?);
        ends.push([first, 1 + if kind == 1 { first } else { input.next()? }]);
        events.push((kind, if kind == 2 { 0 } else { input.next::<i128>()? }));
    }
    let (cuts, ranges) = ranks::of(&ends);
    let mut street = DenseTree::new(Peak, cuts.len(), 0);
    for ((kind, value), range) in events.into_iter().zip(ranges) {
        match kind {
            1 => {
                let energy = street.fold(range.clone()) as i64;
                street.set(range.start, FLAG + value - i128::from(energy));
            }
            2 => writeln!(output, "{}", street.fold(range) as i64)?,
            _ => street.update(range, value),
        }
    }
    Ok(output.flush()?)
}
