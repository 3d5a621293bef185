use super::Argument::{Position, Value};
use super::{Argument, Case, Op, Problem, Random, Recipe, Statement};
use rangefold::problems::{street, InputError, OperationError};
use std::io::Read;

const HIT: i64 = 1;
const QUERY: i64 = 2;
const ADD: i64 = 3;
const LIMIT: i64 = 1_000_000_000;
const VAL: Argument = Value("val", -LIMIT..=LIMIT);

pub struct Street;

impl Problem for Street {
    fn statement(&self) -> &'static Statement {
        &Statement {
            name: "street",
            size: 100_000,
            header_has_size: true,
            operations: &[&[Position, VAL], &[Position, Position], &[Position, Position, VAL]],
            shapes: &[
                ("random", "every event, position and value as likely as any other"),
                ("negative", "energies that fall below zero, and a few flags"),
                ("few-flags", "most queries find no flag"),
                ("same-flags", "the same three positions, hit again and again"),
                ("points", "mostly one-element ranges"),
                ("short", "ranges of up to 21 positions"),
                ("extreme", "values of 10^9 on long ranges, so that energies pass 32 bits"),
            ],
        }
    }

    fn solve(&self, input: &mut dyn Read) -> Result<Vec<i64>, InputError> {
        street::solve(input)
    }

    fn generate(&self, Recipe { seed, size, ops, shape }: Recipe) -> Box<dyn Iterator<Item = Op>> {
        let mut random = Random::new(seed);
        let hit_odds = match shape {
            "few-flags" => 8 + ops / 8,
            "negative" => 10,
            _ => 3,
        };
        Box::new((1..=ops).map(move |number| {
            let [first, last] = random.span(size, if shape == "extreme" { "full" } else { shape });
            let value = match shape {
                "negative" => random.within(-LIMIT..=-1),
                "extreme" => LIMIT * if random.one_in(8) { -1 } else { 1 },
                _ => random.within(-LIMIT..=LIMIT),
            };
            if number < ops && random.one_in(hit_odds) {
                let position = if shape == "same-flags" {
                    1 + (size - 1) / 2 * random.below(3)
                } else {
                    1 + random.below(size)
                };
                Op::new(HIT, &[position as i64, value])
            } else if number < ops && random.one_in(2) {
                Op::new(ADD, &[first, last, value])
            } else {
                Op::new(QUERY, &[first, last])
            }
        }))
    }

    fn explain(&self, case: &Case) -> Result<Vec<String>, OperationError> {
        let (mut street, mut reasons) = (street::Street::new(case.size)?, Vec::new());
        for op in &case.ops {
            match op.kind {
                HIT => street.hit(op.args[0] as u64, op.args[1])?,
                ADD => street.add(op.positions(), op.args[2])?,
                _ => {
                    let position = street.best_position(op.positions())?;
                    let why = if street.is_flagged(position) {
                        "the largest flagged energy"
                    } else {
                        "the largest energy, with no flag"
                    };
                    reasons.push(format!(
                        "position {position}: {why} in {}..{}",
                        op.args[0], op.args[1]
                    ));
                }
            }
        }
        Ok(reasons)
    }
}
