//! A summary that does not commute, changed by `fill` alone.
//!
//! Input: `N Q`, N maps `a b` (x ↦ a·x + b), then Q of `0 l r c d` (set each map of `l..r`) or
//! `1 l r x` (print x after the maps of `l..r` in order, modulo 998244353).

mod common;

use common::{Input, Result};
use rangefold::{DenseTree, FillOnly, Summarize};
use std::io::{stdout, BufWriter, Write};

const MODULUS: u64 = 998_244_353;

#[derive(Clone, Copy, PartialEq)]
struct Map {
    mul: u64,
    add: u64,
}

impl Map {
    fn read(input: &mut Input) -> Result<Self> {
        Ok(Self { mul: input.next::<u64>()? % MODULUS, add: input.next::<u64>()? % MODULUS })
    }

    fn apply(&self, x: u64) -> u64 {
        (self.mul * x + self.add) % MODULUS
    }
}

struct Composite;

impl Summarize for Composite {
    type Value = Map;
    type Summary = Map;

    fn empty(&self) -> Map {
        Map { mul: 1, add: 0 }
    }

    fn single(&self, map: &Map) -> Map {
        *map
    }

    fn combine(&self, first: &Map, second: &Map) -> Map {
        Map { mul: first.mul * second.mul % MODULUS, add: second.apply(first.add) }
    }
}

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout()));
    let (len, operations): (usize, usize) = (input.next()?, input.next()?);
    let maps = (0..len).map(|_| Map::read(&mut input)).collect::<Result<Vec<_>>>()?;
    let mut tree = DenseTree::from_values(FillOnly(Composite), maps);
    for _ in 0..operations {
        let kind: u8 = input.next()?;
        let range = tree.check_range(input.next::<usize>()?..input.next()?)?;
        match kind {
            0 => tree.fill(range, Map::read(&mut input)?),
            _ => writeln!(output, "{}", tree.fold(range).apply(input.next::<u64>()? % MODULUS))?,
        }
    }
    Ok(output.flush()?)
}
