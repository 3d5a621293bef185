use super::Argument::{Position, Value};
use super::{Case, Op, Problem, Random, Recipe, Statement};
use rangefold::modular::{Affine, Moments};
use rangefold::problems::{variance, InputError, OperationError};
use rangefold::{int::MinMax, SparseTree};
use std::io::Read;

const ADD: i64 = 1;
const QUERY: i64 = 2;
const PRIME: i64 = 998_244_353;

pub struct Variance;

impl Problem for Variance {
    fn statement(&self) -> &'static Statement {
        const MOST: i64 = PRIME - 1;
        &Statement {
            name: "variance",
            size: 5_000_000,
            header_has_size: true,
            operations: &[&[Position, Position, Value("a", 0..=MOST)], &[Position, Position]],
            shapes: &[
                ("random", "every operation, position and value as likely as any other"),
                ("points", "mostly one-element ranges"),
                ("short", "ranges of up to 21 positions"),
                ("full", "queries over nearly everything"),
                ("adds-first", "all the additions, then all the queries"),
                ("extreme", "values just under the modulus"),
            ],
        }
    }

    fn solve(&self, input: &mut dyn Read) -> Result<Vec<i64>, InputError> {
        variance::solve(input)
    }

    fn generate(&self, Recipe { seed, size, ops, shape }: Recipe) -> Box<dyn Iterator<Item = Op>> {
        let mut random = Random::new(seed);
        Box::new((1..=ops).map(move |number| {
            let adds = if shape == "adds-first" { number <= ops / 2 } else { random.one_in(2) };
            if adds && number < ops {
                let [first, last] =
                    random.span(size, if shape == "full" { "random" } else { shape });
                return Op::new(
                    ADD,
                    &[
                        first,
                        last,
                        random.within(if shape == "extreme" { PRIME - 3 } else { 0 }..=PRIME - 1),
                    ],
                );
            }
            let [first, last] = random.span(size, shape);
            Op::new(QUERY, &[first, last.min(first + PRIME - 2)])
        }))
    }

    fn explain(&self, case: &Case) -> Result<Vec<String>, OperationError> {
        let mut residues = SparseTree::new(Moments::new(PRIME as u32), case.size, 0);
        // Given up once a value leaves `i64`.
        let mut exact = Some(SparseTree::new(MinMax, case.size, 0));
        let mut reasons = Vec::new();
        for &Op { kind, args: [first, last, amount] } in &case.ops {
            let range = first as u64 - 1..last as u64;
            if kind == ADD {
                residues
                    .update(range.clone(), Affine { mul: 1, add: amount.rem_euclid(PRIME) as u32 });
                exact.take_if(|values| values.try_update(range, amount).is_err());
                continue;
            }
            let (len, sums) = (last - first + 1, residues.fold(range.clone()));
            let mut reason = format!(
                "length {len}, sum {}, sum of squares {} (mod {PRIME})",
                sums.sum(),
                sums.sum_of_squares()
            );
            let values = exact
                .as_ref()
                .filter(|_| len <= 12)
                .map(|values| range.filter_map(|index| values.get(index)).collect::<Vec<_>>());
            if let Some(values) =
                values.filter(|values| values.iter().all(|value| value.unsigned_abs() < 1_000_000))
            {
                reason += &format!("; values {values:?}; exactly {}", fraction(&values));
            }
            reasons.push(reason);
        }
        Ok(reasons)
    }
}

/// The answer as a fraction: each pair lies in C(L - 2, k - 2) subsequences of k values, and adds
/// its squared difference over k² to the variance of each.
fn fraction(values: &[i64]) -> String {
    /// The square of the least common multiple of 1 to 12.
    const DENOMINATOR: i128 = 27_720 * 27_720;
    let len = values.len() as i128;
    let pairs: i64 =
        values.iter().flat_map(|a| values.iter().map(move |b| (a - b).pow(2))).sum::<i64>() / 2;
    let (mut numerator, mut subsequences) = (0, 1);
    for k in 2..=len {
        numerator += i128::from(pairs) * subsequences * (DENOMINATOR / (k * k));
        subsequences = subsequences * (len - k) / (k - 1);
    }
    let (mut divisor, mut rest) = (DENOMINATOR, numerator);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    match (numerator / divisor, DENOMINATOR / divisor) {
        (whole, 1) => whole.to_string(),
        (numerator, denominator) => format!("{numerator}/{denominator}"),
    }
}
