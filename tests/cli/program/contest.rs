//! A contestant's program of ordinary length that uses much of the library.

use rangefold::int::{self, MinMax};
use rangefold::modular::{self, Affine};
use rangefold::{Algebra, DenseTree, SparseTree, Summarize};
use std::io::{self, BufWriter, Read, Write};

/// Counts the lamps that are lit. An update flips them.
#[derive(Clone, Copy, Debug)]
struct Lamps;

impl Summarize for Lamps {
    type Value = bool;
    type Summary = u64;

    fn empty(&self) -> u64 {
        0
    }

    fn single(&self, &lit: &bool) -> u64 {
        lit.into()
    }

    fn combine(&self, left: &u64, right: &u64) -> u64 {
        left + right
    }
}

impl Algebra for Lamps {
    type Update = bool;

    fn update_value(&self, flip: &bool, lit: &bool) -> bool {
        flip ^ lit
    }

    fn update_summary(&self, &flip: &bool, &lit: &u64, len: u64) -> u64 {
        if flip { len - lit } else { lit }
    }

    fn compose(&self, earlier: &bool, later: &bool) -> bool {
        earlier ^ later
    }
}

fn first_above(heights: &DenseTree<MinMax>, limit: i64) -> i64 {
    heights.search(.., |seen| seen.max() > Some(limit)).map_or(-1, |at| at as i64)
}

fn longest_lit(lamps: &SparseTree<Lamps>) -> u64 {
    let lit = lamps.runs(..).filter(|run| run.value);
    lit.map(|run| run.range.end - run.range.start).max().unwrap_or(0)
}

fn main() -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (len, operations) = (next(), next());
    let values: Vec<i64> = (0..len).map(|_| next()).collect();

    let mut heights = DenseTree::from_values(MinMax, values.iter().copied());
    let mut prices = DenseTree::new(modular::Sum::new(998_244_353), values.len(), 1);
    let mut stock = SparseTree::from_values(int::Sum, values.clone());
    let mut lamps = SparseTree::new(Lamps, 1 << 60, false);
    let mut answers: Vec<i128> = Vec::new();
    for _ in 0..operations {
        let (kind, l, r, x) = (next(), next() as usize, next() as usize, next());
        let wide = l as u64..r as u64;
        match kind {
            0 => {
                heights.update(l..r, x);
                stock.update(wide, x);
            }
            1 => {
                heights.set(l, x);
                stock.fill(wide, x);
            }
            2 => prices.update(l..r, Affine { mul: x as u32, add: 1 }),
            3 => lamps.update(wide, true),
            4 => {
                answers.push(heights.fold(l..r).min().unwrap().into());
                answers.push(first_above(&heights, x).into());
                answers.push(stock.fold(wide).sum());
            }
            5 => answers.push(prices.fold(l..r).sum().into()),
            _ => answers.push(stock.get(wide.start).unwrap_or(x).into()),
        }
    }
    answers.insert(0, longest_lit(&lamps).into());

    let mut output = BufWriter::new(io::stdout().lock());
    for answer in answers.iter() {
        writeln!(output, "{answer}")?;
    }
    output.flush()
}
