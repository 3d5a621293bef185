mod grower;
mod relabel;

use super::Argument::Value;
use super::{Case, Op, Problem, Recipe, Statement, MAX_SIZE};
use rangefold::problems::planting::{self, ChainTree};
use rangefold::problems::{InputError, OperationError};
use std::io::Read;

const ATTACH: i64 = 1;
const PRUNE: i64 = 2;
const QUERY: i64 = 3;

pub struct Planting;

impl Problem for Planting {
    fn statement(&self) -> &'static Statement {
        const MOST: i64 = MAX_SIZE as i64;
        &Statement {
            name: "planting",
            size: MAX_SIZE,
            header_has_size: false,
            operations: &[
                &[Value("x", 1..=MOST), Value("l", 1..=MOST), Value("k", 1..=MOST)],
                &[Value("x", 1..=MOST)],
                &[],
            ],
            shapes: &[
                ("random", "groups of every size, hung and pruned anywhere"),
                ("deep", "each group below the last, then one pruning near the top"),
                ("wide", "chains of one node"),
                ("nibble", "one chain, pruned again and again from its tip"),
                ("regrow", "pruning inside a group, and then above it"),
                ("no-prune", "nothing is ever removed"),
                ("huge-labels", "a first group that takes nearly every label"),
            ],
        }
    }

    fn solve(&self, input: &mut dyn Read) -> Result<Vec<i64>, InputError> {
        planting::solve(input)
    }

    fn generate(&self, recipe: Recipe) -> Box<dyn Iterator<Item = Op>> {
        let mut grower = grower::Grower::new(recipe);
        Box::new((0..recipe.ops).rev().map(move |ops_after| grower.next_op(ops_after)))
    }

    fn explain(&self, case: &Case) -> Result<Vec<String>, OperationError> {
        let (mut tree, mut reasons) = (ChainTree::new(), Vec::new());
        for op in &case.ops {
            apply(&mut tree, op)?;
            if op.kind == QUERY {
                reasons.push(format!(
                    "depth {} is the shallowest that holds so many (the root's is 0)",
                    tree.fullest_depth()
                ));
            }
        }
        Ok(reasons)
    }

    fn new_labels(&self, op: &Op) -> u64 {
        (op.args[1] as u64).saturating_mul(op.args[2] as u64)
    }

    fn mend(&self, old: &[Op], edited: Vec<Option<Op>>) -> Vec<Op> {
        relabel::mend(old, edited)
    }

    fn joins(&self, ops: &[Op]) -> Vec<Vec<Op>> {
        relabel::joins(ops)
    }
}

fn apply(tree: &mut ChainTree, op: &Op) -> Result<(), OperationError> {
    let [node, len, count] = op.args.map(|arg| arg as u64);
    match op.kind {
        ATTACH => tree.attach(node, len, count).map(drop),
        PRUNE => tree.prune(node),
        _ => Ok(()),
    }
}
