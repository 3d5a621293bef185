//! Ynoi2009 rprsvq: range addition, and the sum of the variances of a range's subsequences.
//!
//! Input: `n m`, then m of `1 l r a` (add) or `2 l r` (query). A range of L values has the answer
//! `(L Σv² - (Σv)²) (2^L - 1 - H) / (L (L - 1))`, where H sums `(2^j - 1) / j` for j up to L.

mod common;
#[path = "common/ranks.rs"]
mod ranks;

use common::{Input, Result};
use rangefold::{Algebra, DenseTree, Summarize};
use std::io::{stdout, BufWriter, Write};

const PRIME: u64 = 998_244_353;

/// An element is the length and the value of a stretch. A summary is the sums of v⁰, v and v².
struct Moments;

impl Summarize for Moments {
    type Value = [u32; 2];
    type Summary = [u32; 3];

    fn empty(&self) -> [u32; 3] {
        [0; 3]
    }

    fn single(&self, &[len, value]: &[u32; 2]) -> [u32; 3] {
        self.update_summary(&value, &[len, 0, 0], 1)
    }

    fn combine(&self, left: &[u32; 3], right: &[u32; 3]) -> [u32; 3] {
        std::array::from_fn(|power| self.compose(&left[power], &right[power]))
    }
}

impl Algebra for Moments {
    type Update = u32;

    fn update_value(&self, amount: &u32, &[len, value]: &[u32; 2]) -> [u32; 2] {
        [len, self.compose(&value, amount)]
    }

    fn update_summary(&self, &amount: &u32, summary: &[u32; 3], _: u64) -> [u32; 3] {
        let ([len, sum, squares], amount) = (summary.map(u64::from), u64::from(amount));
        let after = (sum + amount * len) % PRIME;
        [len, after, (squares + amount * (sum + after)) % PRIME].map(|sum| sum as u32)
    }

    fn compose(&self, earlier: &u32, later: &u32) -> u32 {
        (earlier + later).min((earlier + later).wrapping_sub(PRIME as u32))
    }

    fn identity_update(&self) -> Option<u32> {
        Some(0)
    }
}

/// By Fermat's little theorem. 0 gives 0, which suits a single value.
fn inverse(value: u64) -> u64 {
    (0..30).rev().fold(1, |power, bit| {
        let square = power * power % PRIME;
        if (PRIME - 2) >> bit & 1 == 1 {
            square * value % PRIME
        } else {
            square
        }
    })
}

fn main() -> Result<()> {
    let (mut input, mut output) = (Input::from_stdin()?, BufWriter::new(stdout().lock()));
    let (_len, count): (u64, u32) = (input.next()?, input.next()?);
    let (mut amounts, mut ends) = (Vec::new(), Vec::new());
    for _ in 0..count {
        let adds = input.next::<u8>()? == 1;
        ends.push([input.next()?, input.next::<u64>()? + 1]);
        amounts.push(if adds { Some(input.next::<i64>()?.rem_euclid(PRIME as i64)) } else { None });
    }
    let (cuts, ranges) = ranks::of(&ends);
    let stretches = cuts.windows(2).map(|pair| [((pair[1] - pair[0]) % PRIME) as u32, 0]);
    let mut values = DenseTree::from_values(Moments, stretches);
    let mut queries = Vec::new();
    for (amount, range) in amounts.into_iter().zip(ranges) {
        match amount {
            Some(amount) => values.update(range, amount as u32),
            None => queries.push((values.fold(range).map(u64::from), queries.len())),
        }
    }

    // One sweep serves every length. It keeps H and 2^j as multiples of 1 / `scale`.
    queries.sort_unstable();
    let (mut answers, mut j, mut h, mut power, mut scale) = (vec![0; queries.len()], 0, 0, 1, 1);
    for ([len, sum, squares], index) in queries {
        while j < len {
            j += 1;
            h = (h * j + 2 * power + PRIME - scale) % PRIME;
            (power, scale) = (2 * j * power % PRIME, j * scale % PRIME);
        }
        let spread = (len * squares + sum * (PRIME - sum)) % PRIME;
        let weight =
            (power + 2 * PRIME - scale - h) * inverse(len * (len - 1) % PRIME * scale % PRIME);
        answers[index] = weight % PRIME * spread % PRIME;
    }
    answers.iter().try_for_each(|answer| writeln!(output, "{answer}"))?;
    Ok(output.flush()?)
}
